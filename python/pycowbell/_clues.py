"""Codes, replies and clues, and how they cross to Rust."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias


class Reply(NamedTuple):
    """The symbols in place, and those that are right but elsewhere."""

    bulls: int
    cows: int


class Clue(NamedTuple):
    """A guess with its reply."""

    guess: str
    bulls: int
    cows: int

    def __str__(self) -> str:
        return f"{self.guess}={self.bulls},{self.cows}"


CodeLike: TypeAlias = str | int | Sequence[str | int]
ClueLike: TypeAlias = str | Sequence[Any] | Mapping[str, Any]
Clues: TypeAlias = str | Iterable[ClueLike]


def _plain(value: object) -> object:
    if hasattr(value, "itertuples"):
        raise ValueError("give a data frame's rows, as from to_dict('records'), or its to_csv()")
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    # A set has no order, and bytes would pass for numbers.
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes | bytearray):
        return list(value)
    raise ValueError(f"cannot read {value!r:.60}: give a string, a number or a list")


encode = json.JSONEncoder(default=_plain, allow_nan=False).encode
