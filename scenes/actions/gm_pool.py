"""The points that the GM has for a scene, in the games that count them."""

from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.revisions import revise
from campaigns.writing import action
from rules.refusals import Refused
from rules.sheets import Pool
from scenes import access, events
from scenes.in_play import InPlay
from scenes.models import Scene


def _as_pool(member: Member) -> Pool:
    declared = member.campaign.rules.gm_pool
    assert declared, "a scene has a pool only in a game that declares one"
    return Pool("gm_pool", declared.label)


@action
def adjust_gm_pool(member: Member, scene_id: int, by: int) -> int:
    scene = access.open_scene(member, scene_id)
    current = InPlay.of(require_gm(member).campaign).gm_pools.get(scene.key)
    if current is None:
        raise Refused(_("In this game the GM has no pool."), code="no_gm_pool")
    _as_pool(member).adjusted(current, by)
    return move_gm_pool(member, scene, by)


def move_gm_pool(member: Member, scene: Scene, by: int, reason: str = "") -> int:
    """For use inside an action. A scene that is over has no pool to give to."""
    in_play = InPlay.of(member.campaign)
    if scene.key not in in_play.gm_pools or not by:
        return in_play.gm_pools.get(scene.key, 0)
    current = _as_pool(member).moved(in_play.gm_pools[scene.key], by)
    told = {"by": by, "current": current, "reason": reason}
    revise(
        member, scene, events.GM_POOL_ADJUSTED, told, gm_points=current - (in_play.gm_allowance(scene) or 0)
    )
    return current
