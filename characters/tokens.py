"""What stands for a character on a page: the portrait, or else initials on the character's colour."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from django.db import models
from django.utils.translation import pgettext_lazy


class Token(NamedTuple):
    """All that `characters/token.html` shows. It takes one of these as readily as a character."""

    pk: int
    initials: str
    tint: str
    kind: str
    hidden: bool
    portrait_id: int | None


class Colour(models.TextChoices):
    """In the order that they are dealt. Each has a `.tint-…` class in `tokens.css`."""

    RUST = "rust", pgettext_lazy("colour", "Rust")
    BLUE = "blue", pgettext_lazy("colour", "Blue")
    GREEN = "green", pgettext_lazy("colour", "Green")
    PLUM = "plum", pgettext_lazy("colour", "Plum")
    OCHRE = "ochre", pgettext_lazy("colour", "Ochre")
    TEAL = "teal", pgettext_lazy("colour", "Teal")
    RED = "red", pgettext_lazy("colour", "Red")
    NAVY = "navy", pgettext_lazy("colour", "Navy")
    OLIVE = "olive", pgettext_lazy("colour", "Olive")
    BROWN = "brown", pgettext_lazy("colour", "Brown")
    SLATE = "slate", pgettext_lazy("colour", "Slate")


def free_colours(taken: Iterable[str]) -> Iterator[str]:
    """Colours for new player characters, each the least used so far. Slate is left to NPCs."""
    uses = Counter(taken)
    bright = [each for each in Colour.values if each != Colour.SLATE]
    while True:
        colour = min(bright, key=uses.__getitem__)
        uses[colour] += 1
        yield colour


_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_VARIANT = "[\ufe0f\U0001f3fb-\U0001f3ff]?"
_EMOJI = re.compile(f"{_FLAG}|.{_VARIANT}(?:\u200d.{_VARIANT}){{0,3}}")
_WORD = re.compile(r"[^\W_]+")
_LIKE_DIGITS = "IOQSZ\u041e\u0417\u0427"  # the last three are Cyrillic


@lru_cache(maxsize=4096)
def initials(name: str, *, among_numbered: bool = False) -> str:
    """Iara is Ia, Marina Sardinha MS and Deckhand 2 D2. A name that starts with an emoji is that emoji.

    Among numbered copies, Drowned sailor is Ds, since DS would pass for D5.
    """
    name = unicodedata.normalize("NFC", name).strip()
    words = [letters for each in name.split() if (letters := "".join(_WORD.findall(each)))]
    if not words or unicodedata.category(name[0]) == "So":
        emoji = _EMOJI.match(name)
        return emoji[0] if emoji else "?"
    first, last = words[0], words[-1]
    capital = first[0].upper()[0]
    if len(words) == 1:
        return capital + first[1:2]
    if last.isdecimal():
        return capital + last[-2:]
    second = last[0].upper()[0]
    return capital + (second.lower() if among_numbered and second in _LIKE_DIGITS else second)
