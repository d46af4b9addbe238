"""What FateBR refreshes, clears and lets expire."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import REFRESH, AdjustPool, Write
from rules.play.upkeep import clear_track, running_out
from rules.refreshes import Refresh
from rules.systems.fatebr.consequences import LASTS, level_of
from rules.systems.fatebr.points import POOL


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    if moment == Moment.SESSION:
        yield from _refresh(table, actor)
        return
    clears = table.options["stress_clears"]
    if clears != "manual" and (moment == clears or moment.outlasts(clears)):
        yield from clear_track(actor, "physical_stress")
        yield from clear_track(actor, "mental_stress")
    yield from _age_consequences(moment, actor)


def refreshed(current: int, allowance: int, way: str) -> int:
    return Refresh(way, allowance).of(current)


def _refresh(table: Table, actor: Actor) -> Iterator[Chore]:
    if not actor.is_npc:
        current = actor.sheet[POOL]
        due = refreshed(current, table.options["fate_points"], table.options["refresh"])
        if due != current:
            label = f"{_('Fate points')} {current} → {due}"
            yield Chore(
                f"{actor.id}.{POOL}",
                actor.key,
                label,
                [AdjustPool(actor.key, POOL, due - current, REFRESH)],
            )
    for extra in actor.sheet["extras"]:
        if extra["used"] or extra["raised"]:
            recharge = Write(actor.key, "extras", {extra["id"]: {"used": 0, "raised": 0}})
            label = _("“%s” is ready again") % extra["name"]
            yield Chore(f"{actor.id}.extras.{extra['id']}", actor.key, label, [recharge])


def _age_consequences(moment: Moment, actor: Actor) -> Iterator[Chore]:
    for slot, row in actor.sheet["consequences"].items():
        unit, _count = LASTS[level_of(slot, row)]
        if row["text"] and (change := running_out(moment, unit, row["left"], row["text"])):
            label, left = change
            effect = Write(actor.key, "consequences", {slot: {"left": left} if left else None})
            yield Chore(f"{actor.id}.consequences.{slot}", actor.key, label, [effect])
