"""A campaign's export and import."""

import time
from tempfile import TemporaryFile

from accounts.actions import add_user
from benchmarks import report, years
from destino.archive.exporting import export_campaign
from destino.archive.importing import Import

EVENTS = 10_000


def run() -> None:
    saga, heir = years.saga(EVENTS), add_user("heir")
    saga.gm.campaign.refresh_from_db()
    with TemporaryFile() as file:
        started = time.perf_counter()
        export_campaign(saga.gm, file)
        exported, size = time.perf_counter(), file.tell()
        file.seek(0)
        Import(heir, file).run()
        times = exported - started, time.perf_counter() - exported
    row = [f"{EVENTS:,}", f"{size / 2**20:.1f} MB", *(f"{seconds:.1f} s" for seconds in times)]
    report.table("Archives", ["Events", "File", "Export", "Import"], [row])
