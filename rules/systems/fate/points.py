"""Fate points. A player character has its own; NPCs spend the GM's, which each scene fills anew."""

from rules.fate_mechanics.paying import POINTS, as_logged, too_few_points
from rules.play import Actor, Aspect, Play, Table
from rules.play.effects import AdjustGmPool, AdjustPool, CancelDue

OWED, CONCEDED = "owed", "conceded"


def has_point(table: Table, actor: Actor) -> bool:
    """Outside any scene, nobody counts the GM's."""
    return bool(table.gm_pools.get(actor.scene, 1) if actor.is_npc else actor.sheet[POINTS])


def spend(play: Play, actor: Actor, reason: str, about: Aspect | None = None) -> None:
    if not has_point(play.table, actor):
        raise too_few_points(play.table, actor.key)
    earn(play, actor, -1, reason, about)


def earn(play: Play, actor: Actor, points: int, reason: str, about: Aspect | None = None) -> None:
    if not actor.is_npc:
        play.do(AdjustPool(actor.key, POINTS, points, reason, *_told(about, actor)))
    elif actor.scene:
        play.do(AdjustGmPool(actor.scene, points, reason))


def owe(play: Play, actor: Actor, points: int, reason: str, about: Aspect | None = None) -> None:
    """Points that cannot be spent in this scene."""
    if points := max(points, -actor.sheet[OWED]):
        play.do(AdjustPool(actor.key, OWED, points, reason, *_told(about, actor)))


def take_back_owed(play: Play, actor: Actor, about: Aspect | None) -> None:
    """From wherever the point has got to by now, unless it has been spent."""
    if not actor.is_npc:
        play.do(CancelDue(actor.key, OWED, POINTS, *_told(about, actor)))
    elif actor.sheet[OWED]:
        owe(play, actor, -1, "refund", about)
    elif has_point(play.table, actor):
        earn(play, actor, -1, "refund", about)


def _told(about: Aspect | None, actor: Actor) -> tuple[str, str]:
    logged = as_logged(about, actor.key)
    return logged.text, "" if logged.placed else logged.term
