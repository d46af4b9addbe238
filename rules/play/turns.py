"""The ways that a game's turns can go. Each game declares one as its `turns`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.play.moves import Move
from rules.play.table import Actor
from rules.refusals import Words

NOT_THEIR_TURN = _("It is not the turn of %s.")
NO_ACTION_LEFT = _("%s has no Action left this round.")


class Turns(ABC):
    out_of_turn: Words  # said of a fighter whose move must wait; %s is their name

    @abstractmethod
    def queue(self, yet_to_act: Sequence[Actor]) -> Sequence[Actor]:
        """Those who must go one after another. With no queue, any of them may act."""

    @abstractmethod
    def called(self, awaited: Sequence[Actor]) -> Sequence[Actor]:
        """Whom the table names to its reader, of the fighters that it waits for."""

    @abstractmethod
    def is_held_by(self, move: Move | type[Move]) -> bool:
        """Whether its maker's turn stands still until this move is played out."""

    def is_elective(self, options: Mapping[str, Any], settings: Mapping[str, Any]) -> bool:
        """Whether, in a conflict with these settings, whoever has acted picks who goes next."""
        return False


@dataclass(frozen=True, kw_only=True)
class InOrder(Turns):
    """One fighter at a time, down the conflict's order."""

    out_of_turn: Words = NOT_THEIR_TURN

    def queue(self, yet_to_act: Sequence[Actor]) -> Sequence[Actor]:
        return yet_to_act

    def called(self, awaited: Sequence[Actor]) -> Sequence[Actor]:
        return awaited

    def is_held_by(self, move: Move | type[Move]) -> bool:
        return move.takes_turn


@dataclass(frozen=True, kw_only=True)
class Elective(InOrder):
    """Whoever has acted picks who goes next."""

    option: str = ""  # the campaign's option that this needs, if it can be switched off
    unless: str = ""  # the conflict's setting that gives it a fixed order instead

    def is_elective(self, options: Mapping[str, Any], settings: Mapping[str, Any]) -> bool:
        return bool(not self.option or options[self.option]) and not settings.get(self.unless)


@dataclass(frozen=True, kw_only=True)
class AnyOrder(Turns):
    """Each fighter acts once a round, whenever they like."""

    out_of_turn: Words = NO_ACTION_LEFT

    def queue(self, yet_to_act: Sequence[Actor]) -> Sequence[Actor]:
        return ()

    def called(self, awaited: Sequence[Actor]) -> Sequence[Actor]:
        """One for each player, and one for the GM: a player's own character before their NPCs."""
        first: dict[str, Actor] = {}
        for fighter in sorted(awaited, key=lambda each: each.is_npc):
            if fighter.sight:
                first.setdefault(fighter.player, fighter)
        return list(first.values())

    def is_held_by(self, move: Move | type[Move]) -> bool:
        return False
