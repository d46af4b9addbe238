"""Real HTTP to the `live` server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier

from tests.table.sockets import PATIENCE


def call(live, token, method, path, body=None, headers=()):
    """A dict goes as JSON, and an iterator of bytes in chunks."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json", **dict(headers)}
    with closing(HTTPConnection("127.0.0.1", live.port, timeout=PATIENCE)) as wire:
        wire.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
        response = wire.getresponse()
        return response.status, json.loads(response.read() or "null")


def race(live, calls):
    start = Barrier(len(calls))

    def run(arguments):
        start.wait()
        return call(live, *arguments)

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
