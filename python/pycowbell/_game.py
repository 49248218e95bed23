"""A game in which the caller guesses."""

import datetime
import json
import secrets
from typing import Any, Literal, cast

from . import _native
from ._clues import Clue, CodeLike, Reply, encode
from ._rules import Rules, as_rules


class Game:
    """Keeps a secret, gives the replies and counts the moves.

    The secret is random, unless one of these says otherwise. An evil game has none: each reply is
    the hardest that still fits.
    """

    def __init__(
        self,
        rules: Rules | str = "mini",
        *,
        secret: CodeLike | None = None,
        seed: int | None = None,
        daily: bool | str | datetime.date = False,
        evil: bool = False,
    ) -> None:
        date = datetime.date.today() if daily is True else daily
        source = {"secret": secret, "seed": seed, "daily": str(date) if date else None}
        given = evil + sum(value is not None for value in source.values())
        if given > 1:
            raise ValueError("give only one of secret, seed, daily and evil")
        source = source if given else {"seed": secrets.randbits(64)}
        self.__setstate__((as_rules(rules), encode(source), [], False))

    def guess(self, guess: CodeLike) -> Reply:
        """Plays a guess. One that is not legal raises `ValueError`, and costs no move."""
        return Reply(*self._game.guess(encode(guess)))

    def undo(self) -> Clue:
        """Takes back the last guess of a game that is not over."""
        return Clue(*self._game.undo())

    def give_up(self) -> None:
        """Ends the game as lost, unless it is over already."""
        self._game.give_up()

    @property
    def state(self) -> Literal["playing", "won", "lost"]:
        return cast(Literal["playing", "won", "lost"], self.to_dict()["state"])

    @property
    def is_over(self) -> bool:
        return self.state != "playing"

    @property
    def clues(self) -> list[Clue]:
        return [Clue(**clue) for clue in self.to_dict()["clues"]]

    @property
    def moves_left(self) -> int:
        return int(self.to_dict()["moves_left"])

    @property
    def answer(self) -> str | None:
        """The secret, once the game is over."""
        return cast(str | None, self.to_dict()["answer"])

    def to_dict(self) -> dict[str, Any]:
        """`state`, `clues`, `moves_left` and `answer`, as plain data."""
        return dict(json.loads(self._game.json()))

    def __getstate__(self) -> tuple[Rules, str, list[Clue], bool]:
        return self.rules, self._source, self.clues, self.is_over

    def __setstate__(self, state: tuple[Rules, str, list[Clue], bool]) -> None:
        self.rules, self._source, clues, is_over = state
        self._game = _native.Game(self.rules._board, self._source, encode(clues))
        if is_over:
            self.give_up()

    def __repr__(self) -> str:
        return f"<Game: {' '.join([self.state, *map(str, self.clues)])}>"
