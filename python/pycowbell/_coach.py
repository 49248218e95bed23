"""Hints, explanations, reviews and puzzles. The manual says what each key means."""

import json
import secrets
from typing import Literal, TypeVar

from . import _native
from ._clues import Clue, Clues, encode
from ._result import Result
from ._rules import Rules, as_rules

_R = TypeVar("_R", bound=Result)
# Seeds that are drawn stay short enough to type again.
_SEEDS = 1_000_000


class Hint(Result):
    """What is still possible, and what to guess next."""

    candidates: int | None
    candidates_at_least: int | None = None
    guess: str
    exact: bool
    total: int | None
    probe: bool
    most_left: int | None
    moves_left: int
    sure_win: bool | None
    wins: int | None
    won: bool
    listed: list[str]
    certainties: Result
    alternatives: list[Result]
    clues: list[Clue]


class Explanation(Result):
    """The deductions that a person would make."""

    grade: str
    steps: list[Result]
    complete: bool
    answer: str | None
    candidates: int | None
    candidates_at_least: int | None = None
    conflict: list[int] | None = None
    fixes: list[Result] | None = None
    readings: list[Result] | None = None
    clues: list[Clue]


class Review(Result):
    """Each move of a game against perfect play."""

    moves: list[Result]
    expected: float
    loss: float
    luck: float
    won: bool
    exact: bool
    clues: list[Clue]


class Puzzle(Result):
    """Clues that exactly one code fits. `print` leaves the answer out."""

    seed: int
    grade: str | None = None
    clues: list[Clue]
    answer: str


def hint(rules: Rules | str, clues: Clues = (), *, thorough: bool = False) -> Hint:
    """The best next guess. Where that is an estimate, `thorough` searches for some seconds."""
    rules = as_rules(rules)
    return _ask(Hint, "hint", rules, rules.read_clues(clues), thorough)


def explain(rules: Rules | str, clues: Clues, *, thorough: bool = False) -> Explanation:
    """Reasons from the clues: to the secret, to all that is known of it, or to a conflict."""
    rules = as_rules(rules)
    return _ask(Explanation, "explain", rules, rules.read_clues(clues), thorough)


def review(rules: Rules | str, clues: Clues, *, thorough: bool = False) -> Review:
    """Rates each move of a game, finished or not, up to the one that won."""
    rules = as_rules(rules)
    if not (read := rules.read_clues(clues)):
        raise ValueError("the game has no moves to review")
    return _ask(Review, "review", rules, read, thorough)


def puzzle(
    rules: Rules | str = "mini",
    *,
    seed: int | None = None,
    grade: Literal["easy", "medium", "hard"] | None = None,
) -> Puzzle:
    """The same puzzle as the command makes from this seed, or from a random one."""
    options = {"seed": secrets.randbelow(_SEEDS) if seed is None else seed, "grade": grade}
    keys, text = _native.puzzle(as_rules(rules)._board, encode(options))
    return Puzzle(json.loads(keys), text)


def _ask(kind: type[_R], question: str, rules: Rules, clues: list[Clue], thorough: bool) -> _R:
    keys, text = _native.ask(rules._board, question, encode(clues), encode({"thorough": thorough}))
    return kind({**json.loads(keys), "clues": clues}, text)
