"""The socket that every signed-in page keeps, whichever campaign it is in."""

from collections.abc import AsyncIterator

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, WebSocketScope

from campaigns.live.handshake import caller_of
from campaigns.live.sockets import converse, turn_away
from campaigns.live.threads import in_thread
from journal.inbox.watch import Watch
from journal.inbox.watchers import Watcher
from rules.refusals import Refusal


async def serve(
    scope: WebSocketScope, receive: ASGIReceiveCallable, send: ASGISendCallable, *, watch: Watch
) -> None:
    await receive()  # websocket.connect
    try:
        caller = await in_thread(caller_of, scope, is_page=True)
    except Refusal as refusal:
        await turn_away(send, refusal)
        return
    await send({"type": "websocket.accept"})
    watcher = Watcher(caller, wants_list="list" in caller.query)
    with watch.watching(watcher):
        await converse(receive, send, _news(watcher))


async def _news(watcher: Watcher) -> AsyncIterator[list[str]]:
    while await watcher.has_news.wait() and watcher.message is not None:
        watcher.has_news.clear()
        yield [watcher.message]
