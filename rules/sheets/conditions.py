"""Slots whose words are fixed beforehand, so that taking one is marking its box."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.inputs import Number, whole_number_from
from rules.refusals import Invalid, Words
from rules.sheets.fields import AspectLine
from rules.sheets.rows import FREE_USES, Row, Slot, Slots

MARKED = Number("marked", gettext_lazy("Boxes marked"), low=0, high=12, default=0)


@dataclass(frozen=True, kw_only=True)
class Condition(Slot):
    """Its first column is `MARKED`. Its label says how grave it is, as a consequence's does."""

    name: str
    level: str
    term: str = ""  # where the game names it, so that what is stored is read in any language
    boxes: int
    worth: int  # of each box, or of them all if they are marked `at_once`
    at_once: bool = False
    harm: str = ""  # the kind that it goes with, if any
    row_limit: int = 0  # on the boxes marked between those of its level that have one

    def is_mending(self, row: Row) -> bool:
        """Erasing one of the boxes that are marked together begins its recovery."""
        return super().is_mending(row) or (self.at_once and 0 < row[MARKED.key] < self.boxes)

    def wording(self, marked: int) -> str:
        return f"{self.name} ×{marked}" if marked > 1 and not self.at_once else self.name if marked else ""


@dataclass(frozen=True, kw_only=True)
class Conditions(Slots):
    slots: Sequence[Condition]

    def stored_over(self, stored: dict[str, Row] | None, value: dict[str, Row]) -> dict[str, Row]:
        """One that the GM takes off the list keeps its marks, in case it comes back."""
        return {key: row for key, row in {**(stored or {}), **value}.items() if row.get(MARKED.key)}

    def patch(self, value: dict[str, Row], change: object) -> dict[str, Row]:
        rows = super().patch(value, change)
        for each in self.slots:
            # One that has lost boxes keeps their marks until they are cleared.
            if rows[each.key][MARKED.key] > max(each.boxes, value[each.key][MARKED.key]):
                raise Invalid(whole_number_from(0, each.boxes), field=f"{each.key}.{MARKED.key}")
        return rows

    def left_in_row(self, value: dict[str, Row], condition: Condition) -> int:
        row = [each for each in self.slots if each.row_limit and each.level == condition.level]
        return max(condition.row_limit - sum(int(value[each.key][MARKED.key]) for each in row), 0)

    def room(self, value: dict[str, Row], condition: Condition) -> int:
        """How many more times it can be taken."""
        marked: int = value[condition.key][MARKED.key]
        free = int(not marked) if condition.at_once else max(condition.boxes - marked, 0)
        return min(free, self.left_in_row(value, condition)) if condition.row_limit else free

    def taken(self, value: dict[str, Row]) -> list[tuple[Slot, str]]:
        marks = [(each, value[each.key][MARKED.key]) for each in self.slots if each.key in value]
        return [(each, each.wording(marked)) for each, marked in marks if marked]

    def aspects(self, value: dict[str, Row]) -> Iterable[AspectLine]:
        return [
            AspectLine(
                each.key, "" if each.term else each.name, each.term, value[each.key].get(FREE_USES, ())
            )
            for each in self.slots
            if value[each.key][MARKED.key]
        ]

    def words(self, value: dict[str, Row]) -> Iterable[str]:
        return [wording for _slot, wording in self.taken(value)]

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        listed = {each.key: each for each in self.slots}
        changed: list[tuple[Words, str, str]] = []
        for key in after:
            each = listed.get(key) or _unlisted(key)
            was, now = ({**each.blank, **(rows[key] or {})} for rows in (before, after))
            old, new = each.wording(was[MARKED.key]), each.wording(now[MARKED.key])
            if old != new:
                changed.append((each.label, old, new))
            elif new:
                changed += [
                    (f"{new} · {column.label}", column.show(was[column.key]), column.show(now[column.key]))
                    for column in each.columns
                    if was[column.key] != now[column.key]
                ]
        return changed

    def limits(self) -> dict[str, Any]:
        slots = super().limits()["slots"]
        more = ("name", "level", "boxes", "worth", "at_once")
        return {
            "slots": [
                described | {key: getattr(each, key) for key in more}
                for described, each in zip(slots, self.slots, strict=True)
            ]
        }


def _unlisted(key: str) -> Condition:
    return Condition(key, "", [MARKED], name=_("A condition no longer in use"), level="", boxes=0, worth=0)
