"""What open pages cost a server while nothing happens. It reads /proc, so it needs Linux."""

import asyncio
import re
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop
from django.db import connection

from benchmarks import crowd, report, servers, tables
from destino.server.environment import SERVER_NAME

EACH_SEAT = 5


def run() -> None:
    seated, rows = tables.many(), []
    sockets = tables.TABLES * tables.SEATS

    async def fill(server: servers.Server) -> None:
        async with AsyncExitStack() as stack:
            empty, _threads, _connections = await asyncio.to_thread(_use_of, server)
            for times in range(1, EACH_SEAT + 1):
                await stack.enter_async_context(crowd.seated(server.port, seated))
                if times in (1, EACH_SEAT):
                    await asyncio.sleep(2)
                    memory, threads, connections = await asyncio.to_thread(_use_of, server)
                    each = (memory - empty) / (times * sockets)
                    rows.append([times * sockets, f"{each:.0f} KB", threads, connections])

    with servers.destino() as server:
        server.get("/healthz")
        uvloop.run(fill(server))
    report.table("Idle sockets", ["Sockets", "Memory for each", "Threads", "Database connections"], rows)


def _use_of(server: servers.Server) -> tuple[int, int, int]:
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text()))
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE application_name = %s", [SERVER_NAME])
        (connections,) = cursor.fetchone()
    connection.close()
    return int(status["VmRSS"]), int(status["Threads"]), connections
