"""What a game declares of its sessions, its aspects and its GM's pool, as plain values in its own words."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from rules.play.invokes import Invokes
from rules.play.table import Actor, Aspect
from rules.refusals import Words
from rules.sheets import Sheet


@dataclass(frozen=True, kw_only=True)
class SessionWords:
    """Each is a whole phrase, since other languages change the words around the name."""

    numbered: Words  # with %d for the number
    start: Words
    end: Words
    between: Words
    latecomer: Words = ""  # offers the start's refresh to one who missed it


SESSIONS = SessionWords(
    numbered=_("Session %d"),
    start=_("Start the session"),
    end=_("End the session"),
    between=_("Between sessions"),
    latecomer=_("Refresh a latecomer"),
)


@dataclass(frozen=True, kw_only=True)
class AspectRules:
    """For a game in which aspects are placed during play."""

    free_use: Words = ""  # labels the GM's choice of who has one, in a game that has them
    move: str = ""  # the one that an aspect's menu offers first
    invokes: Invokes | None = None  # for an overlay's rolls, in a game where an invoke has a price
    only_for: Collection[str] = ()  # the kinds of aspect that it can be made with, if not all

    def move_with(self, aspect: Aspect) -> str:
        return self.move if self.move and aspect.public and self.suits_move(aspect) else ""

    def suits_move(self, aspect: Aspect) -> bool:
        kind = aspect.details.get("kind")  # one on a sheet has none
        return not self.only_for or kind is None or kind in self.only_for


@dataclass(frozen=True, kw_only=True)
class GameCreation:
    """For a game whose group makes its issues, faces and places together, and can play the phase trio."""

    aspects: str  # the list on a sheet that takes each phase's aspect
    slots: Callable[[Sheet], int]  # how many rows that list has on a new character
    column: str = "text"

    def aspects_on(self, sheet: Sheet) -> dict[str, str]:
        """By the ids of their rows. An overlay may have hidden the list."""
        rows = sheet[self.aspects] if self.aspects in sheet.fields else []
        return {row["id"]: row[self.column] for row in rows}

    def has_room(self, sheet: Sheet) -> bool:
        return self.aspects in sheet.fields and len(sheet[self.aspects]) < self.slots(sheet)


@dataclass(frozen=True, kw_only=True)
class GmPool:
    """Points that the GM has for each scene."""

    label: Words
    per_character: int = 1

    def allowance(self, cast: Iterable[Actor]) -> int:
        """A hidden player character does not count, or the pool would give them away."""
        return self.points_for(sum(bool(each.common_sight) and each.is_pc for each in cast))

    def points_for(self, player_characters: int) -> int:
        return self.per_character * player_characters
