"""What is played in no scene has the session's end for its scene's end."""

from dataclasses import replace

from campaigns import events as campaign_events
from characters import events as character_events
from rules.play import Chore, Moment, Table
from rules.play.upkeep import aspect_chores
from scenes import events
from scenes.in_play import InPlay
from scenes.models import Place


def sceneless_chores(in_play: InPlay, table: Table) -> list[Chore]:
    actors = played = [table[key] for key in in_play.active if not table[key].scene]
    aspects = [each for each in table.placed if each.on or not in_play.scenes]
    if (changed := _changed_outside_scenes(in_play)) is not None:
        played = [each for each in actors if each.key in changed]
        aspects = [each for each in aspects if each.ref in changed]
    found = [chore for actor in played for chore in in_play.campaign.rules.chores(table, Moment.SCENE, actor)]
    return [*found, *aspect_chores(replace(table, placed=aspects), Moment.SCENE, "", actors)]


def _changed_outside_scenes(in_play: InPlay) -> set[str] | None:
    """Characters marked and aspects placed that no scene's end has dealt with. None if there was no scene."""
    standing = in_play.campaign.events.filter(undone=False, undoing=False).order_by("number")
    last = standing.filter(kind=campaign_events.SESSION_ENDED.key).last()
    session = standing.filter(number__gt=last.number).exclude(group=last.group) if last else standing
    endings = list(session.filter(kind=events.SCENE_ENDED.key))
    if not (endings or in_play.scenes):
        return None
    places = Place.objects.filter(
        campaign=in_play.campaign, gone=False, scene__key__in=[each.subject for each in endings]
    )
    present = set(places.values_list("scene__key", "character__key"))
    gms_own = {key for key, each in in_play.active.items() if each.is_npc and not each.has_player}
    whose = {each.key: each.character.key for each in in_play.aspects if each.character}

    def is_dealt_with(key: str, group: int) -> bool:
        who = whose.get(key, key)
        # Everyone else is in a scene without being put there.
        return any(
            each.group >= group and (who not in gms_own or (each.subject, who) in present) for each in endings
        )

    changes = session.filter(kind__in=[character_events.MARKED.key, events.ASPECT_PLACED.key])
    return {key for key, group in changes.values_list("subject", "group") if not is_dealt_with(key, group)}
