"""Budgets come back each round and stress between scenes. Consequences never go by themselves."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.fate_mechanics.recovery import clear_stress, consequence_chore
from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import AdjustPool
from rules.sheets import Reserve
from rules.systems.squad.traits import track_of, trackers

BUDGETS = ("parries", "bonus_action")  # an overlay's pools come back by its own resets


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    sheet, who = actor.sheet, actor.key
    if moment == Moment.ROUND or moment.outlasts(Moment.ROUND):
        for key, pool in sheet.fields.items():
            if key in BUDGETS and isinstance(pool, Reserve) and (spent := pool.ceiling - sheet[key]):
                refill = AdjustPool(who, key, spent, "refill")
                yield Chore(f"{actor.id}.{key}", who, f"{pool.label} → {pool.ceiling}", [refill])
    tracks = map(track_of, trackers(table.options))
    yield from clear_stress(actor, tracks, moment, table.options["stress_clears"])
    if moment == Moment.INTERVAL:
        for slot, row in sheet["consequences"].items():
            if row["text"]:
                yield consequence_chore(actor, slot, _("Remove “%s”") % row["text"], None, ticked=False)
