"""The receive-only WebSocket, as a bare ASGI handler: it holds no thread and no database connection."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, suppress
from typing import Protocol, TypeVar

from django.db import OperationalError
from django.utils import translation
from django.utils.translation import gettext as _
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable

from campaigns.live import STALL_SECONDS
from campaigns.live.threads import in_thread
from rules.refusals import Refusal, TooMany, Unavailable

SOCKETS_EACH = 100  # for one account on one process; a page takes two
SHUT_OUT, TRY_LATER = 1008, 1013  # a client reconnects after any code but the first

Batches = AsyncIterator[list[str]]


class StartAgain(Exception):
    """Under an open socket, the database has gone back in time, or its user has changed language or zone."""


class SocketUser(Protocol):
    @property
    def user_id(self) -> int: ...

    @property
    def language(self) -> str: ...


G = TypeVar("G", bound=SocketUser)


class SocketHandler:
    """Lets in so many sockets for each account, and sends them all away while the database is."""

    def __init__(self, outage: asyncio.Event) -> None:
        self.outage = outage
        self._open: Counter[int] = Counter()

    async def serve(
        self,
        receive: ASGIReceiveCallable,
        send: ASGISendCallable,
        admit: Callable[[], G],
        news_for: Callable[[G], AbstractContextManager[Batches]],
    ) -> None:
        """Send each batch of messages until the other end leaves. If the batches run out, it is shut out."""
        await receive()  # websocket.connect
        try:
            user = await self._admit(admit)
        except Refusal as refusal:
            await refuse_handshake(send, refusal)
            return
        self._open[user.user_id] += 1
        try:
            await send({"type": "websocket.accept"})
            with news_for(user) as batches:
                await self._keep_open(receive, send, batches)
        finally:
            self._open[user.user_id] -= 1

    async def _admit(self, admit: Callable[[], G]) -> G:
        if self.outage.is_set():
            raise Unavailable
        try:
            user = await in_thread(admit)
        except OperationalError as error:
            raise Unavailable from error
        if self._open[user.user_id] >= SOCKETS_EACH:
            with translation.override(user.language):
                sentence = _("Too many pages or sockets are open: the limit is %d.") % SOCKETS_EACH
            raise TooMany(sentence, code="too_many_sockets")
        return user

    async def _keep_open(
        self, receive: ASGIReceiveCallable, send: ASGISendCallable, batches: Batches
    ) -> None:
        jobs = _send_batches(send, batches), _until_closed(receive, send), self._until_outage(send)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            finished, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        with suppress(OSError):  # the other end has gone, or has stalled and would take no close frame
            for task in finished:
                task.result()

    async def _until_outage(self, send: ASGISendCallable) -> None:
        await self.outage.wait()
        await _close(send, TRY_LATER)


async def refuse_handshake(send: ASGISendCallable, refusal: Refusal) -> None:
    """Answer the handshake as the API would answer a request."""
    headers = [(b"content-type", b"application/json")]
    await send({"type": "websocket.http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "websocket.http.response.body", "body": json.dumps(refusal.as_json()).encode()})


async def _send_batches(send: ASGISendCallable, batches: Batches) -> None:
    try:
        async for messages in batches:
            while messages:  # emptied, or an idle socket would hold on to its last batch
                await _say(send, messages.pop(0))
    except StartAgain:
        await _close(send, TRY_LATER)
    else:
        await _close(send, SHUT_OUT)


async def _until_closed(receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    """An empty message is answered in kind: a browser has no other way to learn that the line is dead."""
    while (message := await receive())["type"] != "websocket.disconnect":
        if message.get("text") == "":
            await _say(send, "")


async def _say(send: ASGISendCallable, text: str) -> None:
    async with asyncio.timeout(STALL_SECONDS):
        await send({"type": "websocket.send", "text": text})


async def _close(send: ASGISendCallable, code: int) -> None:
    async with asyncio.timeout(STALL_SECONDS):
        await send({"type": "websocket.close", "code": code, "reason": ""})
