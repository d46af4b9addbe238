"""What no server can beat: one durable commit with a NOTIFY, until a listener hears it."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from django.db import connection
from psycopg import AsyncConnection

WRITE = "WITH kept AS (INSERT INTO floor VALUES (%(n)s)) SELECT pg_notify('floor', %(n)s::text)"


@asynccontextmanager
async def clicks(count: int) -> AsyncIterator[list[Callable[[], Awaitable[float]]]]:
    """Each has a connection of its own."""
    entry = connection.settings_dict
    where = {"host": entry["HOST"], "port": entry["PORT"], "user": entry["USER"], "dbname": entry["NAME"]}
    heard = [asyncio.Event() for _ in range(count)]

    async def hear() -> None:
        async for note in listener.notifies():
            heard[int(note.payload)].set()

    async def click(number: int) -> float:
        started = time.perf_counter()
        heard[number].clear()
        await writers[number].execute(WRITE, {"n": number})
        await heard[number].wait()
        return time.perf_counter() - started

    async with AsyncExitStack() as stack:
        listener, *writers = [
            await stack.enter_async_context(await AsyncConnection.connect(autocommit=True, **where))
            for _ in range(count + 1)
        ]
        await listener.execute("CREATE TABLE floor (number integer); LISTEN floor")
        hearing = asyncio.create_task(hear())
        yield [partial(click, number) for number in range(count)]
        hearing.cancel()
        await asyncio.wait([hearing])
