"""A character's moves as buttons: see scenes/menu.html."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from campaigns.models import Member
from rules.play import Actor, Move, Table
from rules.refusals import Words
from scenes.actions.exchanges import why_wait


@dataclass(frozen=True)
class MoveButton:
    label: Words
    group: Words
    url: str
    asks: bool  # it opens a dialog, rather than making the move
    why_wait: str


@dataclass(frozen=True)
class MoveButtons:
    all: list[MoveButton]

    @property
    def by_group(self) -> dict[str, list[MoveButton]]:
        """An overlay's rolls come last, but go under the game's own headings."""
        groups: dict[str, list[MoveButton]] = {}
        for each in self.all:
            groups.setdefault(str(each.group), []).append(each)
        return groups

    @property
    def why_wait(self) -> str:
        """Said once, since all that must wait do so for the same reason."""
        return next((each.why_wait for each in self.all if each.why_wait), "")


def move_buttons(member: Member, table: Table, actor: Actor, moves: Iterable[type[Move]]) -> MoveButtons:
    def button(move: type[Move]) -> MoveButton:
        url, asks = reverse("move", args=[actor.id, move.key]), move.asks(table, actor)
        return MoveButton(move.label, move.group, url, asks, why_wait(member, actor, move))

    return MoveButtons([button(move) for move in moves])
