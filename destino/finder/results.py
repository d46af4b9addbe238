from dataclasses import dataclass
from typing import Literal

from django.utils.functional import SimpleLazyObject

from characters.models import Character
from rules.refusals import Words

Opens = Literal["page", "dialog", "nothing"]  # the last is a POST that acts at once


@dataclass(frozen=True)
class Result:
    """A row of the finder. Few of those that are made are shown, so what is costly to work out is lazy."""

    title: Words
    url: Words
    icon: str = ""
    opens: "Opens | SimpleLazyObject[Opens]" = "page"
    detail: Words = ""
    character: Character | None = None  # whose token stands in place of an icon
    secret: bool = False
    also: Words = ""  # other words that it answers to
    rank: tuple[int, ...] = ()  # among those that fit as well, the lowest first
    on_sheet: bool = False  # so it opens over the table
    aspect: str = ""  # the ref of one whose menu opens instead, if the page shows it
