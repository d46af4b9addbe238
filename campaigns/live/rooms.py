"""The sockets of one campaign on this process."""

import asyncio
from concurrent.futures import wait
from functools import partial
from threading import Lock

from django.db import DatabaseError, transaction

from campaigns.handover import Handover
from campaigns.live.delivery import Outgoing, PendingUpdate, Reader, prepare
from campaigns.live.sockets import Batches, StartAgain
from campaigns.live.threads import in_thread

RETRY_SECONDS = 1
PROMISE_SECONDS = 0.5
MOST_HANDED = 30  # sockets, for which a click's own answer may wait


class Room:
    """A socket gets its next messages only once it asks, so a slow one delays nobody and piles up nothing."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.readers: set[Reader] = set()
        self._due: set[Reader] = set()
        self._waiting: dict[Reader, asyncio.Future[Outgoing]] = {}
        self._has_sent = False
        self._promised = 0  # the number of the last event that was handed over
        self._loop = asyncio.get_running_loop()
        self._preparing = Lock()  # held from choosing some readers until their cursors have moved
        self._pump: asyncio.Task[None] | None = None

    def enter(self, reader: Reader) -> None:
        self.readers.add(reader)
        self._due.add(reader)

    def leave(self, reader: Reader) -> None:
        self.readers.discard(reader)
        self._due.discard(reader)
        self._waiting.pop(reader, None)

    def wake(self, *, presence_changed: bool = False, event: int | None = None) -> None:
        """`event` is given if the news may be no more than that one."""
        if event == self._promised:
            # Its own thread sends it, unless that failed or the number was another process's after all.
            self._loop.call_later(PROMISE_SECONDS, self._wake_before, event)
            return
        for reader in self.readers:
            reader.presence_changed |= presence_changed
        self._due |= self.readers
        self._start()

    def _wake_before(self, event: int) -> None:
        self._due |= {reader for reader in self.readers if reader.cursor < event}
        self._start()

    def forget_if_quiet(self) -> None:
        """With nothing sent since the last call, its sockets shrink to what they were when they opened."""
        if not self._has_sent:
            for reader in self.readers:
                reader.shown.forget_all()
        self._has_sent = False

    def take(self, in_hand: Handover) -> None:
        """The action's own thread will work out the messages, once it has committed."""
        if len(self.readers) <= MOST_HANDED:
            self._promised = in_hand.event.number
            transaction.on_commit(partial(self._prepare_here, in_hand))

    def _prepare_here(self, in_hand: Handover) -> None:
        number = in_hand.event.number
        if self._preparing.acquire(blocking=False):
            ready = [
                each for each in self._waiting.copy() if each.cursor == number - 1 and each not in self._due
            ]
            # It waits, or the loop would have to wait for the GIL until this request was over.
            sending = self._send(number, self._outgoing(ready, in_hand))
            wait([asyncio.run_coroutine_threadsafe(sending, self._loop)], PROMISE_SECONDS)
        else:
            self._loop.call_soon_threadsafe(self._wake_before, number)

    def _outgoing(self, ready: list[Reader], in_hand: Handover) -> dict[Reader, Outgoing]:
        try:
            results = prepare(
                self.campaign_id, [PendingUpdate(each, False, False) for each in ready], in_hand
            )
        except Exception:  # noqa: BLE001 - the action has succeeded, and the usual way will report this
            for reader in ready:
                reader.shown.forget_all()
            return {}
        return dict(zip(ready, results, strict=True))

    async def _send(self, event: int, results: dict[Reader, Outgoing]) -> None:
        for reader, outgoing in results.items():
            self._hand_over(reader, outgoing)
        self._preparing.release()
        self._wake_before(event)
        await asyncio.sleep(0)  # the sockets' turn, which a slow one gives up at once

    async def batches_for(self, reader: Reader) -> Batches:
        while not (outgoing := await self._next_outgoing(reader)).shut_out:
            if outgoing.start_again:
                raise StartAgain
            yield outgoing.messages

    def _next_outgoing(self, reader: Reader) -> asyncio.Future[Outgoing]:
        self._waiting[reader] = asyncio.get_running_loop().create_future()
        self._start()
        return self._waiting[reader]

    def _start(self) -> None:
        if self._due and (self._pump is None or self._pump.done()):
            self._pump = asyncio.create_task(self._deliver())

    async def _deliver(self) -> None:
        while (ready := self._due & self._waiting.keys()) and self._preparing.acquire(blocking=False):
            try:
                await self._deliver_to(ready)
            finally:
                self._preparing.release()

    async def _deliver_to(self, ready: set[Reader]) -> None:
        self._due -= ready
        pending_updates = [
            PendingUpdate(reader, reader.presence_changed, reader.must_identify, reader.has_read)
            for reader in ready
        ]
        for reader in ready:
            reader.presence_changed = reader.must_identify = reader.has_read = False
        try:
            results = await in_thread(prepare, self.campaign_id, pending_updates)
        except DatabaseError:  # the hub reports it, once for all rooms
            self._put_back(pending_updates)
            await asyncio.sleep(RETRY_SECONDS)
        except Exception as error:  # noqa: BLE001 - raised again in each socket, which closes
            for reader in ready:
                if waiter := self._take_waiter(reader):
                    waiter.set_exception(error)
        else:
            for pending, outgoing in zip(pending_updates, results, strict=True):
                self._hand_over(pending.reader, outgoing)

    def _hand_over(self, reader: Reader, outgoing: Outgoing) -> None:
        if waiter := self._take_waiter(reader):
            reader.cursor = outgoing.cursor
            self._has_sent |= bool(outgoing.messages)
            if outgoing.behind:
                self._due.add(reader)
            waiter.set_result(outgoing)

    def _take_waiter(self, reader: Reader) -> asyncio.Future[Outgoing] | None:
        waiter = self._waiting.pop(reader, None)
        return None if waiter is None or waiter.cancelled() else waiter

    def _put_back(self, pending_updates: list[PendingUpdate]) -> None:
        for pending in pending_updates:
            pending.reader.presence_changed |= pending.presence_changed
            pending.reader.must_identify |= pending.must_identify
            pending.reader.has_read |= pending.has_read
            pending.reader.shown.forget_all()  # some of it was never sent
        self._due |= {pending.reader for pending in pending_updates} & self.readers
