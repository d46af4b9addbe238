"""The ORM is synchronous, so sockets borrow a few threads, and a connection only while they use one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import connection

from core.stack import with_large_stack

P = ParamSpec("P")
R = TypeVar("R")

_threads = ThreadPoolExecutor(settings.LIVE_THREADS, thread_name_prefix="live")


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    return await asyncio.get_running_loop().run_in_executor(
        _threads, _call, partial(function, *args, **kwargs)
    )


@with_large_stack
def _call(function: Callable[[], R]) -> R:
    try:
        return function()
    finally:
        connection.close()  # back to the pool
