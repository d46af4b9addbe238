"""A roll of a GM's own game beside those of built-in games, at tables that are otherwise alike."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import uvloop
from django.db import transaction

from benchmarks import report, tables
from benchmarks.evening.costs import DIALOG, Costs
from benchmarks.evening.play import Action, Kind, Table
from benchmarks.seeds import campaigns as seeds
from benchmarks.seeds.setting import PLAYERS, Setting
from benchmarks.servers import Server
from benchmarks.versions import Version
from campaigns.actions.game import add_definition
from rules.starters import STARTERS

WARMING, ROLLS = 4, 40


@dataclass(frozen=True)
class Game:
    system: str
    move: str
    form: Mapping[str, Any]
    sheet: dict[str, Any]

    def seed(self) -> Setting:
        with transaction.atomic():
            members = tables.gather(PLAYERS, self.system, self.sheet)
            if self.system in STARTERS:
                add_definition(members[0], STARTERS[self.system].text)
            return seeds.in_conflict(members, self.sheet, self.move, self.form)


GAMES = [
    Game("fate-core", "test", {"skill": "notice", "difficulty": 2}, seeds.PC),
    Game("roll-under", "test", {}, {}),
    Game("moves-2d6", "move", {"stat": "wisdom"}, {"stats": {"wisdom": 1}}),
    Game("percentile", "test", {"skill": "notice"}, {"luck": {"holds": 0}}),  # or a failure would wait
]


class RollingTable(Table):
    def __init__(self, game: Game, costs: Costs, setting: Setting, tasks: asyncio.TaskGroup) -> None:
        super().__init__(costs.site, setting, 0, tasks)
        self.game = game

    def roll(self) -> Action:
        player, hero = self.random.choice(self.heroes)
        path = f"/characters/{hero}/moves/{self.game.move}/"
        return Action(Kind.ROLL, player, path, {**self.game.form, "takes_turn": ""}, path)


async def measure(version: Version, server: Server, settings: list[Setting]) -> list[Costs]:
    """In turns, on one worker."""
    warming, measured = ([Costs(version, server) for _ in GAMES] for _ in range(2))
    async with asyncio.TaskGroup() as tasks:
        seated = [RollingTable(*each, tasks) for each in zip(GAMES, measured, settings, strict=True)]
        for table in seated:
            await table.open()
        for subjects in [warming] * WARMING + [measured] * ROLLS:
            for costs, table in zip(subjects, seated, strict=True):
                await costs.play(table, [table.roll()])
        for table in seated:
            table.close()
    return measured


def show(measured: list[Costs]) -> None:
    rolls = [fmean(cost.used.worker for cost in each.of[Kind.ROLL]) for each in measured]
    built_in = {
        game.system: roll for game, roll in zip(GAMES, rolls, strict=True) if game.system not in STARTERS
    }
    rows = [
        [
            f"`{game.system}`",
            report.ms(roll),
            *(f"{roll / other:.2f} ×" for other in built_in.values()),
            report.ms(fmean(cost.used.postgres for cost in costs.of[Kind.ROLL])),
            report.ms(fmean(cost.used.worker for cost in costs.of[DIALOG])),
            report.ms(report.percentile(costs.times, 50)),
        ]
        for game, roll, costs in zip(GAMES, rolls, measured, strict=True)
    ]
    heads = ["", "Worker's CPU", *(f"Against `{key}`" for key in built_in)]
    heads += ["Postgres's CPU", "Its dialog", "To last screen, p50"]
    report.table(f"One roll with five pages open, by game (mean of {ROLLS})", heads, rows)


def run(version: Version, server: Server) -> None:
    settings = [game.seed() for game in GAMES]
    tables.analyse()
    show(uvloop.run(measure(version, server, settings)))
