"""In a crowd, NPCs whose names differ only by a number fold into one row."""

import re
from dataclasses import dataclass

from characters.visible import VisibleCharacter

MOST_UNFOLDED = 6  # NPCs in a scene
LEAST_ALIKE = 3
NUMBER = re.compile(r"(?<=\S) \d+$")


@dataclass(frozen=True)
class NpcGroup:
    name: str  # empty for one who stands alone
    members: list[VisibleCharacter]


def grouped(npcs: list[VisibleCharacter]) -> list[NpcGroup]:
    """By name and side, which everyone can see, and never by their sheets."""
    alike: dict[tuple[str, tuple[int, ...]], list[VisibleCharacter]] = {}
    for who in npcs:
        players = tuple(each.pk for each in who.character.players)
        alike.setdefault((NUMBER.sub("", who.character.name), players), []).append(who)
    groups = []
    for (name, _players), members in alike.items():
        folds = len(npcs) > MOST_UNFOLDED and len(members) >= LEAST_ALIKE
        groups += [NpcGroup(name, members)] if folds else [NpcGroup("", [who]) for who in members]
    return groups
