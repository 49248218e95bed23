"""Plays a bot, and rates it against perfect play."""

import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias

from . import _native
from ._clues import Clue, CodeLike, encode
from ._progress import Progress, Watcher, watching
from ._result import Result
from ._rules import Rules, as_rules

Bot: TypeAlias = Callable[[list[Clue]], CodeLike]
_Move: TypeAlias = tuple[tuple[Clue, ...], str]

_MOST_LISTED = 1 << 24
# Up to this many guesses, some seconds are likely to prove the optimum.
_WORTH_PROVING = 10_000
# The moves that are rated, at most: each may take half a second on a large board.
_MOST_RATED, _MOST_RATED_IF_LARGE = 5_000, 100
_BAR = 40


class BotError(ValueError):
    """A bot made an illegal guess or did not end. `secret` and `clues` are the game."""

    def __init__(self, cause: str, secret: str, clues: list[Clue]) -> None:
        super().__init__(cause, secret, clues)
        self.secret, self.clues = secret, clues

    def __str__(self) -> str:
        return f"{self.args[0]}, {_game(self.secret, self.clues)}"


class Evaluation(Result):
    """How a bot did. `optimum` and `optimal_mean` are proved, or else `None`."""

    secrets: int
    total: int
    mean: float
    worst: int
    histogram: list[int]
    wins: int
    optimum: int | None
    optimal_mean: float | None
    mistakes: list[Result]

    def __str__(self) -> str:
        least = f"{self.optimal_mean:.4f} a secret" if self.optimal_mean else "out of reach"
        lines = [
            f"Secrets  {self.secrets}, of which {self.wins} within the moves",
            f"Total    {self.total} ({self.mean:.4f} a secret)",
            f"Optimum  {self.optimum} ({least})" if self.optimum else f"Optimum  {least}",
            f"Worst    {self.worst}\n\nGuesses  Secrets",
        ]
        for guesses, count in enumerate(self.histogram, 1):
            bar = "#" * -(-_BAR * count // max(self.histogram))
            lines.append(f"{guesses:7} {count:8}  {bar}".rstrip())
        if self.mistakes:
            lines.append("\nGuesses lost")
        for it in self.mistakes:
            lost = f"{'' if it.exact else 'about '}{it.lost:.1f}"
            lines.append(f"{lost:>12}  {it.guess} for {it.best}, {_place(it.clues)}")
        return "\n".join(lines)


def evaluate(
    rules: Rules | str,
    bot: Bot,
    *,
    sample: int | None = None,
    seed: int = 0,
    max_moves: int = 1000,
    mistakes: int = 10,
    progress: Watcher = False,
) -> Evaluation:
    """Plays a bot against every secret, or against a `sample` of them that `seed` fixes.

    The bot is called for every move, with the clues so far. A game goes on past the rules' moves,
    and raises `BotError` at an illegal guess or after `max_moves`. The result lists up to
    `mistakes` of the positions where the bot lost most.
    """
    rules = as_rules(rules)
    _check_count("max_moves", max_moves, least=1)
    _check_count("mistakes", mistakes, least=0)
    secrets = _secrets(rules, sample, seed)
    lengths, moves = Counter[int](), Counter[_Move]()
    with watching(progress) as show:
        for played, secret in enumerate(secrets, 1):
            clues = _play(rules, bot, secret, max_moves)
            lengths[len(clues)] += 1
            # Later moves are the same few slips again, and would fill the memory.
            rated = clues[: 3 * rules.moves]
            moves.update((tuple(rated[:at]), clue.guess) for at, clue in enumerate(rated))
            show(Progress(played / len(secrets)))
    is_listed = rules.guess_count <= _MOST_LISTED
    start = _rate(rules, (), None, rules.guess_count <= _WORTH_PROVING) if is_listed else None
    optimum = start["total"] if start and start["exact"] else None
    total = sum(length * count for length, count in lengths.items())
    keys = {
        "secrets": len(secrets),
        "total": total,
        "mean": total / len(secrets),
        "worst": max(lengths),
        "histogram": [lengths[length + 1] for length in range(max(lengths))],
        "wins": sum(count for length, count in lengths.items() if length <= rules.moves),
        "optimum": optimum if len(secrets) == rules.secret_count else None,
        "optimal_mean": optimum and optimum / rules.secret_count,
        "mistakes": _costliest(rules, moves, mistakes) if is_listed and mistakes else [],
    }
    return Evaluation(keys)


def _check_count(name: str, count: object, least: int) -> None:
    if not hasattr(count, "__index__") or count.__index__() < least:
        raise ValueError(f"bad {name}: expected a whole number of at least {least}")


def _secrets(rules: Rules, sample: int | None, seed: int) -> list[str]:
    if sample is None:
        if rules.guess_count > _MOST_LISTED:
            raise ValueError("this board is too large to play every secret: give a sample")
        return rules.candidates()
    _check_count("sample", sample, least=1)
    dice, drawn = random.Random(seed), dict[str, None]()
    while len(drawn) < min(sample, rules.secret_count):
        # Of a generator's methods, only `random` is promised to stay the same.
        drawn[rules._board.secret_from_seed(int(dice.random() * 2**53))] = None
    return list(drawn)


def _play(rules: Rules, bot: Bot, secret: str, max_moves: int) -> list[Clue]:
    clues: list[Clue] = []
    while not clues or clues[-1].guess != secret:
        if len(clues) == max_moves:
            raise BotError(f"the bot has not won after {max_moves} guesses", secret, clues)
        try:
            guess = bot(clues.copy())
        except Exception as error:
            if sys.version_info >= (3, 11):
                error.add_note(f"The bot raised this {_game(secret, clues)}")
            raise
        try:
            clues.append(Clue(*rules._board.score(encode(secret), encode(guess))))
        except ValueError as error:
            raise BotError(str(error), secret, clues) from None
    return clues


def _costliest(rules: Rules, moves: Counter[_Move], count: int) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    most = _MOST_RATED if rules.guess_count <= _WORTH_PROVING else _MOST_RATED_IF_LARGE
    for (clues, guess), games in moves.most_common(most):
        # A move loses at most one guess in each game.
        if len(found) == count and games <= found[-1]["lost"]:
            break
        rating = _rate(rules, clues, guess, thorough=False)
        del rating["total"]
        if rating["loss"] > 0:
            move = {"clues": list(clues), "guess": guess, **rating, "games": games}
            found.append({**move, "lost": games * rating["loss"]})
            found = sorted(found, key=lambda it: -it["lost"])[:count]
    return found


def _rate(
    rules: Rules, clues: tuple[Clue, ...], guess: str | None, thorough: bool
) -> dict[str, Any]:
    options = encode({"thorough": thorough})
    return dict(json.loads(_native.rate(rules._board, encode(clues), encode(guess), options)))


def _place(clues: list[Clue]) -> str:
    shown = [*clues[:8], "...", *clues[-3:]] if len(clues) > 12 else clues
    return f"after {' '.join(map(str, shown))}" if clues else "at the start"


def _game(secret: str, clues: list[Clue]) -> str:
    return f"against the secret {secret}, {_place(clues)}"
