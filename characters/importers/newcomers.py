"""What a reader makes of a file, whatever its format, before any campaign is considered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.games import has_own_game
from campaigns.models import Campaign
from rules.defined import DefinedGame
from rules.definitions.parts import in_language
from rules.sheets import Field, Sight


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One thing that a file says of a character. Its value is unchecked, and may be any JSON."""

    label: str
    kind: str  # of field; the value should have that kind's shape
    value: Any
    sight: Sight = Sight.SHEET
    key: str = ""  # the field that it is meant for
    other_keys: Sequence[str] = ()  # those that would do on a sheet without that one
    is_extra: bool = False  # meant to be a field of its own
    or_extra: bool = False  # better that than words in the notes
    size: int | None = None  # of that field, or of a track whose length the file is sure of
    box_labels: Sequence[str] = ()
    in_dots: bool = False  # ratings that count dice, and are no ranks on a ladder
    heading: str = ""  # of the part of the sheet that it is in
    ticked: Sequence[str] = ()  # the names that its words list, each of which was ticked
    is_aside: bool = False  # it is about the thing that its label names, and is not that thing's value
    readings: Sequence["Entry"] = ()  # what it would be on a sheet with something of that name
    repeats: Sequence[str] = ()  # it says nothing new if the entry before it finds one of these names
    source: "Entry | None" = None  # how the file had it, if it has been reshaped for a field of its name
    origin: Field | None = None  # the field that it was in, which has the words for its keys


@dataclass(frozen=True, kw_only=True)
class Newcomer:
    name: str
    entries: Sequence[Entry]
    system: str = ""  # the key of the game that it was made for
    game: str = ""  # and its name, if it is a GM's own
    is_foreign: bool = False  # from another tool, whose labels are all there is to go by
    is_npc: bool = False
    hidden: bool = False
    colour: str = ""
    portrait: bytes = b""
    remarks: Sequence[str] = ()


def name_of_game(campaign: Campaign) -> str:
    """Many games of their own began as one starter. The name is the same for every reader."""
    rules = campaign.rules
    if has_own_game(campaign) and isinstance(rules, DefinedGame):
        return in_language(rules.game.name, "en")
    return ""
