"""The top of the search tree: what is known there, and which tasks are wanted next.

Bounds change only in `Proof.learn`. Targets only choose the tasks, so no proof rests on them.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .._clues import Clue
from .tasks import Open, Task, Try

UNKNOWN = 1 << 60
# A position with fewer guesses cannot keep a cluster busy, so they are split far sooner.
_FEW_GUESSES = 32
_HASTE = 100


@dataclass(eq=False)
class Position:
    clues: tuple[Clue, ...]
    parent: Guess | None = None
    size: int = 0
    lower: int = 0
    # The total of `best`, which is a task's tree or a guess that has been split.
    upper: int = UNKNOWN
    best: dict[str, Any] | Guess | None = None
    # Those that might beat the first strategy, the likeliest first.
    guesses: dict[str, Guess] = field(default_factory=dict)
    # The lower bound that its parent needs of it.
    target: int = UNKNOWN
    is_busy: bool = False

    @property
    def budget(self) -> int:
        return min(self.target, self.upper)

    @property
    def is_settled(self) -> bool:
        return self.best is not None and self.lower >= self.budget

    @property
    def is_needed(self) -> bool:
        return not self.is_settled and (self.parent is None or self.parent.is_needed)

    def tree(self) -> dict[str, Any] | None:
        if not isinstance(self.best, Guess):
            return self.best
        replies = {"{1},{2}".format(*part.clues[-1]): part.tree() for part in self.best.parts}
        return {"guess": self.best.code, "replies": replies}

    def update(self) -> None:
        """Passes a change of bounds up to the root."""
        least = min([self.upper, *(guess.lower for guess in self.guesses.values())])
        self.lower = max(self.lower, least)
        if (guess := self.parent) is not None:
            above = guess.position
            guess.lower = max(guess.lower, above.size + sum(part.lower for part in guess.parts))
            if guess.upper < above.upper:
                above.upper, above.best = guess.upper, guess
            above.update()


@dataclass(eq=False)
class Guess:
    position: Position
    code: str
    lower: int
    # The smallest first. There are none until it has taken too long as one task.
    parts: list[Position] = field(default_factory=list)
    is_busy: bool = False

    @property
    def upper(self) -> int:
        return self.position.size + sum(part.upper for part in self.parts)

    @property
    def is_open(self) -> bool:
        return self.lower < self.position.budget

    @property
    def is_needed(self) -> bool:
        return self.is_open and self.position.is_needed

    def set_targets(self) -> None:
        """Asks enough of the parts to refute it. They must all have been opened."""
        if not self._share_out():
            for part in self.parts:
                part.target = UNKNOWN
            self._share_out()

    def _share_out(self) -> bool:
        """Whether that can be done with no more asked of any part but the largest.

        The last step to a part's total costs the most, and more so in a large part. So what there
        is to spare is let off mostly to the largest.
        """
        spare = self.upper - self.position.budget
        weights = sum(part.size**1.5 for part in self.parts)
        for part in self.parts[:-1]:
            share = int(max(spare, 0) * part.size**1.5 / weights)
            part.target = min(part.target, part.upper - share)
            spare -= part.upper - max(part.lower, part.budget)
            weights -= part.size**1.5
        self.parts[-1].target = self.parts[-1].upper - spare
        return spare >= 0


class Proof:
    """The least total after some clues is proved once the root is settled."""

    def __init__(self, clues: tuple[Clue, ...]) -> None:
        self.root = Position(clues)
        self.positions = {clues: self.root}
        self.nodes = 0

    def learn(self, clues: tuple[Clue, ...], result: dict[str, Any]) -> None:
        """Takes in the result of a task that came to its end."""
        position, best = self.positions[clues], result["best"]
        self.nodes += result["nodes"]
        if "guesses" in result and position.best is None:
            position.size = result["secrets"]
            # The best is solved first, since its total is the budget for the rest.
            listed = sorted(result["guesses"], key=lambda it: it[0] != best["tree"]["guess"])
            position.guesses = {code: Guess(position, code, lower) for code, lower in listed}
        for code, lower in result.get("bounds", ()):
            position.guesses[code].lower = max(position.guesses[code].lower, lower)
        if best and best["total"] < position.upper:
            position.upper, position.best = best["total"], best["tree"]
        if result.get("split"):
            code, parts = result["split"]
            self._split(position.guesses[code], parts)
        position.update()

    def _split(self, guess: Guess, parts: list[tuple[dict[str, int], int]]) -> None:
        for reply, size in sorted(parts, key=lambda it: it[1]) if not guess.parts else ():
            clues = (*guess.position.clues, Clue(guess.code, **reply))
            self.positions[clues] = Position(clues, guess, size, lower=2 * size - 1)
            guess.parts.append(self.positions[clues])

    def wanted(self, workers: int, seconds: float) -> Iterator[Task]:
        """The tasks that are not in hand, in the order that one worker would best do them."""
        return _wanted(self.root, workers, seconds)

    def mark(self, task: Task, is_busy: bool) -> None:
        for subject in self._subjects(task):
            subject.is_busy = is_busy

    def needs(self, task: Task) -> bool:
        return any(subject.is_needed for subject in self._subjects(task))

    def _subjects(self, task: Task) -> list[Position] | list[Guess]:
        position = self.positions[task.clues]
        if isinstance(task, Open):
            return [position]
        return [position.guesses[code] for code in task.guesses]


def hasty(seconds: float) -> float:
    return seconds / _HASTE


def _wanted(position: Position, workers: int, seconds: float) -> Iterator[Task]:
    if position.best is None and not position.is_busy:
        yield Open(position.clues)
    if position.best is None or position.is_settled:
        return
    guesses = [guess for guess in position.guesses.values() if guess.is_open and not guess.is_busy]
    is_few = len(position.guesses) < _FEW_GUESSES
    whole = tuple(guess.code for guess in guesses if not guess.parts)
    for guess in (guess for guess in guesses if guess.parts):
        unopened = [part for part in guess.parts if part.best is None]
        if not unopened:
            guess.set_targets()
        for part in reversed(unopened) if unopened else guess.parts:
            yield from _wanted(part, workers, seconds)
    step = 1 + len(position.guesses) // (workers + 1)
    for start in range(0, len(whole), step):
        batch = whole[start : start + step]
        yield Try(position.clues, batch, position.budget, hasty(seconds) if is_few else seconds)
