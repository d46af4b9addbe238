"""What each kind of action costs, one at a time, at a table with five pages open."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from benchmarks import cpu, report
from benchmarks.evening.browser import Site
from benchmarks.evening.play import Action, Kind, Table
from benchmarks.seeds.setting import Setting
from benchmarks.servers import Server
from benchmarks.versions import Version

ROUNDS = 6  # at each table: more would pile up aspects as no scene does
DIALOG = "Opening a dialog"


@dataclass(frozen=True)
class Cost:
    used: cpu.Used
    fetches: int = 0


class Costs:
    def __init__(self, version: Version, server: Server) -> None:
        self.version, self.site = version, Site.of(server.port, version.root)
        self.meter = cpu.Meter(server.pid, version.database)
        self.of: dict[str, list[Cost]] = defaultdict(list)
        self.times: list[float] = []

    @property
    def worker_per_action(self) -> float:
        """With its share of the dialogs."""
        return sum(cost.used.worker for costs in self.of.values() for cost in costs) / len(self.times)

    async def play(self, table: Table, actions: Iterable[Action]) -> None:
        await self.meter.read()
        for action in actions:
            if action.dialog:
                await table.open_dialog(action)
                self.of[DIALOG].append(Cost(await self.meter.read()))
            fetches = table.fetches
            self.times.append(await table.do(action))
            self.of[action.kind].append(Cost(await self.meter.read(), table.fetches - fetches))


async def measure(served: Mapping[Version, Server], tables: int) -> list[Costs]:
    """In turns, so that a machine whose speed drifts treats all versions alike."""
    settings = {each: each.seed("evenings", 1 + tables) for each in served}
    warming, measured = ([Costs(*each) for each in served.items()] for _ in range(2))
    for at in range(1 + tables):
        subjects, rounds = (measured, ROUNDS) if at else (warming, 1)
        async with asyncio.TaskGroup() as tasks:
            seated = {
                each: Table(each.site, Setting(**settings[each.version][at]), at, tasks) for each in subjects
            }
            for table in seated.values():
                await table.open()
            for _ in range(rounds):
                for costs, table in seated.items():
                    await costs.play(table, table.round())
            for table in seated.values():
                table.close()
    return measured


def show(measured: Sequence[Costs]) -> None:
    heads = report.versions([each.version.name for each in measured])
    rows = [
        [f"p{share}", *report.compared([report.percentile(each.times, share) for each in measured])]
        for share in (50, 99)
    ]
    title = f"Action to last screen: one table of five pages, {len(measured[0].times)} actions"
    report.table(title, ["", *heads], rows)
    rows = []
    for kind in *Kind, DIALOG:
        samples = [each.of[kind] for each in measured]
        if all(samples):  # the dice may give no hit
            worker = [fmean(cost.used.worker for cost in each) for each in samples]
            postgres = [report.ms(fmean(cost.used.postgres for cost in each)) for each in samples]
            fetches = [f"{fmean(cost.fetches for cost in each):.1f}" for each in samples]
            counts = [str(len(each)) for each in samples]
            rows.append([kind, *report.compared(worker), *map(" / ".join, (postgres, fetches, counts))])
    rows.append(
        ["An action of the mix", *report.compared([each.worker_per_action for each in measured]), "", "", ""]
    )
    heads = ["", *heads, "Postgres's CPU", "Fetches", "Times done"]
    report.table("The worker's CPU for each action, with five pages open (mean)", heads, rows)
