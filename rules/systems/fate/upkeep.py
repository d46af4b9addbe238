"""What the end of a conflict or scene pays and clears, and what a new session gives back."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.fate_mechanics.conflicts import is_out
from rules.fate_mechanics.paying import POINTS
from rules.fate_mechanics.recovery import clear_stress, refresh_points
from rules.fate_mechanics.uses import recharge
from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import PAYOUT, AdjustGmPool, AdjustPool, Effect
from rules.sheets import Track
from rules.systems.fate import full_defence, mending
from rules.systems.fate.editions import edition
from rules.systems.fate.points import CONCEDED, OWED
from rules.systems.fate.stunts import LEAST_REFRESH


def points_at_start(left_over: int, refresh: int) -> int:
    return max(left_over, refresh, LEAST_REFRESH)


def chores(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    condition = next(each for each in actor.sheet.sections if each.key == "condition")
    # An overlay's tracks follow its own resets, in whichever section they stand.
    tracks = [each.key for each in condition.fields if isinstance(each, Track) and not each.captioned]
    yield from clear_stress(actor, tracks, moment, edition(table.options).stress_clears)
    if not actor.is_npc:
        yield from _dues(table, moment, actor)
    if moment == Moment.SESSION:
        yield from _refresh(actor)
    yield from mending.chores(moment, actor)
    yield from full_defence.chores(table, moment, actor)


def scene_chores(table: Table, moment: Moment, scene: str) -> Iterator[Chore]:
    if moment == Moment.OPENING:
        yield from carried_over(table, scene)
    elif moment in (Moment.CONFLICT, Moment.SCENE):
        # Whoever concedes may well have gone to another scene before the conflict ends.
        for actor in table.near(None):
            if actor.scene != scene and not is_out(table, actor.key):
                yield from _pay_out(table, actor, CONCEDED, "conceded")


def _dues(table: Table, moment: Moment, actor: Actor) -> Iterator[Chore]:
    """At a session's end too, for a table that plays without scenes."""
    fight = table.fights.get(actor.key)
    if moment in (Moment.CONFLICT, Moment.SCENE) or (moment == Moment.INTERVAL and not fight):
        for chore in _pay_out(table, actor, CONCEDED, "conceded"):
            if fight and actor.key in fight.standing:
                label = _("Brought back into the conflict: no points for conceding")
                yield replace(
                    chore,
                    label=label,
                    effects=[AdjustPool(actor.key, CONCEDED, -actor.sheet[CONCEDED], "vetoed")],
                )
            else:
                yield chore
    hostile = _pay_out(table, actor, OWED, PAYOUT)
    if moment in (Moment.SCENE, Moment.INTERVAL):
        yield from hostile
    elif moment == Moment.CONFLICT and edition(table.options).pays_after_conflict:
        # These games name both the scene's end and the conflict's, so the GM may choose the earlier.
        yield from (replace(chore, ticked=False) for chore in hostile)


def _pay_out(table: Table, actor: Actor, pool: str, reason: str) -> Iterator[Chore]:
    if pool in actor.sheet.fields and (due := actor.sheet[pool]):
        paid = [AdjustPool(actor.key, pool, -due, "paid_out"), AdjustPool(actor.key, POINTS, due, reason)]
        label = _("Fate points")
        yield Chore(f"{actor.id}.{pool}", actor.key, f"{label} +{due} · {table.term(reason)}", paid)


def carried_over(table: Table, scene: str) -> Iterator[Chore]:
    """What NPCs earned in earlier scenes joins the GM's pool for this one."""
    for npc in table.actors.values():
        if npc.is_npc and not npc.scene and (owed := npc.sheet[OWED]):
            moved: list[Effect] = [
                AdjustPool(npc.key, OWED, -owed, "paid_out"),
                AdjustGmPool(scene, owed, "carried_over"),
            ]
            yield Chore(f"{npc.id}.{OWED}", npc.key, _("The GM's fate points +%d") % owed, moved)


def _refresh(actor: Actor) -> Iterator[Chore]:
    if actor.is_pc:
        yield from refresh_points(actor, points_at_start(actor.sheet[POINTS], actor.sheet["refresh"]))
    yield from recharge(actor, "stunts", "used")
