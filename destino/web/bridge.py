"""Runs Django as WSGI in a pool of threads, which serves more writes a second than its ASGI handler.

No thread waits for a client. The body is taken in on the event loop, and the reply is sent from there: a
short one from memory, a long one from a file. An ordinary request crosses to its thread and back just once;
a2wsgi's own middleware crosses for each message.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from contextvars import Context, copy_context
from io import BytesIO
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from django.http import FileResponse, StreamingHttpResponse
from uvicorn._types import ASGIReceiveCallable, HTTPScope

from core.stack import with_large_stack
from destino.web.faults import OUTAGE
from destino.web.limits import limit_for_caller
from destino.web.spool import IN_MEMORY, Spool, blocks_of

UPLOAD_PAUSE_SECONDS = 60

Message = dict[str, Any]
Send = Callable[[Any], Awaitable[None]]


class Bridge:
    def __init__(self) -> None:
        self.django = WSGIHandler()
        self.threads = ThreadPoolExecutor(settings.REQUEST_THREADS, thread_name_prefix="request")

    async def serve(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: Send, *, outage: bool
    ) -> None:
        # In a context of its own, or a request's language would stay with the thread.
        loop, context = asyncio.get_running_loop(), copy_context()
        stated = _stated_length(scope)
        with BytesIO() if _is_short(stated) else SpooledTemporaryFile(IN_MEMORY) as body:
            try:
                if (length := await _take_in(scope, receive, body, stated)) is None:
                    return
            except TimeoutError:
                await _give_up(send)
                return
            # WSGI reads no body without a length, which a chunked request lacks.
            environ = {**build_environ(scope, body), OUTAGE: outage, "CONTENT_LENGTH": str(length)}  # type: ignore[arg-type]
            head, content = await loop.run_in_executor(self.threads, context.run, self._answer, environ)
        if isinstance(content, bytes):
            await send(head)
            await send({"type": "http.response.body", "body": content})
            return
        if file := getattr(content, "file_to_stream", None):
            try:
                await _send_blocks(head, blocks_of(file), receive, send)
            finally:
                await asyncio.to_thread(content.close)  # deleting a large file takes a while
        else:
            await self._send_as_made(head, content, context, receive, send)
        await send({"type": "http.response.body"})

    @with_large_stack
    def _answer(self, environ: Any) -> tuple[Message, bytes | StreamingHttpResponse]:
        head: Message = {"type": "http.response.start"}

        def start(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
            encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
            head.update(status=int(status[:3]), headers=encoded)

        response: Any = self.django(environ, start)
        if response.streaming:
            close_old_connections()  # the response is closed later, and not by this thread
            return head, response
        with closing(response):
            content = response.content
        return head, content if len(content) <= IN_MEMORY else _on_disk(content)

    async def _send_as_made(
        self,
        head: Message,
        response: StreamingHttpResponse,
        context: Context,
        receive: ASGIReceiveCallable,
        send: Send,
    ) -> None:
        with closing(Spool()) as spool:
            making = self.threads.submit(context.run, _make, response, spool)
            try:
                await _send_blocks(head, spool.blocks(), receive, send)
            finally:
                await asyncio.wrap_future(making)  # an import goes on, whether or not anyone is watching


@with_large_stack
def _make(response: Any, spool: Spool) -> None:
    with closing(response):
        spool.fill(response)


def _on_disk(content: bytes) -> bytes | FileResponse:
    with suppress(OSError), ExitStack() as stack:  # a full disk must not stop people from reading
        file = stack.enter_context(TemporaryFile())
        file.write(content)
        file.seek(0)
        stack.pop_all()
        return FileResponse(file)
    return content


async def _send_blocks(
    head: Message, blocks: AsyncIterator[bytes], receive: ASGIReceiveCallable, send: Send
) -> None:
    gone = asyncio.create_task(_until_gone(receive))
    try:
        await send(head)
        async for block in blocks:
            if gone.done():
                return
            await send({"type": "http.response.body", "body": block, "more_body": True})
    finally:
        gone.cancel()


async def _until_gone(receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _give_up(send: Send) -> None:
    await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
    await send({"type": "http.response.body"})


def _stated_length(scope: HTTPScope) -> int | None:
    if scope["method"] in ("GET", "HEAD"):
        return 0
    stated = dict(scope["headers"]).get(b"content-length")
    return None if stated is None else int(stated)


def _is_short(stated: int | None) -> bool:
    return stated is not None and stated <= IN_MEMORY


async def _take_in(
    scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes], stated: int | None
) -> int | None:
    """Gives the body's length, or None if its sender has gone."""
    limit = IN_MEMORY if _is_short(stated) else await limit_for_caller(scope)
    # Past the limit nothing more is read: Django refuses by the length alone.
    more = stated is None or 0 < stated <= limit
    while more and body.tell() <= limit:
        async with asyncio.timeout(UPLOAD_PAUSE_SECONDS):
            message = await receive()
        if message["type"] != "http.request":
            return None
        body.write(message["body"])
        more = message.get("more_body", False)
    length = max(stated or 0, body.tell())
    body.seek(0)
    return length
