"""The sockets of one campaign on this process."""

import asyncio

from django.db import DatabaseError

from campaigns.handover import Handover
from campaigns.live.delivery import Outgoing, PendingUpdate, Reader, prepare
from campaigns.live.sockets import Batches, StartAgain
from campaigns.live.threads import in_thread

RETRY_SECONDS = 1


class Room:
    """A socket gets its next messages only once it asks, so a slow one delays nobody and piles up nothing."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.readers: set[Reader] = set()
        self._due: set[Reader] = set()
        self._waiting: dict[Reader, asyncio.Future[Outgoing]] = {}
        self._in_hand: Handover | None = None
        self._pump: asyncio.Task[None] | None = None

    def enter(self, reader: Reader) -> None:
        self.readers.add(reader)
        self._due.add(reader)

    def leave(self, reader: Reader) -> None:
        self.readers.discard(reader)
        self._due.discard(reader)
        self._waiting.pop(reader, None)

    def wake(self, *, presence_changed: bool = False, in_hand: Handover | None = None) -> None:
        self._in_hand = in_hand  # only the latest news will do, or a later event would go unsent
        for reader in self.readers:
            reader.presence_changed |= presence_changed
        self._due |= self.readers
        self._start()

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
        while ready := self._due & self._waiting.keys():
            self._due -= ready
            pending_updates = [
                PendingUpdate(reader, reader.presence_changed, reader.must_identify, reader.has_read)
                for reader in ready
            ]
            for reader in ready:
                reader.presence_changed = reader.must_identify = reader.has_read = False
            in_hand, self._in_hand = self._in_hand, None
            try:
                results = await in_thread(prepare, self.campaign_id, pending_updates, in_hand)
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
