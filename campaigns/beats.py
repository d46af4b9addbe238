"""What an event adds to its session's chronicle."""

from dataclasses import dataclass
from typing import Self

from campaigns.log import Entry


@dataclass(frozen=True)
class Beat:
    number: int
    kind: str  # scene, fell, consequence, trigger, counter, advancement or retired
    title: str
    text: str = ""
    secret: bool = False
    url: str = ""

    @classmethod
    def of(cls, entry: Entry, kind: str, title: str, text: str = "", url: str = "") -> Self:
        return cls(entry.event.number, kind, title, text, bool(entry.data.get("secret")), url)
