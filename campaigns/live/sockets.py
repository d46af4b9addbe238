"""The receive-only WebSocket, as a bare ASGI handler: it holds no thread and no database connection."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, WebSocketScope

from campaigns.live.delivery import Reader, Screen
from campaigns.live.handshake import admit
from campaigns.live.hub import Hub
from campaigns.live.rooms import Room
from campaigns.live.threads import in_thread
from rules.refusals import Refusal

STALL_SECONDS = 20
SHUT_OUT = 1008  # a close code after which htmx does not reconnect


async def serve(
    scope: WebSocketScope,
    receive: ASGIReceiveCallable,
    send: ASGISendCallable,
    *,
    hub: Hub,
    campaign_id: int,
    screen: Screen,
    is_page: bool,
) -> None:
    await receive()  # websocket.connect
    try:
        reader = await in_thread(admit, scope, campaign_id, screen, is_page=is_page)
    except Refusal as refusal:
        await turn_away(send, refusal)
        return
    await send({"type": "websocket.accept"})
    with hub.room_for(reader) as room:
        await converse(receive, send, _parcels(room, reader))


async def converse(
    receive: ASGIReceiveCallable, send: ASGISendCallable, batches: AsyncIterator[list[str]]
) -> None:
    """Send each batch of messages until the other end leaves. If the batches run out, it is shut out."""
    tasks = [asyncio.create_task(_speak(send, batches)), asyncio.create_task(_until_closed(receive))]
    try:
        finished, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    with suppress(OSError):  # the other end has gone
        for task in finished:
            task.result()


async def turn_away(send: ASGISendCallable, refusal: Refusal) -> None:
    """Answer the handshake as the API would answer a request."""
    headers = [(b"content-type", b"application/json")]
    await send({"type": "websocket.http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "websocket.http.response.body", "body": json.dumps(refusal.as_json()).encode()})


async def _parcels(room: Room, reader: Reader) -> AsyncIterator[list[str]]:
    while not (parcel := await room.next_parcel(reader)).shut_out:
        yield parcel.messages


async def _speak(send: ASGISendCallable, batches: AsyncIterator[list[str]]) -> None:
    async for messages in batches:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                for message in messages:
                    await send({"type": "websocket.send", "text": message})
        except TimeoutError:
            return  # a reader that has stalled would not take a close frame either
    await send({"type": "websocket.close", "code": SHUT_OUT})


async def _until_closed(receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass
