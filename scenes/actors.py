"""Characters as the rules take them."""

from functools import partial

from campaigns.models import Campaign, Member, Role
from characters.models import Character
from rules.play import Actor


def onlooker(campaign: Campaign) -> Member:
    """Sees what every player does, and no more. Never saved."""
    return Member(campaign=campaign, role=Role.SPECTATOR)


def as_actor(character: Character, reader: Member, anyone: Member, scene: str = "") -> Actor:
    players = character.players
    is_owned = bool(players) and players[0].pk == character.owner_id
    return Actor(
        key=character.key,
        id=character.pk,
        name=character.name,
        read_sheet=partial(getattr, character, "sheet"),
        sight=character.sight(reader),
        common_sight=character.sight(anyone),
        is_npc=character.is_npc,
        player=players[0].key if is_owned else character.key if players else "",
        runners=tuple(each.key for each in players),
        in_play=not (character.deleted or character.retired),
        scene=scene,
    )
