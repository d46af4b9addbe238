"""What the list of campaigns shows of each one's game: only what any of its members may see."""

from dataclasses import dataclass, field
from itertools import chain

from django import template

from campaigns.models import Member
from characters.models import Character, Kind
from rules.vocabulary import fold
from scenes.models import Scene, SceneState

MAX_FACES = 6

register = template.Library()


@dataclass
class Glance:
    party: list[Character] = field(default_factory=list)
    scene: str = ""

    @property
    def faces(self) -> list[Character]:
        return sorted(self.party, key=lambda each: fold(each.name))[:MAX_FACES]

    @property
    def others(self) -> int:
        return len(self.party) - len(self.faces)


@register.simple_tag
def glances_at(*seats: list[Member]) -> dict[int, Glance]:
    """By campaign, in two queries however many they are."""
    glances = {member.campaign_id: Glance() for member in chain(*seats)}
    party = Character.objects.filter(kind=Kind.PC, hidden=False, retired=False, deleted=False)
    for character in party.filter(campaign__in=glances).defer("values", "custom_fields"):
        glances[character.campaign_id].party.append(character)
    # The first open scene is where the party is.
    scenes = Scene.objects.filter(campaign__in=glances, state=SceneState.OPEN, gone=False).order_by("-pk")
    for campaign_id, name in scenes.values_list("campaign", "name"):
        glances[campaign_id].scene = name
    return glances
