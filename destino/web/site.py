"""The server as one ASGI application: Django in a pool of threads, and the sockets beside it."""

import asyncio
import re
from contextlib import suppress
from functools import partial

from django.db import DatabaseError
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, Scope, WebSocketScope

from accounts.actions import forget_expired
from campaigns.live.delivery import json_screen
from campaigns.live.handshake import admit
from campaigns.live.hub import Hub
from campaigns.live.sockets import SocketHandler, refuse_handshake
from campaigns.live.threads import in_thread
from destino.screens.pages import counters_screen, page_screen, sheet_screen, thread_screen
from destino.screens.table import table_screen
from destino.web.bridge import Bridge
from journal.inbox.sender import MailSender
from journal.inbox.watch import Watch
from journal.inbox.watchers import Watcher
from rules.refusals import NotFound

SOCKETS = {
    r"/api/v1/campaigns/([0-9]{1,18})/live/": json_screen,
    r"/campaigns/([0-9]{1,18})/live/table/": table_screen,
    r"/campaigns/([0-9]{1,18})/live/sheet/": sheet_screen,
    r"/campaigns/([0-9]{1,18})/live/counters/": counters_screen,
    r"/campaigns/([0-9]{1,18})/live/thread/": thread_screen,
    r"/campaigns/([0-9]{1,18})/live/page/": page_screen,
}
INBOX_SOCKET = "/inbox/live/"

TIDY_SECONDS = 3600


class Site:
    def __init__(self) -> None:
        self.django = Bridge()
        self.watch = Watch()
        self.hub = Hub(self.watch)
        self.sockets = SocketHandler(self.hub.outage)

    async def __call__(self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] == "websocket":
            await self.socket(scope, receive, send)
        elif scope["type"] == "lifespan":
            await self.lifespan(receive, send)
        else:
            await self.django.serve(scope, receive, send, outage=self.hub.outage.is_set())

    async def socket(
        self, scope: WebSocketScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["path"] == INBOX_SOCKET:
            return await self.sockets.serve(receive, send, partial(Watcher.admit, scope), self.watch.news_for)
        for pattern, screen in SOCKETS.items():
            if found := re.fullmatch(pattern, scope["path"]):
                reader = partial(admit, scope, int(found[1]), screen, is_page=screen is not json_screen)
                return await self.sockets.serve(receive, send, reader, self.hub.news_for)
        return await refuse_handshake(send, NotFound())

    async def lifespan(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        await receive()  # lifespan.startup
        async with self.hub.running(), self.watch.running(), MailSender().running():
            tidying = asyncio.create_task(_tidy())
            await send({"type": "lifespan.startup.complete"})
            await receive()  # lifespan.shutdown
            tidying.cancel()
        await send({"type": "lifespan.shutdown.complete"})


async def _tidy() -> None:
    while True:
        with suppress(DatabaseError):
            await in_thread(forget_expired)
        await asyncio.sleep(TIDY_SECONDS)
