"""Browsers at their tables: each holds a socket, and the players click their fate points."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.seats import CSRF_SECRET, FIRST_POINTS, Seat, Table

PATIENCE = 10  # seconds, after which an update counts as missed
COIN = re.compile(r'class="coin">(\d+)<')


class Party:
    def __init__(self, port: int, table: Table, sockets: Sequence[ClientConnection]) -> None:
        self.port, self.sockets = port, sockets
        # Each player gains a point and then spends it, so the table ends as it began.
        self.clicks = cycle([(seat, by) for seat in table if seat.pool for by in (1, -1)])
        self.turn = asyncio.Lock()

    async def click(self) -> float | None:
        """Seconds until the last screen has the new number of points, or None if one never does."""
        started = time.perf_counter()
        async with self.turn:
            seat, by = next(self.clicks)
            answer = asyncio.create_task(self._post(seat, by))
            try:
                async with asyncio.timeout(PATIENCE):
                    for socket in self.sockets:
                        await _until_shown(socket, FIRST_POINTS + max(by, 0))
                return time.perf_counter() - started
            except TimeoutError:
                return None
            finally:
                await answer

    async def _post(self, seat: Seat, by: int) -> None:
        """By hand, because the client shares its cores with the server and must cost next to nothing."""
        body = f"by={by}"
        lines = [
            f"POST {seat.pool} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Origin: http://127.0.0.1:{self.port}",
            f"Cookie: {seat.cookies}",
            f"X-CSRFToken: {CSRF_SECRET}",
            f"Idempotency-Key: {secrets.token_hex(16)}",
            "HX-Request: true",
            "Accept-Language: en",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            "",
            body,
        ]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write("\r\n".join(lines).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 204"):
            raise RuntimeError(f"A click was refused: {head.decode()}")


async def _until_shown(socket: ClientConnection, points: int) -> None:
    while COIN.findall(str(await socket.recv()))[-1:] != [str(points)]:
        pass


async def listen(stack: AsyncExitStack, port: int, seat: Seat, path: str) -> ClientConnection:
    socket = connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": seat.cookies},
        proxy=None,
        ping_interval=None,
        max_queue=None,
        open_timeout=60,
    )
    return await stack.enter_async_context(socket)


@asynccontextmanager
async def seated(port: int, tables: Sequence[Table]) -> AsyncIterator[list[Party]]:
    async with AsyncExitStack() as stack:
        parties = []
        for table in tables:
            sockets = await asyncio.gather(*(listen(stack, port, seat, seat.socket) for seat in table))
            parties.append(Party(port, table, sockets))
        yield parties
