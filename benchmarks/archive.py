"""scripts/test benchmarks/archive.py -qs

One turn of play is repeated until the log is long enough.
"""

import sys
import time
import tracemalloc
from copy import deepcopy
from io import BytesIO
from itertools import count
from tempfile import TemporaryFile

import pytest
from django.db import connection

from characters.actions import adjust_pool
from destino.archive.exporting import export_campaign
from destino.archive.importing import Import
from journal.actions import say, write_post
from scenes.actions import make_move, roll
from tests.archive.files import entries, exported, packed, rows, with_rows
from tests.cast import gather
from tests.table.play import open_scene

PROSE = "The road is *white* with salt, and the toll captain does not look up from his ledger. " * 5


def one_turn(cast):
    """Ten events: two tests with their dice, a roll, two spends, two messages and a post."""
    owner, pc, scene = cast.owner.member, cast.pc.pk, open_scene(cast)
    start = cast.last_event
    for by in 1, -1:
        make_move(owner, pc, "test", {"skill": "pilot", "difficulty": 2})
        adjust_pool(owner, pc, "fate_points", by)
        say(owner, "Hold the tiller!", pc)
    roll(owner, "2d6")
    write_post(owner, scene.pk, PROSE, character=pc)
    return start


def lengthened(files, start, events):
    tables = {name: rows(files, name) for name in ("events", "rolls", "exchanges", "posts")}
    turn = deepcopy(tables) | {"events": tables["events"][start:]}
    for copy in count(1):
        if len(tables["events"]) >= events:
            break
        again, shift = deepcopy(turn), copy * len(turn["events"])
        keys = {
            row["key"]: f"{copy:010x}{at:02x}" for at, row in enumerate(again["exchanges"] + again["posts"])
        }
        for name, found in again.items():
            for row in found:
                row |= {
                    key: row[key] + shift for key in row.keys() & {"number", "group", "event", "last_event"}
                }
                for holder in row, row.get("public", {}):
                    holder |= {key: keys[value] for key, value in holder.items() if str(value) in keys}
            tables[name] += found
    tables["campaign"] = [rows(files, "campaign")[0] | {"last_event": len(tables["events"])}]
    for name, found in tables.items():
        files = with_rows(files, name, found)
    return packed(files)


def measure(name, work):
    """Twice, since tracing memory slows Python down."""
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    sys.stdout.write(f"\n{name}: {wall:.1f} s ({processor:.1f} s of Python's processor time), {peak:.1f} MB")
    return result


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("events", [10_000, 100_000])
def test_export_and_import(events):
    cast = gather()
    start = one_turn(cast)
    data = lengthened(entries(exported(cast.gm.member)), start, events)
    gm = measure(f"Import of {events} events", lambda: Import(cast.outsider.user, BytesIO(data)).run())
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as Postgres would have by itself

    def export():
        with TemporaryFile() as file:
            export_campaign(gm, file)
            return file.tell()

    size = measure(f"Export of {events} events", export)
    sys.stdout.write(f"\nThe archive: {size / 2**20:.1f} MB\n")
    assert gm.campaign.events.count() >= events
