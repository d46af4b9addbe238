"""The processes under test. Each has one worker, and listens on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from django.db import connection

from benchmarks.seats import Seat, Table
from benchmarks.versions import ROOT, Version
from destino.server.errors import CannotRun


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def get(self, path: str, seat: Seat | None = None) -> bytes:
        """The body as a browser is sent it: compressed, where the server will."""
        headers = {"Accept-Encoding": "gzip", "Cookie": seat.cookies if seat else ""}
        request = Request(f"http://127.0.0.1:{self.port}{path}", headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return bytes(response.read())


@contextmanager
def destino(root: Path = ROOT, /, **environment: str) -> Iterator[Server]:
    with _running([sys.executable, "manage.py", "serve", "--port", "0"], environment, root) as process:
        port = int(_announced(process, r"http://127\.0\.0\.1:(\d+)"))
        yield Server(process.pid, port)


@contextmanager
def side_by_side(versions: Sequence[Version]) -> Iterator[dict[Version, Server]]:
    with ExitStack() as stack:
        yield {each: stack.enter_context(destino(each.root, **each.environment)) for each in versions}


@contextmanager
def baseline(tables: int, seats: int) -> Iterator[tuple[Server, list[Table]]]:
    """In a database of its own, on Destino's Postgres."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE baseline")
    database = {key: connection.settings_dict[key] for key in ("HOST", "PORT", "USER")}
    database["ENGINE"] = "django.db.backends.postgresql"  # not Destino's own
    with _redis() as redis:
        environment = {
            "DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings",
            "BASELINE_DATABASE": json.dumps(database | {"NAME": "baseline"}),
            "BASELINE_REDIS": redis,
        }
        command = [sys.executable, "-m", "benchmarks.baseline", str(tables), str(seats)]
        with _running(command, environment) as process:
            port, seated = json.loads(_announced(process, r"^(\[.+)"))
            yield Server(process.pid, port), [[Seat(**seat) for seat in table] for table in seated]


@contextmanager
def _redis() -> Iterator[str]:
    program = shutil.which("redis-server")
    if program is None:
        raise CannotRun("The baseline needs redis-server on PATH: Debian and conda-forge both have it.")
    with TemporaryDirectory() as folder:
        socket = f"{folder}/redis.sock"
        with _running([program, "--port", "0", "--unixsocket", socket, "--save", ""], {}) as process:
            _announced(process, "(?i)(ready to accept)")
            yield f"unix://{socket}"


@contextmanager
def _running(
    command: list[str], environment: dict[str, str], root: Path = ROOT
) -> Iterator[subprocess.Popen[str]]:
    variables = os.environ | environment
    with subprocess.Popen(command, cwd=root, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _announced(process: subprocess.Popen[str], pattern: str) -> str:
    for line in process.stdout or ():
        if found := re.search(pattern, line):
            return found[1]
    raise CannotRun(f"{process.args!r} did not start.")
