"""A campaign's export and import."""

import gc
import time
from statistics import median
from tempfile import TemporaryFile

from accounts.actions import add_user
from benchmarks import report, years
from destino.archive.exporting import export_campaign
from destino.archive.importing import Import

EVENTS = 10_000
RUNS = 3


def run() -> None:
    saga, heir = years.saga(EVENTS), add_user("heir")
    saga.gm.campaign.refresh_from_db()
    gc.freeze()  # as the server does
    exports, imports = [], []
    for _ in range(RUNS):
        with TemporaryFile() as file:
            started = time.perf_counter()
            export_campaign(saga.gm, file)
            exported, size = time.perf_counter(), file.tell()
            file.seek(0)
            Import(heir, file).run()
            exports.append(exported - started)
            imports.append(time.perf_counter() - exported)
    row = [f"{EVENTS:,}", f"{size / 2**20:.1f} MB", *(f"{median(each):.1f} s" for each in (exports, imports))]
    report.table(f"Archives (median of {RUNS})", ["Events", "File", "Export", "Import"], [row])
