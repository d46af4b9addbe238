"""A conflict's turn order as one member sees it: a hidden fighter is not in it, nor counted."""

from dataclasses import dataclass

from campaigns.models import Member
from characters.models import Character
from scenes.in_play import InPlay
from scenes.models import Conflict


@dataclass(frozen=True)
class Fighter:
    character: Character
    position: int  # for a GM, who sees the whole order
    has_turn: bool
    picks_next: bool
    acted: bool
    out: str

    @property
    def is_down(self) -> bool:
        """Then only a change to the sheet brings them back."""
        return bool(self.character.sheet.out_as)


def fighters(member: Member, conflict: Conflict) -> list[Fighter]:
    in_play = InPlay.of(member.campaign)
    due = [] if conflict.ended else in_play.due(conflict)
    picker = None if conflict.ended else in_play.picker(conflict)
    out = in_play.out(conflict)
    return [
        Fighter(
            character,
            position,
            character in due,
            character == picker,
            conflict.acted.get(key) == conflict.round,
            out.get(key, ""),
        )
        for position, key in enumerate(conflict.order)
        if (character := in_play.active.get(key)) and character.sight(member)
    ]
