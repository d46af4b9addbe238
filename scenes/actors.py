"""Characters as the rules take them."""

from functools import partial

from campaigns.models import Campaign, Member, Role
from characters.models import Character
from rules.play import Actor


def onlooker(campaign: Campaign) -> Member:
    """Sees what every player does, and no more. Never saved."""
    return Member(campaign=campaign, role=Role.SPECTATOR)


def as_actor(character: Character, reader: Member, anyone: Member, scene: str = "") -> Actor:
    runners = tuple(each.key for each in character.players)
    return Actor(
        key=character.key,
        id=character.pk,
        name=character.name,
        read_sheet=partial(getattr, character, "sheet"),
        sight=character.sight(reader),
        common_sight=character.sight(anyone),
        is_npc=character.is_npc,
        player="-".join(runners),
        runners=runners,
        in_play=not (character.deleted or character.retired),
        scene=scene,
    )
