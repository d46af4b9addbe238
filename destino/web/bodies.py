"""Takes in a request's body on the event loop, so that a slow upload holds none of Django's few threads."""

from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile

from uvicorn._types import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    HTTPScope,
    Scope,
)

CHUNK = 256 * 1024


def with_whole_bodies(
    app: ASGI3Application, limit_for: Callable[[HTTPScope], Awaitable[int]]
) -> ASGI3Application:
    async def handle(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await app(scope, receive, send)
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        limit = await limit_for(scope)
        with SpooledTemporaryFile(CHUNK) as body:
            # Past the limit nothing more is read: Django refuses by the length alone.
            more = length <= limit
            while more and body.tell() <= limit:
                message = await receive()
                if message["type"] != "http.request":
                    return None
                body.write(message["body"])
                more = message.get("more_body", False)
            size = body.tell()
            body.seek(0)

            async def replay() -> ASGIReceiveEvent:
                return {"type": "http.request", "body": body.read(CHUNK), "more_body": body.tell() < size}

            # WSGI reads no body without a length, which a chunked request lacks.
            scope["headers"] = [*headers, (b"content-length", str(max(length, size)).encode())]
            return await app(scope, replay, send)

    return handle
