"""Who matters most just now. A GM may run thousands, so only the sheets of the first few are read."""

from campaigns.models import Member
from characters.models import Character
from scenes.in_play import InPlay


def standing(member: Member, character: Character) -> tuple[bool, ...]:
    """The lowest first: whose turn it is, player characters, those in a scene, and the member's own."""
    in_play = InPlay.of(member.campaign)
    fight = in_play.table(member).fights.get(character.key)
    return (
        not (fight and fight.turn == character.key),
        character.is_npc,
        not in_play.scene_of(character),
        character.has_player and not character.is_played_by(member),
        character.is_second_for(member),
    )
