"""For work that takes too much memory to be done by several requests at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock


class NoTurn(Exception):
    pass


class OneAtATime:
    """In this process. Only a few may wait, and not for long, since each holds a thread that others need."""

    def __init__(self, *, waiting: int, seconds: float) -> None:
        self._places, self._lock, self._seconds = BoundedSemaphore(1 + waiting), Lock(), seconds

    @contextmanager
    def turn(self) -> Iterator[None]:
        with _held(self._places, 0), _held(self._lock, self._seconds):
            yield


@contextmanager
def _held(lock: "Lock | BoundedSemaphore", seconds: float) -> Iterator[None]:
    if not lock.acquire(timeout=seconds):
        raise NoTurn
    try:
        yield
    finally:
        lock.release()
