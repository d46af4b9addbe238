"""How search slows down as more pages match."""

from functools import partial

from django.urls import reverse

from benchmarks import report, servers, tables
from benchmarks.years import PROSE
from campaigns.models import Member
from journal.models import Audience, Page

SIZES = 30, 300
RUNS = 21


def run() -> None:
    journals = [_journal(pages) for pages in SIZES]
    tables.analyse()
    rows = []
    with servers.destino() as server:
        for members in zip(*journals, strict=True):
            calls = [
                partial(
                    server.get, f"{reverse('search', args=[each.campaign_id])}?q=ledger", tables.seat_of(each)
                )
                for each in members
            ]
            few, many = report.medians(calls, RUNS)
            rows.append(
                [members[0].get_role_display(), report.ms(few), report.ms(many), f"{many / few:.2f} ×"]
            )
    heads = [f"{pages} pages" for pages in SIZES]
    report.table(f"Search for a word in every page (median of {RUNS})", ["", *heads, "Ratio"], rows)


def _journal(pages: int) -> list[Member]:
    gm, player = tables.gather(1)
    Page.objects.bulk_create(
        Page(
            campaign=gm.campaign,
            author=gm,
            audience=Audience.ALL,
            title=f"Ferry {at}",
            text=f"# Day {at}\n\n{PROSE}\n\n{PROSE}",
            gm_text=f"Toll {at}. {PROSE}",
        )
        for at in range(pages)
    )
    return [gm, player]
