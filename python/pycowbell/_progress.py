"""How a long call stands."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

_REDRAW_SECONDS = 0.2


class Progress(NamedTuple):
    """About how much is done, from 0 to 1, and what a search knows of the least total."""

    done: float
    lower_bound: int | None = None
    upper_bound: int | None = None

    def __str__(self) -> str:
        done, lower, upper = self
        if lower is None:
            return f"{done:.0%}"
        bounds = f"at least {lower}" if upper is None else f"{lower} to {upper}"
        return f"about {done:.0%}, total {bounds}"


Watcher: TypeAlias = bool | Callable[[Progress], object]


@contextmanager
def watching(watcher: Watcher) -> Iterator[Callable[[Progress], object]]:
    """`True` is one line on standard error, which is redrawn and at last wiped."""
    if callable(watcher):
        yield watcher
    elif watcher:
        with status_line() as draw:
            yield draw
    else:
        yield lambda _: None


@contextmanager
def status_line() -> Iterator[Callable[[object], None]]:
    width, drawn = 0, time.monotonic()

    def draw(status: object) -> None:
        nonlocal width, drawn
        if time.monotonic() - drawn >= _REDRAW_SECONDS:
            width, drawn = max(width, len(str(status))), time.monotonic()
            print(f"\r{status!s:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
