"""The processor time that a worker and its database have used. It needs Linux."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from django.db import connection

from destino.server.environment import SERVER_NAME

QUIET_SECONDS, QUIET_SHARE = 0.01, 0.02


@dataclass(frozen=True)
class Used:
    """In seconds."""

    worker: float
    postgres: float


class Meter:
    def __init__(self, worker: int, database: str) -> None:
        self.worker, self.database = worker, database
        self._last = {worker: _used_by(worker)}

    async def read(self) -> Used:
        """Since the last reading, once the worker has finished what it was doing."""
        while True:
            before = _used_by(self.worker)
            await asyncio.sleep(QUIET_SECONDS)
            if _used_by(self.worker) - before < QUIET_SECONDS * QUIET_SHARE:
                break
        used = {}
        for pid in self.worker, *await asyncio.to_thread(self._backends):
            with suppress(OSError):  # the pool has just closed that connection
                now = _used_by(pid)
                used[pid], self._last[pid] = now - self._last.get(pid, 0), now
        return Used(used.pop(self.worker), sum(used.values()))

    def _backends(self) -> list[int]:
        with connection.cursor() as cursor:
            query = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND application_name = %s"
            cursor.execute(query, [self.database, SERVER_NAME])
            pids = [pid for (pid,) in cursor.fetchall()]
        connection.close()
        return pids


def _used_by(pid: int) -> float:
    """From the clock that clock_getcpuclockid(3) names, since /proc counts only whole hundredths."""
    return time.clock_gettime(~pid << 3 | 2)
