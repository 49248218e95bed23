"""What a worker does. A task depends on no other, and gives JSON or raises."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from .. import _native
from .._clues import Clue, encode
from .._rules import Rules

_WORK_PER_SECOND = 10**9


@dataclass(frozen=True)
class Job:
    """What is to be proved, and the memory that each worker may use for it."""

    rules: Rules
    clues: tuple[Clue, ...] = ()
    consistent: bool = False
    opening: str | None = None
    memory: str = "1G"
    version: str = _native.VERSION


@dataclass(frozen=True)
class Open:
    """Find a good strategy for a position, and the guesses that might beat it."""

    clues: tuple[Clue, ...]


@dataclass(frozen=True)
class Try:
    """Solve some guesses of a position, or show that they cannot get below a budget.

    One that takes more than about `seconds` is split into its parts instead.
    """

    clues: tuple[Clue, ...]
    guesses: tuple[str, ...]
    budget: int
    seconds: float


Task = Open | Try
_making_solver = threading.Lock()


def perform(job: Job, task: Task, check: Callable[[], None] = lambda: None) -> str:
    """`check` is called now and then, and stops the task by raising."""
    with _making_solver:
        solver = solver_for(job)
    clues = encode(task.clues)
    if isinstance(task, Open):
        return solver.open(clues, job.opening if task.clues == job.clues else None, check)
    work = int(task.seconds * _WORK_PER_SECOND)
    return solver.try_guesses(clues, encode(task.guesses), task.budget, work, check)


@lru_cache(maxsize=1)
def solver_for(job: Job) -> _native.TaskSolver:
    """The threads of a process share one, which remembers what they have proved."""
    if job.version != _native.VERSION:
        raise ValueError(f"a worker has pycowbell {_native.VERSION}, and not {job.version}")
    options = {"consistent": job.consistent, "opening": job.opening, "memory": job.memory}
    return _native.TaskSolver(job.rules._board, encode(job.clues), encode(options))
