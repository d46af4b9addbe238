"""One LISTEN connection for the whole process, which wakes the rooms that have news."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Protocol
from uuid import uuid4

import psycopg
from django.db import DatabaseError, connection

from accounts.actions import CREDENTIALS_CHANNEL, INBOX_CHANNEL
from campaigns import writing
from campaigns.handover import TAKERS
from campaigns.live import presence
from campaigns.live.delivery import Reader
from campaigns.live.rooms import RETRY_SECONDS, Room
from campaigns.live.sockets import Batches
from campaigns.live.threads import in_thread

logger = logging.getLogger(__name__)

# Going from one page to the next must not look like leaving.
LEAVING_SECONDS = 3
# Nothing else would notice that a session has expired.
IDENTIFY_SECONDS = 3600
QUIET_SECONDS = 300
# A database's host may vanish without closing the connection.
NOTICE_SILENCE = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 2, "keepalives_count": 3}


class Listener(Protocol):
    """Shares the hub's connection. It is called on the event loop, so it must only take note."""

    def hear(self, channel: str, number: int) -> None: ...

    def recheck(self) -> None:
        """Anything may have changed unheard."""


class Hub:
    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.process = uuid4()
        self.rooms: dict[int, Room] = {}
        self.outage = asyncio.Event()  # set while the database takes no connections
        self._presence_changed = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        jobs = self._listen(), self._report(), self._identify(), self._forget()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with suppress(DatabaseError):
                await in_thread(presence.report, self.process, ())

    @contextmanager
    def news_for(self, reader: Reader) -> Iterator[Batches]:
        room = self.rooms.setdefault(reader.campaign_id, Room(reader.campaign_id))
        TAKERS[reader.campaign_id] = room.take
        room.enter(reader)
        self._presence_changed.set()
        try:
            yield room.batches_for(reader)
        finally:
            room.leave(reader)
            if not room.readers:
                del self.rooms[reader.campaign_id], TAKERS[reader.campaign_id]
            asyncio.get_running_loop().call_later(LEAVING_SECONDS, self._presence_changed.set)

    async def _listen(self) -> None:
        while True:
            try:
                async with await self._connect() as line:
                    for channel in (writing.CHANNEL, presence.CHANNEL, CREDENTIALS_CHANNEL, INBOX_CHANNEL):
                        await line.execute(f"LISTEN {channel}")
                    # Postgres may have restarted: drop the dead connections, and read what was missed.
                    await in_thread(_check_pool)
                    self.outage.clear()
                    self._recheck()
                    async for note in line.notifies():
                        self._hear(note.channel, *map(int, note.payload.split()))
            except (psycopg.Error, DatabaseError) as error:
                if not self.outage.is_set():
                    logger.warning("Live updates lost the database, and will try again: %s", error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _connect(self) -> psycopg.AsyncConnection:
        parameters = {**NOTICE_SILENCE, **connection.get_connection_params()}
        del parameters["cursor_factory"], parameters["context"]
        try:
            return await psycopg.AsyncConnection.connect(**parameters, autocommit=True)
        except psycopg.Error as error:
            if not self.outage.is_set():
                logger.warning("The database is away. Until it is back, requests get 503: %s", error)
            self.outage.set()
            raise

    def _hear(self, channel: str, number: int, event: int | None = None) -> None:
        self.listener.hear(channel, number)
        if channel == CREDENTIALS_CHANNEL:
            self._recheck(user_id=number)
        elif channel == INBOX_CHANNEL:
            self._has_read(user_id=number)
        elif room := self.rooms.get(number):
            room.wake(presence_changed=channel == presence.CHANNEL, event=event)

    def _has_read(self, user_id: int) -> None:
        for room, readers in self._rooms_of(user_id):
            for reader in readers:
                reader.has_read = True
            room.wake()

    def _recheck(self, user_id: int | None = None) -> None:
        if user_id is None:
            self.listener.recheck()
        for room, readers in self._rooms_of(user_id):
            for reader in readers:
                reader.must_identify = True
            room.wake(presence_changed=user_id is None)

    def _rooms_of(self, user_id: int | None) -> Iterator[tuple[Room, list[Reader]]]:
        """Those where this user, or else anyone, has sockets, each with those sockets."""
        for room in self.rooms.values():
            if readers := [reader for reader in room.readers if user_id in (None, reader.user_id)]:
                yield room, readers

    async def _identify(self) -> None:
        while True:
            await asyncio.sleep(IDENTIFY_SECONDS)
            self._recheck()

    async def _forget(self) -> None:
        while True:
            await asyncio.sleep(QUIET_SECONDS)
            for room in self.rooms.values():
                room.forget_if_quiet()

    async def _report(self) -> None:
        while True:
            self._presence_changed.clear()
            here = {
                reader.member_id for room in self.rooms.values() for reader in room.readers if reader.is_page
            }
            with suppress(DatabaseError):  # the next heartbeat says it all again
                await in_thread(presence.report, self.process, here)
            await asyncio.sleep(0.2)  # so that a crowd arriving is one report
            with suppress(TimeoutError):
                # Not wait_for, which before Python 3.12 can swallow the cancellation that stops this task.
                async with asyncio.timeout(presence.HEARTBEAT.total_seconds()):
                    await self._presence_changed.wait()


def _check_pool() -> None:
    connection.pool.check()  # type: ignore[attr-defined]
