"""Runs Django as WSGI in a pool of threads, which serves more writes a second than its ASGI handler.

The body is taken in on the event loop, so that a slow upload holds no thread. A request then crosses to its
thread and back just once; a2wsgi's own middleware crosses for each message.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from uvicorn._types import ASGIReceiveCallable, HTTPScope

from destino.web.faults import OUTAGE
from destino.web.limits import limit_for_caller
from destino.web.stack import with_large_stack

IN_MEMORY = 256 * 1024

Message = dict[str, Any]
Send = Callable[[Any], Awaitable[None]]


class Bridge:
    def __init__(self) -> None:
        self.django = WSGIHandler()
        self.threads = ThreadPoolExecutor(settings.REQUEST_THREADS, thread_name_prefix="request")

    async def serve(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: Send, *, outage: bool
    ) -> None:
        loop = asyncio.get_running_loop()

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_now(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        with SpooledTemporaryFile(IN_MEMORY) as body:
            if (length := await _take_in(scope, receive, body)) is None:
                return
            # WSGI reads no body without a length, which a chunked request lacks.
            environ = {**build_environ(scope, body), OUTAGE: outage, "CONTENT_LENGTH": str(length)}  # type: ignore[arg-type]
            # In a context of its own, or a request's language would stay with the thread.
            rest = await loop.run_in_executor(
                self.threads, copy_context().run, self._answer, environ, send_now
            )
        await send_all(rest)

    @with_large_stack
    def _answer(self, environ: Any, send_now: Callable[[list[Message]], None]) -> list[Message]:
        """Gives what is left to send, which is all of it unless it is streamed."""
        messages: list[Message] = []

        def start(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
            encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
            messages.append({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        response: Any = self.django(environ, start)
        with closing(response):
            if not response.streaming:
                return [*messages, {"type": "http.response.body", "body": response.content}]
            send_now(messages)
            for chunk in response:
                send_now([{"type": "http.response.body", "body": chunk, "more_body": True}])
        return [{"type": "http.response.body"}]


async def _take_in(scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes]) -> int | None:
    """Gives the body's length, or None if its sender has gone."""
    if scope["method"] in ("GET", "HEAD"):
        return 0
    stated, limit = int(dict(scope["headers"]).get(b"content-length", 0)), await limit_for_caller(scope)
    # Past the limit nothing more is read: Django refuses by the length alone.
    more = stated <= limit
    while more and body.tell() <= limit:
        message = await receive()
        if message["type"] != "http.request":
            return None
        body.write(message["body"])
        more = message.get("more_body", False)
    length = max(stated, body.tell())
    body.seek(0)
    return length
