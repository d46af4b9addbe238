"""What FateBR refreshes, clears and lets expire."""

from collections.abc import Iterator

from rules.fate_mechanics.paying import POINTS
from rules.fate_mechanics.recovery import clear_stress, consequence_chore, refresh_points
from rules.fate_mechanics.uses import recharge
from rules.play import Actor, Chore, Moment, Table
from rules.play.upkeep import running_out
from rules.refreshes import Refresh
from rules.systems.fatebr.consequences import LASTS, level_of


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    if moment == Moment.SESSION:
        yield from _refresh(table, actor)
        return
    yield from clear_stress(
        actor, ["physical_stress", "mental_stress"], moment, table.options["stress_clears"]
    )
    yield from _age_consequences(moment, actor)


def refreshed(current: int, allowance: int, way: str) -> int:
    return Refresh(way, allowance).of(current)


def _refresh(table: Table, actor: Actor) -> Iterator[Chore]:
    if actor.is_pc:
        due = refreshed(actor.sheet[POINTS], table.options["fate_points"], table.options["refresh"])
        yield from refresh_points(actor, due)
    yield from recharge(actor, "extras", "used", "raised")


def _age_consequences(moment: Moment, actor: Actor) -> Iterator[Chore]:
    for slot, row in actor.sheet["consequences"].items():
        unit, _count = LASTS[level_of(slot, row)]
        if row["text"] and (change := running_out(moment, unit, row["left"], row["text"])):
            label, left = change
            yield consequence_chore(actor, slot, label, {"left": left} if left else None)
