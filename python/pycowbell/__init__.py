"""Bulls and Cows, the game behind Mastermind: its rules, a coach and an exact solver.

Start with `Rules`. Bad input raises `ValueError`.
"""

from ._bots import BotError, Evaluation, evaluate
from ._clues import Clue, Reply
from ._coach import Explanation, Hint, Puzzle, Review, explain, hint, puzzle, review
from ._game import Game
from ._native import VERSION as __version__  # noqa: F401
from ._progress import Progress
from ._result import Result
from ._rules import Rules, score, scores
from ._solver import Solution, solve

__all__ = [
    "BotError",
    "Clue",
    "Evaluation",
    "Explanation",
    "Game",
    "Hint",
    "Progress",
    "Puzzle",
    "Reply",
    "Result",
    "Review",
    "Rules",
    "Solution",
    "evaluate",
    "explain",
    "hint",
    "puzzle",
    "review",
    "score",
    "scores",
    "solve",
]
