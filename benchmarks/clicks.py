"""From a click on a fate point to the last screen at its table: Destino, the baseline and the floor."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice

import uvloop

from benchmarks import crowd, floor, report, servers, tables
from destino.web.site import INBOX_SOCKET

RATE = 50  # clicks a second
ROUNDS, STEADY_SECONDS, RUSH_SECONDS = 3, 8, 3
CLICKERS = 4, 16  # at once, each waiting for its table's screens before the next click
SETTLE_SECONDS = 1.5

Click = Callable[[], Awaitable[float | None]]


@dataclass
class Subject:
    name: str
    clicks: Sequence[Click]  # one for each table
    times: list[float] = field(default_factory=list)
    missed: int = 0
    rates: dict[int, list[float]] = field(default_factory=dict)

    async def steady(self) -> None:
        started, clicks = time.perf_counter(), []
        for at, click in enumerate(islice(cycle(self.clicks), RATE * STEADY_SECONDS)):
            await asyncio.sleep(started + at / RATE - time.perf_counter())
            clicks.append(asyncio.ensure_future(click()))
        results = await asyncio.gather(*clicks)
        self.times += [each for each in results if each is not None]
        self.missed += results.count(None)

    async def rush(self, clickers: int) -> None:
        started, results = time.perf_counter(), []

        async def clicker(own: Sequence[Click]) -> None:
            for click in cycle(own):
                if time.perf_counter() > started + RUSH_SECONDS:
                    return
                results.append(await click())

        await asyncio.gather(*(clicker(self.clicks[at::clickers]) for at in range(clickers)))
        self.missed += results.count(None)
        shown = len(results) - results.count(None)
        self.rates.setdefault(clickers, []).append(shown / (time.perf_counter() - started))

    @property
    def figures(self) -> tuple[float, float, float]:
        most = max(sum(rates) / len(rates) for rates in self.rates.values())
        return report.percentile(self.times, 50), report.percentile(self.times, 99), most


async def _measure(subjects: Sequence[Subject]) -> None:
    """In turns, so that a machine whose speed drifts treats all alike."""
    for subject in subjects:
        for click in subject.clicks:
            await click()  # warms every cache and connection
    gc.freeze()  # or the client's own pauses would count against the server
    for _ in range(ROUNDS):
        for subject in subjects:
            await asyncio.sleep(SETTLE_SECONDS)
            await subject.steady()
            for clickers in CLICKERS:
                await subject.rush(clickers)


def run() -> None:
    ours = tables.many()
    with servers.destino() as destino, servers.baseline(tables.TABLES, tables.SEATS) as (stock, theirs):

        async def compare() -> list[Subject]:
            async with AsyncExitStack() as stack:
                at_destino = await stack.enter_async_context(crowd.seated(destino.port, ours))
                at_stock = await stack.enter_async_context(crowd.seated(stock.port, theirs))
                subjects = [
                    Subject("Destino", [party.click for party in at_destino]),
                    Subject("Baseline", [party.click for party in at_stock]),
                    Subject("Floor", await stack.enter_async_context(floor.clicks(max(CLICKERS)))),
                ]
                await _measure(subjects)
                for seat in (seat for table in ours for seat in table):
                    await crowd.listen(stack, destino.port, seat, INBOX_SOCKET)
                subjects.insert(1, Subject("Destino, with each page's inbox socket too", subjects[0].clicks))
                await _measure(subjects[1:2])
                return subjects

        _report(uvloop.run(compare()))


def _report(subjects: Sequence[Subject]) -> None:
    usual = next(each for each in subjects if each.name == "Baseline").figures
    rows = []
    for subject in subjects:
        p50, p99, most = subject.figures
        shown = [report.ms(p50), report.ms(p99), f"{most:.0f}"]
        ratios = [own / theirs for own, theirs in zip(subject.figures, usual, strict=True)]
        cells = [f"{text} ({ratio:.2f} ×)" for text, ratio in zip(shown, ratios, strict=True)]
        rows.append([subject.name, *cells, subject.missed])
    title = f"Click to last screen: {tables.TABLES} tables of {tables.SEATS} sockets, {RATE} clicks a second"
    report.table(title, ["", "p50", "p99", "Most writes a second", "Missed"], rows)
