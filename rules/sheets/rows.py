"""Fields made of rows: a list, which the player lengthens, and slots, which the system names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Input, Name, as_mapping, clean_all, clean_changes, defaults, unknown_field, within
from rules.refusals import Invalid, NotFound, Refused, Words
from rules.sheets.fields import AspectLine, Field, Sight, Trait
from rules.sheets.names import check_new_name
from rules.vocabulary import minus

Row = dict[str, Any]

MAX_ROWS = 100
# A cell that only the rules write: the characters with a free use of a slot's aspect.
FREE_USES = "free_uses"


def _column(columns: Sequence[Input], key: str) -> Input:
    for column in columns:
        if column.key == key:
            return column
    raise NotFound


def _words(columns: Sequence[Input], row: Row) -> Iterable[str]:
    return [each.show(row[each.key]) for each in columns if each.kind in ("text", "name")]


def _differences(
    columns: Sequence[Input], before: Row | None, after: Row | None
) -> list[tuple[Words, str, str]]:
    first, *others = columns
    was, now = (first.show((row or {}).get(first.key, "")) for row in (before, after))
    changed: list[tuple[Words, str, str]] = [("", was, now)] if was != now else []
    if before and after and was and now:
        changed += [
            (f"{now} · {each.label}", each.show(before.get(each.key)), each.show(after.get(each.key)))
            for each in others
            if before.get(each.key) != after.get(each.key)
        ]
    return changed


@dataclass(frozen=True, kw_only=True)
class List(Field):
    """Rows with an `id` each. A change is keyed by id, where null removes the row."""

    kind = "list"

    columns: Sequence[Input]
    add_label: Words
    folded_label: Words = ""
    # Rows that can be picked ready-made: the other cells of each by its first, and their headings.
    samples: Mapping[str, Row] = field(default_factory=dict)
    sample_groups: Sequence[tuple[Words, Sequence[str]]] = ()
    worth: Callable[[Row], int] | None = None  # where each row is a trait to roll
    closed_by: Sequence[str] = ()  # columns whose tick puts a row out of play

    def load(self, stored: list[Row] | None) -> list[Row]:
        return [defaults(self.columns) | row for row in stored or ()]

    def patch(self, value: list[Row], change: object) -> list[Row]:
        rows = self.parts(value)
        for row_id, cells in as_mapping(change).items():
            if cells is None:
                rows.pop(row_id, None)
            elif row_id not in rows:
                raise Refused(_("That line is no longer on the sheet."), code="row_gone")
            else:
                with within(row_id):
                    rows[row_id] = rows[row_id] | clean_changes(self.columns, cells)
        return self._named_once(value, [{"id": row_id, **cells} for row_id, cells in rows.items()])

    def with_row(self, value: list[Row], row_id: str, cells: object) -> list[Row]:
        return self._named_once(value, self.appended(value, row_id, cells))

    def _named_once(self, before: list[Row], after: list[Row]) -> list[Row]:
        """Where rows are traits, no new name repeats one that stays.

        A list that comes whole, from a file say, keeps its own repeats, for the review to point out.
        """
        first = self.columns[0]
        if isinstance(first, Name):
            old, new = ({(row["id"], row[first.key]) for row in rows} for rows in (before, after))
            staying = [name for _row, name in old & new]
            for _row, name in sorted(new - old):
                check_new_name(name, first.show(name), staying, self.other_traits)
        return after

    def appended(self, value: list[Row], row_id: str, cells: object) -> list[Row]:
        if len(value) >= MAX_ROWS:
            raise Invalid(_("This is too many. The most it can hold: %d.") % MAX_ROWS)
        row = clean_all(self.columns, cells)
        sample = self.samples.get(row[self.columns[0].key], {})
        return [
            *value,
            {"id": row_id, **row, **{key: sample[key] for key in sample.keys() - as_mapping(cells).keys()}},
        ]

    def is_open(self, row: Row) -> bool:
        return not any(row.get(key) for key in self.closed_by)

    def worth_name(self, worth: int) -> str:
        return minus(worth)

    def traits(self, value: list[Row]) -> list[Trait]:
        first, worth = self.columns[0], self.worth
        if worth is None:
            return []
        best_first = sorted(value, key=worth, reverse=True)
        return [
            Trait(row[first.key], first.show(row[first.key]), self.worth_name(worth(row)), worth(row))
            for row in best_first
        ]

    def replaced(self, value: list[Row], given: list[object], new_id: Callable[[], str]) -> list[Row]:
        """The whole list written anew: a row that names its id keeps the cells that it leaves out."""
        old, rows = self.parts(value), list[Row]()
        for position, row in enumerate(given):
            with within(str(position)):
                cells = dict(as_mapping(row))
                row_id = cells.pop("id", None)
                if isinstance(row_id, str) and row_id in old:
                    rows = self.appended(rows, row_id, old.pop(row_id) | cells)
                else:
                    rows = self.appended(rows, new_id(), cells)
        return self._named_once(value, rows)

    def merged(self, value: list[Row], parts: dict[str, Row | None]) -> list[Row]:
        rows = self.parts(value)
        for row_id, cells in parts.items():
            if cells is None:
                rows.pop(row_id, None)
            else:
                rows[row_id] = rows.get(row_id, defaults(self.columns)) | cells
        return self._named_once(value, [{"id": row_id, **cells} for row_id, cells in rows.items()])

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        return [
            line for row_id in after for line in _differences(self.columns, before[row_id], after[row_id])
        ]

    def aspects(self, value: list[Row]) -> Iterable[AspectLine]:
        return [AspectLine(row["id"], row[self.columns[0].key]) for row in value if self.is_aspect]

    def words(self, value: list[Row]) -> Iterable[str]:
        return [words for row in value for words in _words(self.columns, row)]

    def parts(self, value: list[Row]) -> dict[str, Row]:
        return {row["id"]: {key: cell for key, cell in row.items() if key != "id"} for row in value}

    def input_at(self, path: Sequence[str]) -> Input:
        if len(path) != 2:
            raise NotFound
        return _column(self.columns, path[1])

    def limits(self) -> dict[str, Any]:
        return {"columns": [column.describe() for column in self.columns]}


@dataclass(frozen=True)
class Slot:
    """Taken when its first column holds something."""

    key: str
    label: Words
    columns: Sequence[Input]
    hint: Words = ""
    treated_in: str = ""  # the column that is 0 until it has been treated

    @property
    def blank(self) -> Row:
        return defaults(self.columns)

    def is_mending(self, row: Row) -> bool:
        return bool(row.get(self.treated_in))


@dataclass(frozen=True, kw_only=True)
class Slots(Field):
    kind = "slots"

    slots: Sequence[Slot]

    def load(self, stored: dict[str, Row] | None) -> dict[str, Row]:
        return {slot.key: defaults(slot.columns) | (stored or {}).get(slot.key, {}) for slot in self.slots}

    def patch(self, value: dict[str, Row], change: object) -> dict[str, Row]:
        rows = dict(value)
        for key, cells in as_mapping(change).items():
            if key not in rows:
                raise unknown_field(key)
            columns = self.slot(key).columns
            with within(key):
                rows = self.merged(rows, {key: None if cells is None else clean_changes(columns, cells)})
        return rows

    def merged(self, value: dict[str, Row], parts: dict[str, Row | None]) -> dict[str, Row]:
        rows = dict(value)
        for key, cells in parts.items():
            # Undo can bring back a slot that went when it was freed. They are all shaped like the last.
            slot = next((each for each in self.slots if each.key == key), self.slots[-1])
            first = slot.columns[0].key
            row = rows.get(key, slot.blank) | (cells or {})
            # A freed slot forgets who had a free use of its aspect, and how long it had left.
            is_freed = cells is None or (
                self.is_aspect and not row[first] and (first in cells or FREE_USES in cells)
            )
            rows[key] = slot.blank if is_freed else row
            if not rows[key].get(FREE_USES, True):
                del rows[key][FREE_USES]
        return rows

    def told(self, parts: dict[str, Row | None]) -> dict[str, Row | None]:
        return {key: row and {k: v for k, v in row.items() if k != FREE_USES} for key, row in parts.items()}

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        slots = {slot.key: slot for slot in self.slots}
        return [
            (label or (slots[key].label if key in slots else ""), was, now)
            for key in after
            for label, was, now in _differences(
                slots.get(key, self.slots[0]).columns, before[key], after[key]
            )
        ]

    def aspects(self, value: dict[str, Row]) -> Iterable[AspectLine]:
        rows = [(slot.key, value[slot.key], slot.columns[0].key) for slot in self.slots if self.is_aspect]
        return [
            AspectLine(key, row[first], free_uses=row.get(FREE_USES, ()))
            for key, row, first in rows
            if row[first]
        ]

    def words(self, value: dict[str, Row]) -> Iterable[str]:
        return [words for key, row in value.items() for words in _words(self.slot(key).columns, row)]

    def taken(self, value: dict[str, Row]) -> list[tuple[Slot, str]]:
        worded = [(slot, value[slot.key][slot.columns[0].key]) for slot in self.slots if slot.key in value]
        return [(slot, text) for slot, text in worded if text]

    def slot(self, key: str) -> Slot:
        for slot in self.slots:
            if slot.key == key:
                return slot
        raise NotFound

    def input_at(self, path: Sequence[str]) -> Input:
        if len(path) != 2:
            raise NotFound
        return _column(self.slot(path[0]).columns, path[1])

    def seen(self, value: dict[str, Row], sight: Sight) -> dict[str, Row]:
        # Which slots a character has can follow from a secret, so a face shows only those taken.
        shown = [slot for slot in self.slots if sight >= Sight.SHEET or value[slot.key][slot.columns[0].key]]
        return {slot.key: {each.key: value[slot.key][each.key] for each in slot.columns} for slot in shown}

    def limits(self) -> dict[str, Any]:
        slots = [
            {"key": slot.key, "label": str(slot.label), "columns": [each.describe() for each in slot.columns]}
            for slot in self.slots
        ]
        return {"slots": slots}
