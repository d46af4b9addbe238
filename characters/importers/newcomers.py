"""What a reader makes of a file, whatever its format, before any campaign is considered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.sheets import Field, Sight


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One thing that a file says of a character. Its value is unchecked, and may be any JSON."""

    label: str
    kind: str  # of field; the value should have that kind's shape
    value: Any
    sight: Sight = Sight.SHEET
    key: str = ""  # the field that it is meant for
    is_extra: bool = False  # meant to be a field of its own
    size: int | None = None  # of that field
    origin: Field | None = None  # the field that it was in, which has the words for its keys


@dataclass(frozen=True, kw_only=True)
class Newcomer:
    name: str
    entries: Sequence[Entry]
    system: str = ""  # the key of the game that it was made for
    is_npc: bool = False
    hidden: bool = False
    portrait: bytes = b""
