"""Budgets come back each round and stress between scenes. Consequences never go by themselves."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import AdjustPool, Write
from rules.play.upkeep import clear_track
from rules.sheets import Reserve
from rules.systems.squad.traits import track_of, trackers


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    sheet, who, clears = actor.sheet, actor.key, table.options["stress_clears"]
    if moment == Moment.ROUND or moment.outlasts(Moment.ROUND):
        for key, pool in sheet.fields.items():
            if isinstance(pool, Reserve) and (spent := pool.ceiling - sheet[key]):
                refill = AdjustPool(who, key, spent, "refill")
                yield Chore(f"{actor.id}.{key}", who, f"{pool.label} → {pool.ceiling}", [refill])
    if moment == clears or (moment, clears) == (Moment.SCENE, Moment.CONFLICT):
        for harm in trackers(table.options):
            yield from clear_track(actor, track_of(harm))
    if moment == Moment.INTERVAL:
        for slot, row in sheet["consequences"].items():
            if row["text"]:
                label, removal = _("Remove “%s”") % row["text"], Write(who, "consequences", {slot: None})
                yield Chore(f"{actor.id}.consequences.{slot}", who, label, [removal], ticked=False)
