"""Any field as the parts that a definition gives it, and the single values that a sheet has in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Choice, Input, Number
from rules.refusals import Invalid
from rules.sheets import Field, List, Pool, Ratings, Slots, State, TextField, Track, Wounds
from rules.vocabulary import minus


@dataclass(frozen=True)
class Cell:
    label: str
    value: Any
    shown: str
    input: Input | None = None  # what could be typed there

    @property
    def fits(self) -> bool:
        try:
            if self.input:
                self.input.clean(self.value)
        except Invalid:
            return False
        return True

    def has_lost(self, value: Any) -> bool:
        """Whether that value is not among its choices."""
        return isinstance(self.input, Choice) and value != "" and value not in self.input.choices


def parts_of(field: Field) -> Mapping[str, object]:
    """The labels of its traits, columns, slots or marks."""
    match field:
        case Ratings():
            return {key: field.vocabulary.label(key) for key in field.offered}
        case List():
            return {each.key: each.label for each in field.columns}
        case Slots():
            return {each.key: each.label for each in field.slots}
        case Wounds():
            return field.marks
    return {}


def holds(stored: Any, part: str) -> bool:
    """Whether what is stored for a field has anything for one of those parts."""
    return any(part in each for each in stored) if isinstance(stored, list) else part in (stored or ())


def cells_of(field: Field, value: Any) -> dict[tuple[str, ...], Cell]:
    match field:
        case Ratings():
            label = field.vocabulary.label
            return {(key,): Cell(label(key), 0, "0") for key in field.offered} | {
                (key,): Cell(label(key), rank, minus(rank), field.input_at([key]))
                for key, rank in value.items()
            }
        case List():
            first = field.columns[0].key
            return {
                (row["id"], each.key): _typed(
                    f"{row[first] or field.label} · {each.label}", each, row[each.key]
                )
                for row in value
                for each in field.columns
            }
        case Slots():
            return {}  # only words, which nothing in a definition alters
    return {(): _whole(field, str(field.label), value)}


def _whole(field: Field, label: str, value: Any) -> Cell:
    match field:
        case State() | TextField():
            return _typed(label, field.input_at(()), value)
        case Pool():
            return _gauge(label, value, field.maximum)
        case Track():
            return _gauge(label, sum(value), field.boxes)
        case Wounds():
            return _gauge(label, len(value), len(field.levels))
    return Cell(label, value, minus(value))


def _typed(label: str, control: Input, value: Any) -> Cell:
    return Cell(label, value, minus(value) if isinstance(control, Number) else control.show(value), control)


def _gauge(label: str, value: int, most: int | None) -> Cell:
    shown = (
        minus(value) if most is None else _("%(value)s of %(most)s") % {"value": minus(value), "most": most}
    )
    return Cell(label, (value, most), shown)
