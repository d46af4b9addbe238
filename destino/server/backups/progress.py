import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(doing: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each amount done. A terminal's line is redrawn; a log gets a few."""
    redraws = sys.stdout.isatty()
    pause, ending = (0.1, "\r") if redraws else (5, "\n")
    done = due = 0.0

    def advance(amount: float) -> None:
        nonlocal done, due
        done += amount
        if time.monotonic() >= due:
            due = time.monotonic() + pause
            sys.stdout.write(f"{doing}: {done / (total or 1):.0%}{ending}")
            sys.stdout.flush()

    try:
        yield advance
    finally:
        if redraws:
            sys.stdout.write("\x1b[K")  # Clears the line.
            sys.stdout.flush()
