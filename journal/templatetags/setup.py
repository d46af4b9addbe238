"""Lets a sheet show its phase trio, and other pages invite to the setup, without those apps knowing of it."""

from django import template

from campaigns.models import Member
from characters.models import Character
from journal.setup.trio import VisiblePhase, phases_of
from scenes.in_play import InPlay

register = template.Library()


@register.simple_tag
def phases_on_sheet(viewer: Member, character: Character) -> list[VisiblePhase]:
    if viewer.campaign.rules.game_creation is None or character.is_npc:
        return []
    return [each for each in phases_of(viewer, character) if each.phase.story or each.guests or each.is_asked]


@register.filter
def is_setting_up(viewer: Member) -> bool:
    """Until play begins, with a scene or a session."""
    if viewer.campaign.rules.game_creation is None or viewer.campaign.archived:
        return False
    in_play = InPlay.of(viewer.campaign)
    return not (in_play.scenes or in_play.session or in_play.is_between_scenes)
