"""How many tables one worker carries. Each trial halves the range in which the number lies."""

import asyncio
import gc
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import chain, count
from random import Random

from benchmarks import crowd, report
from benchmarks.evening.costs import Costs
from benchmarks.evening.play import Action, Table
from benchmarks.seats import Seat
from benchmarks.seeds.setting import Setting
from destino.web.site import INBOX_SOCKET

PACE = 2  # seconds between one table's actions, on average
LIMIT = 0.25  # seconds, for p99
TRIAL_SECONDS, SETTLE_SECONDS = 15, 1.5


@dataclass
class Trial:
    tables: int
    planned: int  # actions
    times: list[float] = field(default_factory=list)
    late: int = 0

    @property
    def failed(self) -> bool:
        return self.late > self.planned / 100


class Search:
    def __init__(self, costs: Costs, tasks: asyncio.TaskGroup, stack: AsyncExitStack) -> None:
        self.version, self.site = costs.version, costs.site
        self.tasks, self.stack = tasks, stack
        self.carried = 0
        self.too_many = math.floor(PACE / costs.worker_per_action) + 1  # they would need more than a core
        self.trials: list[Trial] = []
        self.tables: dict[Table, Iterator[Action]] = {}

    @property
    def is_over(self) -> bool:
        """The number is known to within a tenth, which is all that such short trials can tell."""
        return self.too_many - self.carried <= max(1, self.carried / 10)

    async def narrow(self) -> None:
        tables = (self.carried + self.too_many) // 2
        await self._seat(tables)
        self.trials.append(trial := await self._try(tables))
        if trial.failed:
            self.too_many = tables
        else:
            self.carried = tables

    async def _seat(self, tables: int) -> None:
        if tables <= len(self.tables):
            return
        for made in await asyncio.to_thread(self.version.seed, "evenings", tables - len(self.tables)):
            table = Table(self.site, Setting(**made), len(self.tables), self.tasks)
            self.tables[table] = _endless(table)
            self.stack.callback(table.close)
            await table.open()
            for page in table.pages:
                await crowd.listen(self.stack, self.site.port, Seat(page.cookies, ""), INBOX_SOCKET)
        gc.freeze()  # or the client's own pauses would count against the server

    async def _try(self, tables: int) -> Trial:
        """Each table acts at moments drawn at random, or as soon after as its last action has been shown."""
        random = Random(len(self.trials))
        trial = Trial(tables, round(tables * TRIAL_SECONDS / PACE))
        playing = list(self.tables)[:tables]
        moments: dict[Table, list[float]] = {table: [] for table in playing}
        for _ in range(trial.planned):
            moments[random.choice(playing)].append(random.uniform(0, TRIAL_SECONDS))
        await asyncio.sleep(SETTLE_SECONDS)
        started = time.perf_counter()

        async def play(table: Table) -> None:
            for moment in sorted(moments[table]):
                await asyncio.sleep(started + moment - time.perf_counter())
                if trial.failed:
                    return
                action = next(self.tables[table])
                await table.open_dialog(action)
                trial.times.append(taken := await table.do(action))
                trial.late += taken >= LIMIT

        await asyncio.gather(*map(play, playing))
        return trial


def _endless(table: Table) -> Iterator[Action]:
    return chain.from_iterable(table.round() for _ in count())


async def search(measured: Sequence[Costs]) -> list[Search]:
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
        searches = [Search(each, tasks, stack) for each in measured]
        while going_on := [each for each in searches if not each.is_over]:
            for each in going_on:
                await each.narrow()
    return searches


def show(searches: Sequence[Search]) -> None:
    rows = []
    for search in searches:
        for trial in sorted(search.trials, key=lambda each: each.tables):
            shown = [
                report.ms(report.percentile(trial.times, share)) for share in (50, 99) if not trial.failed
            ]
            rows.append(
                [search.version.name, trial.tables, len(trial.times), trial.late, *(shown or ["", ""])]
            )
    heads = ["", "Tables", "Actions", f"Of {LIMIT * 1000:.0f} ms or more", "p50", "p99"]
    report.table(f"Trials of {TRIAL_SECONDS} s, each given up once 1% of its actions are late", heads, rows)
    title = f"Tables that one worker carries with p99 under {LIMIT * 1000:.0f} ms, each acting every {PACE} s"
    heads = report.versions([each.version.name for each in searches])
    report.table(title, heads, [report.compared([each.carried for each in searches], str)])
