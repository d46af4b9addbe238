"""What an event adds to its session's chronicle."""

from dataclasses import dataclass
from typing import Self

from campaigns.log import Entry


@dataclass(frozen=True)
class Beat:
    number: int
    kind: str  # a plain word, for programs and styles
    title: str
    text: str = ""
    secret: bool = False
    url: str = ""
    icon: str = "timer"  # one of Lucide's

    @classmethod
    def of(cls, entry: Entry, kind: str, title: str, text: str = "", *, icon: str, url: str = "") -> Self:
        return cls(entry.event.number, kind, title, text, bool(entry.data.get("secret")), url, icon)
