"""A long reply on its way from the thread that makes it to a reader who may be slow."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

IN_MEMORY = 256 * 1024  # the most that one body keeps there while it waits for the other end
BLOCK = 128 * 1024


async def blocks_of(file: IO[bytes]) -> AsyncIterator[bytes]:
    while block := await asyncio.to_thread(file.read, BLOCK):
        yield block


class Spool:
    """A thread fills it as fast as it can, while the event loop reads it as fast as the client does."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 - see close()
        self._lock = threading.Lock()  # both ends share the file's position
        self._loop = asyncio.get_running_loop()
        self._grown = asyncio.Event()
        self._is_whole = False
        self._read_to = 0

    def fill(self, chunks: Iterable[bytes]) -> None:
        try:
            for chunk in chunks:
                with self._lock:
                    self._file.seek(0, os.SEEK_END)
                    self._file.write(chunk)
                self._loop.call_soon_threadsafe(self._grown.set)
        finally:
            self._is_whole = True
            self._loop.call_soon_threadsafe(self._grown.set)

    async def blocks(self) -> AsyncIterator[bytes]:
        is_last_look = False
        while not is_last_look:
            await self._grown.wait()
            self._grown.clear()
            is_last_look = self._is_whole
            while block := await asyncio.to_thread(self._read):
                yield block

    def close(self) -> None:
        self._file.close()

    def _read(self) -> bytes:
        with self._lock:
            self._file.seek(self._read_to)
            block = self._file.read(BLOCK)
        self._read_to += len(block)
        return block
