"""Kinds of field for games whose traits are fixed, and whose numbers follow from one another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Input, Number, clean_changes
from rules.refusals import Invalid, NotFound
from rules.sheets.fields import Field
from rules.sheets.gauges import Pool
from rules.sheets.ratings import Ratings
from rules.vocabulary import minus


@dataclass(frozen=True, kw_only=True)
class Scores(Ratings):
    """Every character has each of the offered traits, and no other."""

    layout = "scores"

    start: int

    def load(self, stored: dict[str, int] | None) -> dict[str, int]:
        return dict.fromkeys(self.offered, self.start) | (stored or {})

    def patch(self, value: dict[str, int], change: object) -> dict[str, int]:
        return value | clean_changes([self.input_at([trait]) for trait in self.offered], change)

    def merged(self, value: dict[str, int], parts: dict[str, Any]) -> dict[str, int]:
        return value | parts

    def words(self, value: object) -> Iterable[str]:
        return ()  # everyone has them

    def input_at(self, path: Sequence[str]) -> Input:
        if len(path) != 1 or path[0] not in self.offered:
            raise NotFound
        return Number(path[0], self.vocabulary.label(path[0]), low=self.low, high=self.high, required=True)


@dataclass(frozen=True, kw_only=True)
class Reserve(Pool):
    """What is stored is what has been lost, so that it stays lost when the maximum changes."""

    def load(self, stored: int | None) -> int:
        return self.capped(max(self.ceiling - (stored or 0), self.floor))

    def store(self, value: int) -> int:
        return self.ceiling - value


@dataclass(frozen=True, kw_only=True)
class Health(Reserve):
    keeps_harm: bool = True
    floor: int = -1000


@dataclass(frozen=True, kw_only=True)
class Figure(Field):
    """A number that the system works out from the rest of the sheet."""

    kind = "derived"

    value: int | str
    is_alert: bool = False  # only its label is shown, and only while it is not 0

    def show(self, value: int | str) -> str:
        return minus(value) if isinstance(value, int) else value

    def load(self, stored: object) -> int | str:
        return self.value

    def patch(self, value: int | str, change: object) -> int | str:
        if change != value:
            raise Invalid(_("This follows from the rest of the sheet and cannot be set."))
        return value


@dataclass(frozen=True, kw_only=True)
class Printout(Figure):
    """Plain text, to be copied elsewhere."""

    is_printout = True
