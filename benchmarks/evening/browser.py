"""An open table page. It asks the server for what static/js/live.js would, and draws nothing."""

import asyncio
import gzip
import html
import re
import secrets
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlencode

from benchmarks import crowd
from benchmarks.seats import CSRF_SECRET, Seat

SOCKET = re.compile(r'id="socket" [a-z-]+="([^"]+)"')  # the attribute has had two names
AFTER = re.compile(r'data-after="(\d+)"')
NEWS = re.compile(r'<data id="news"[^>]*>')
FOLLOWS_SHEETS = "data-follows-sheets"


@dataclass(frozen=True)
class Site:
    port: int
    # The first release's script fetches the page after any fragment while a decision is open.
    # Later ones do not, but open their socket anew after each fetch.
    follows_sheets: bool

    @classmethod
    def of(cls, port: int, root: Path) -> Self:
        return cls(port, FOLLOWS_SHEETS in (root / "static/js/live.js").read_text())


class Page:
    def __init__(self, site: Site, path: str, cookies: str, tasks: asyncio.TaskGroup) -> None:
        self.site, self.path, self.cookies, self.tasks = site, path, cookies, tasks
        self.after = 0  # the last event that it has heard of
        self.fetches = 0
        self.received: list[str] = []  # messages and whole pages, since whoever reads them last cleared it
        self._socket_path = ""
        self._listening: asyncio.Task[None] | None = None
        self._stale = self._fetching = self._has_decision = False
        self._unnumbered = 0  # changes that `after` does not count: its own actions, and who is here
        self._changed = asyncio.Event()
        self._connected = asyncio.Event()
        self._drawn_at = 0.0

    async def open(self) -> None:
        page = await self.get(self.path)
        self._socket_path = html.unescape(SOCKET.findall(page)[0])
        self._draw(page)
        self._connect()
        await self._connected.wait()

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()

    async def shows_more_than(self, event: int) -> float:
        """Waits until a later event is on the screen and no fetch is due, and gives the time when it was."""
        while self.after <= event or self._fetching:
            self._changed.clear()
            await self._changed.wait()
        return self._drawn_at

    async def get(self, path: str) -> str:
        return await self._request("GET", path, [])

    async def post(self, path: str, form: Mapping[str, object]) -> None:
        body = urlencode(form)
        headers = [
            f"Origin: http://127.0.0.1:{self.site.port}",
            f"X-CSRFToken: {CSRF_SECRET}",
            f"Idempotency-Key: {secrets.token_hex(16)}",
            "Shows-Log: yes",  # on a wide screen. The first release pays it no heed
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        await self._request("POST", path, headers, body)
        self._unnumbered += 1

    async def _request(self, method: str, path: str, headers: list[str], body: str = "") -> str:
        """By hand, because the client shares its cores with the server and must cost next to nothing."""
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.site.port}",
            f"Cookie: {self.cookies}",
            "HX-Request: true",
            f"HX-Current-URL: http://127.0.0.1:{self.site.port}{self.path}",
            "Accept-Encoding: gzip",
            "Accept-Language: en",
            "Connection: close",
        ]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.site.port)
        try:
            writer.write("\r\n".join([*lines, *headers, "", body]).encode())
            head, _gap, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        text = (gzip.decompress(content) if b"content-encoding: gzip" in head.lower() else content).decode()
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{method} {path} {body} was refused: {head.decode()}\n{text[:1000]}")
        return text

    def _connect(self) -> None:
        self.close()
        self._listening = self.tasks.create_task(self._listen())

    async def _listen(self) -> None:
        async with AsyncExitStack() as stack:
            seat = Seat(self.cookies, f"{self._socket_path}&after={self.after}")
            socket = await crowd.listen(stack, self.site.port, seat, seat.socket)
            self._connected.set()
            async for message in socket:
                self._hear(str(message))
        raise RuntimeError(f"The server closed {seat.socket} with code {socket.close_code}.")

    def _hear(self, message: str) -> None:
        self.received.append(message)
        self._unnumbered += ':#here"' in message
        news = dict(re.findall(r'([\w-]+)="([^"]*)"', "".join(NEWS.findall(message))))
        cursor = int(news.get("value") or 0)
        if cursor > self.after:
            self.after, self._drawn_at = cursor, time.perf_counter()
        if news.get("data-stale") or (cursor and self._has_decision):
            self._stale = True
            if not self._fetching:
                self._fetching = True
                self.tasks.create_task(self._refresh())
        self._changed.set()

    async def _refresh(self) -> None:
        while self._stale:
            self._stale, unnumbered = False, self._unnumbered
            page = await self.get(self.path)
            self.fetches += 1
            if int(AFTER.findall(page)[0]) < self.after or unnumbered != self._unnumbered:
                self._stale = True  # it is older than what is on the screen
            else:
                self._draw(page)
        if not self.site.follows_sheets:
            self._connect()
        self._fetching = False
        self._changed.set()

    def _draw(self, page: str) -> None:
        self.received.append(page)
        self.after, self._drawn_at = int(AFTER.findall(page)[0]), time.perf_counter()
        self._has_decision = self.site.follows_sheets and FOLLOWS_SHEETS in page
