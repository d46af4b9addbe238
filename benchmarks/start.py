"""From `destino serve` to its first page, in a data folder of its own, so that Postgres starts too."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from django.urls import reverse

from benchmarks import report, servers

RUNS = 5


def run() -> None:
    with TemporaryDirectory(prefix="destino-", dir="/tmp") as folder:
        Path(folder).chmod(0o755)  # for the user that runs Postgres in root's place
        first, *warm = [_start(f"{folder}/data") for _ in range(1 + RUNS)]
    rows = [
        ["The first time", f"{first:.1f} s"],
        [f"Later (median of {RUNS})", f"{statistics.median(warm):.1f} s"],
    ]
    report.table("Start to first page", ["", "Time"], rows)


def _start(data: str) -> float:
    started = time.perf_counter()
    with servers.destino(DESTINO_DATA=data) as server:
        server.get(reverse("sign-in"))
        return time.perf_counter() - started
