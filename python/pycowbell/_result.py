"""Answers, which have the keys of the command's JSON as attributes."""

from typing import TYPE_CHECKING, Any

from ._clues import Clue

_LONGEST_LIST = 12


class Result:
    """An answer, or a part of one. `print` gives the command's words where it has any."""

    def __init__(self, keys: dict[str, Any], text: str | None = None) -> None:
        self._text = text
        vars(self).update((key, _wrapped(value)) for key, value in keys.items())

    def to_dict(self) -> dict[str, Any]:
        """The same as plain data, ready for `json.dumps`."""
        return {key: _unwrapped(value) for key, value in self._keys().items()}

    def _keys(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._keys() == other._keys()

    def __repr__(self) -> str:
        keys = ", ".join(f"{key}={_brief(value)}" for key, value in self._keys().items())
        return f"{type(self).__name__}({keys})"

    def __str__(self) -> str:
        return self._text or repr(self)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _wrapped(value: Any) -> Any:
    if isinstance(value, dict):
        return Clue(**value) if value.keys() == set(Clue._fields) else Result(value)
    return [_wrapped(item) for item in value] if isinstance(value, list) else value


def _unwrapped(value: Any) -> Any:
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, Clue):
        return value._asdict()
    return [_unwrapped(item) for item in value] if isinstance(value, list) else value


def _brief(value: Any) -> str:
    if isinstance(value, Result):
        return "..."
    if isinstance(value, Clue):
        return repr(str(value))
    if isinstance(value, float):
        return repr(round(value, 4))
    if not isinstance(value, list):
        return repr(value)
    if len(value) > _LONGEST_LIST or any(isinstance(item, Result) for item in value):
        return f"[... {len(value)} in all]"
    return f"[{', '.join(map(_brief, value))}]"
