"""Nothing else would start the private Postgres again after it was killed, or ran out of disk."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from destino.server.errors import CannotRun
from destino.server.postgres.cluster import Cluster

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1


@contextmanager
def watching(cluster: Cluster) -> Iterator[None]:
    finished = threading.Event()
    thread = threading.Thread(target=_watch, args=[cluster, finished], name="watchdog")
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _watch(cluster: Cluster, finished: threading.Event) -> None:
    failures = 0
    while not finished.wait(min(LOOK_SECONDS + failures, 10)):
        try:
            cluster.revive()
            failures = 0
        except (CannotRun, OSError) as problem:
            if not failures:
                logger.warning("Postgres has stopped, and cannot be started yet: %s", problem)
            failures += 1
