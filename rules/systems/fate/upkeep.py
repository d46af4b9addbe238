"""What the end of a scene pays and clears, and what a new session gives back."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import AdjustGmPool, AdjustPool, Effect, Write
from rules.play.upkeep import clear_track
from rules.sheets import Track
from rules.systems.fate import mending
from rules.systems.fate.editions import edition
from rules.systems.fate.points import OWED, POINTS
from rules.systems.fate.stunts import LEAST_REFRESH


def points_at_start(left_over: int, refresh: int) -> int:
    return max(left_over, refresh, LEAST_REFRESH)


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    clears = edition(table.options).stress_clears
    if moment == clears or moment.outlasts(clears):
        condition = next(each for each in actor.sheet.sections if each.key == "condition")
        for track in condition.fields:
            if isinstance(track, Track):
                yield from clear_track(actor, track.key)
    # At a session's end too, for a table that plays without scenes.
    if moment in (Moment.SCENE, Moment.INTERVAL) and not actor.is_npc and (owed := actor.sheet[OWED]):
        paid: list[AdjustPool] = [
            AdjustPool(actor.key, OWED, -owed, "paid_out"),
            AdjustPool(actor.key, POINTS, owed, "hostile_invoke"),
        ]
        yield Chore(f"{actor.id}.{OWED}", actor.key, _points(actor, owed), paid)
    if moment == Moment.SESSION:
        yield from _refresh(actor)
    yield from mending.chores(moment, actor)


def carried_over(table: Table, scene: str) -> Iterator[Chore]:
    """What NPCs earned in earlier scenes joins the GM's pool for this one."""
    for npc in table.actors.values():
        if npc.is_npc and not npc.scene and (owed := npc.sheet[OWED]):
            moved: list[Effect] = [
                AdjustPool(npc.key, OWED, -owed, "paid_out"),
                AdjustGmPool(scene, owed, "carried_over"),
            ]
            yield Chore(f"{npc.id}.{OWED}", npc.key, _("The GM's fate points +%d") % owed, moved)


def _points(actor: Actor, more: int) -> str:
    label = _("Fate points")
    return f"{label} {actor.sheet[POINTS]} → {actor.sheet[POINTS] + more}"


def _refresh(actor: Actor) -> Iterator[Chore]:
    sheet = actor.sheet
    if not actor.is_npc and (more := points_at_start(sheet[POINTS], sheet["refresh"]) - sheet[POINTS]):
        yield Chore(
            f"{actor.id}.{POINTS}",
            actor.key,
            _points(actor, more),
            [AdjustPool(actor.key, POINTS, more, "refresh")],
        )
    for stunt in sheet["stunts"]:
        if stunt["used"]:
            ready = Write(actor.key, "stunts", {stunt["id"]: {"used": 0}})
            yield Chore(
                f"{actor.id}.stunts.{stunt['id']}",
                actor.key,
                _("“%s” is ready again") % stunt["name"],
                [ready],
            )
