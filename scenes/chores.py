"""What the passing of time does to the table: the GM previews it, and may leave any of it undone."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.access import require_gm
from campaigns.models import Member
from rules.play import Chore, Moment
from rules.play.upkeep import aspect_chores
from scenes.in_play import InPlay
from scenes.models import Scene
from scenes.sceneless import sceneless_chores

Wanted = Callable[[Chore], bool]  # whether the GM has it ticked


def as_offered(chore: Chore) -> bool:
    return chore.ticked


@dataclass(frozen=True)
class Preview:
    """A chore as the GM reads it."""

    key: str
    who: str
    label: str
    ticked: bool


def chores(member: Member, moment: Moment, scene: Scene | None = None) -> list[Chore]:
    in_play = InPlay.of(require_gm(member).campaign)
    table = in_play.table(member)
    actors = [
        table[each.key] for each in (in_play.cast_when_open(scene) if scene else in_play.active.values())
    ]
    found = [chore for actor in actors for chore in member.campaign.rules.chores(table, moment, actor)]
    found += member.campaign.rules.scene_chores(table, moment, scene.key) if scene else []
    found += aspect_chores(table, moment, scene.key if scene else "", actors)
    if moment == Moment.INTERVAL:
        keys = {chore.key for chore in found}
        found += [chore for chore in sceneless_chores(in_play, table) if chore.key not in keys]
    return found


def preview(member: Member, moment: Moment, scene: Scene | None = None) -> list[Preview]:
    table = InPlay.of(member.campaign).table(member)
    return [
        Preview(each.key, each.who and table.name(each.who), each.label, each.ticked)
        for each in chores(member, moment, scene)
    ]
