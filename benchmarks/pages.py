"""A crowded table's page, and how pages slow down as a campaign grows."""

import gzip
import re
from collections.abc import Mapping, Sequence
from functools import partial

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks import report, servers, tables, years
from benchmarks.seats import Seat
from benchmarks.seeds.setting import Setting
from benchmarks.versions import Version
from campaigns.models import Member

SIZES = 10_000, 100_000
OFF_STAGE = 20, 200
RUNS = 21


def run(versions: Sequence[Version]) -> None:
    with servers.side_by_side(versions) as served:
        _crowded(served)
        _off_stage(served)
        _growing(served[versions[0]])


def _crowded(served: Mapping[Version, servers.Server]) -> None:
    pages = []
    for version, server in served.items():
        path, cookies = version.seed("crowded", SIZES[0])
        pages.append([partial(server.get, path, Seat(each, "")) for each in cookies])
    rows = [
        [role, *report.compared(report.medians(calls, RUNS))]
        for role, *calls in zip(["GM", "Player"], *pages, strict=True)
    ]
    heads = ["", *report.versions([each.name for each in served])]
    report.table(f"The crowded table's page (median of {RUNS})", heads, rows)


def _off_stage(served: Mapping[Version, servers.Server]) -> None:
    rows = []
    for version, server in served.items():
        settings = [Setting(**version.seed("evenings", 1, npcs)[0]) for npcs in OFF_STAGE]
        few, many = report.medians(
            [partial(server.get, each.path, Seat(each.cookies[0], "")) for each in settings], RUNS
        )
        rows.append([version.name, report.ms(few), report.ms(many), f"{many / few:.2f} ×"])
    heads = ["", *(f"{npcs} NPCs in no scene" for npcs in OFF_STAGE), "Ratio"]
    report.table(f"The GM's page at an evening's table (median of {RUNS})", heads, rows)


def _growing(server: servers.Server) -> None:
    sagas = [years.saga(events) for events in SIZES]
    rows = [[each.get_role_display(), *_weigh(server, each)] for each in (sagas[0].gm, sagas[0].player)]
    title = f"The table's page: {years.PCS} PCs and {years.NPCS} NPCs in a conflict"
    report.table(title, ["", "Queries", "Page, compressed", "With all its assets"], rows)
    pages = [_pages(server, saga) for saga in sagas]
    rows = []
    for name in pages[0]:
        small, large = report.medians([each[name] for each in pages], RUNS)
        rows.append([name, report.ms(small), report.ms(large), f"{large / small:.2f} ×"])
    heads = [f"{events:,} events, {events // 10:,} posts" for events in SIZES]
    report.table(f"A growing campaign (median of {RUNS})", ["", *heads, "Ratio"], rows)


def _weigh(server: servers.Server, member: Member) -> list[str]:
    seat, path = tables.seat_of(member), member.campaign.get_absolute_url()
    with CaptureQueriesContext(connection) as queries:
        assert Client(headers={"Cookie": seat.cookies}).get(path).status_code == 200
    page = server.get(path, seat)
    assets = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode()))
    total = len(page) + sum(len(server.get(asset)) for asset in assets)
    return [str(len(queries)), f"{len(page) / 1000:.0f} KB", f"{total / 1000:.0f} KB"]


def _pages(server: servers.Server, saga: years.Saga) -> dict[str, partial[bytes]]:
    gm, player = tables.seat_of(saga.gm), tables.seat_of(saga.player)
    table, thread = saga.gm.campaign.get_absolute_url(), reverse("thread", args=[saga.scene.pk, "story"])
    search = reverse("search", args=[saga.gm.campaign_id])
    middle = saga.player.campaign.last_event // 2
    asked = {
        "Table, as GM": (table, gm),
        "Table, as a player": (table, player),
        "Thread, all of it unread": (thread, gm),
        "Thread, at its middle": (f"{thread}?at={middle}", player),
        "Search for a word in one post": (f"{search}?q={years.RARE_WORD}", player),
        "Search for a word in every post": (f"{search}?q=ledger", player),
    }
    return {name: partial(server.get, path, seat) for name, (path, seat) in asked.items()}
