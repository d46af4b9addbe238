"""Fate points. A player character has its own; NPCs spend the GM's, which each scene fills anew."""

from django.utils.translation import gettext as _

from rules.play import Actor, Aspect, Play, Table
from rules.play.effects import AdjustGmPool, AdjustPool, CancelDue
from rules.refusals import Refused

POINTS, OWED, CONCEDED = "fate_points", "owed", "conceded"


def has_point(table: Table, actor: Actor) -> bool:
    """Outside any scene, nobody counts the GM's."""
    return bool(table.gm_pools.get(actor.scene, 1) if actor.is_npc else actor.sheet[POINTS])


def spend(play: Play, actor: Actor, reason: str, about: Aspect | None = None) -> None:
    if not has_point(play.table, actor):
        raise Refused(
            _("%s has too few fate points for that.") % play.table.name(actor.key), code="pool_too_low"
        )
    earn(play, actor, -1, reason, about)


def earn(play: Play, actor: Actor, points: int, reason: str, about: Aspect | None = None) -> None:
    if not actor.is_npc:
        play.do(AdjustPool(actor.key, POINTS, points, reason, _words(actor, about)))
    elif actor.scene:
        play.do(AdjustGmPool(actor.scene, points, reason))


def owe(play: Play, actor: Actor, points: int, reason: str, about: Aspect | None = None) -> None:
    """Points that cannot be spent in this scene."""
    if points := max(points, -actor.sheet[OWED]):
        play.do(AdjustPool(actor.key, OWED, points, reason, _words(actor, about)))


def take_back_owed(play: Play, actor: Actor, about: Aspect | None) -> None:
    """From wherever the point has got to by now, unless it has been spent."""
    if not actor.is_npc:
        play.do(CancelDue(actor.key, OWED, POINTS, _words(actor, about)))
    elif actor.sheet[OWED]:
        owe(play, actor, -1, "refund", about)
    elif has_point(play.table, actor):
        earn(play, actor, -1, "refund", about)


def _words(actor: Actor, aspect: Aspect | None) -> str:
    """Whoever reads the actor's sheet will read these."""
    return aspect.text if aspect and (aspect.public or (aspect.on == actor.key and not aspect.placed)) else ""
