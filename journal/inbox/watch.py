"""Keeps the inboxes of this process's open pages current, off the path of clicks and broadcasts.

A notification only marks its campaign. A moment later that campaign alone is looked at, once for all who
are watching it, and a page is told only if its own list has changed, so secrets cause no message.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import islice

from django.db import DatabaseError

from accounts.actions import CREDENTIALS_CHANNEL, INBOX_CHANNEL
from campaigns import writing
from campaigns.live.sockets import Batches
from campaigns.live.threads import in_thread
from journal.inbox.watchers import Watcher, refresh

logger = logging.getLogger(__name__)

# A burst of events is one look.
SETTLE_SECONDS = 1.0
# On a busy server, looks come in small batches and take a tenth of the time, so counts lag and play does not.
BATCH = 3
REST = 9
LONGEST_REST_SECONDS = 2.0


class Watch:
    def __init__(self) -> None:
        self._watchers: set[Watcher] = set()
        self._stale_campaigns: set[int] = set()
        self._stale_watchers: set[Watcher] = set()
        self._cursors: dict[int, int] = {}
        self._has_work = asyncio.Event()
        self._looking = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._work())
        try:
            yield
        finally:
            async with self._looking:  # cancelling would not stop its thread
                task.cancel()

    @contextmanager
    def news_for(self, watcher: Watcher) -> Iterator[Batches]:
        self._watchers.add(watcher)
        self._mark(watchers=[watcher])
        try:
            yield watcher.batches()
        finally:
            self._watchers.discard(watcher)
            self._stale_watchers.discard(watcher)

    def hear(self, channel: str, number: int) -> None:
        if channel == writing.CHANNEL and self._watchers:
            self._mark(campaigns=[number])
        elif channel in (INBOX_CHANNEL, CREDENTIALS_CHANNEL):
            self._mark(watchers=[each for each in self._watchers if each.user_id == number])

    def recheck(self) -> None:
        self._mark(watchers=self._watchers)

    def _mark(self, campaigns: Collection[int] = (), watchers: Collection[Watcher] = ()) -> None:
        self._stale_campaigns.update(campaigns)
        self._stale_watchers.update(watchers)
        self._has_work.set()

    async def _work(self) -> None:
        while True:
            await self._has_work.wait()
            await asyncio.sleep(SETTLE_SECONDS)
            self._has_work.clear()
            campaigns, self._stale_campaigns = list(self._stale_campaigns), set()
            for at in range(0, max(len(campaigns), len(self._stale_watchers)), BATCH):
                # Taken afresh, so that a page which opens meanwhile need not wait for the whole round.
                watchers = list(islice(self._stale_watchers, BATCH))
                self._stale_watchers.difference_update(watchers)
                started = time.monotonic()
                async with self._looking:
                    await self._look(campaigns[at : at + BATCH], watchers)
                await asyncio.sleep(min(REST * (time.monotonic() - started), LONGEST_REST_SECONDS))

    async def _look(self, campaigns: list[int], stale: list[Watcher]) -> None:
        try:
            changed = await in_thread(refresh, list(self._watchers), campaigns, stale, self._cursors)
        except DatabaseError as error:
            logger.warning("Inboxes wait for the database: %s", error)
            self._mark(campaigns, stale)
        except Exception:
            logger.exception("Some inboxes could not be brought up to date.")
        else:
            for watcher in changed:
                watcher.has_news.set()
