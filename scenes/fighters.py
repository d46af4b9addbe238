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

    @property
    def view(self) -> tuple[object, ...]:
        """All that its place in the order shows."""
        who = self.character.pk, self.character.name, self.character.token_view
        return who, self.position, self.has_turn, self.acted, self.out, self.is_down


def fighters(member: Member, conflict: Conflict) -> list[Fighter]:
    in_play = InPlay.of(member.campaign)
    order = in_play.turn_order(conflict, member)
    return [
        Fighter(
            in_play.active[each.key],
            conflict.order.index(each.key),
            order.is_due(each.key),
            each is order.picker,
            order.has_acted(each.key),
            order.out.get(each.key, ""),
        )
        for each in order.fighters
        if each.sight
    ]
