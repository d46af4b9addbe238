"""What the rules may ask of counters, which belong to a later app. That app says here who answers."""

from collections.abc import Mapping
from typing import Protocol

from campaigns.models import Member
from rules.play.effects import TurnClock


class Clocks(Protocol):
    def names(self, member: Member) -> Mapping[str, str]:
        """By key, of those in play that this member may know of."""

    def turn(self, member: Member, effect: TurnClock, character_id: int | None) -> None:
        """For a move of this character's. For use inside an action."""


_KEPT: list[Clocks] = []


def provide(clocks: Clocks) -> None:
    _KEPT[:] = [clocks]


def provided() -> Clocks:
    return _KEPT[0]
