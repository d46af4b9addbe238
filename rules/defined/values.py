"""One sheet as formulas read it. Nothing is worked out, or even read, until something asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.defined.fields import DefinedList, DefinedRatings, DefinedWounds
from rules.definitions import limits
from rules.definitions.game import Table
from rules.definitions.sheet_names import SLOT_TEXT, SheetNames
from rules.formulas import RowsType, TextType, Type, whole
from rules.formulas.explaining import plainly
from rules.sheets import Field, Figure, List, Pool, Ratings, Sheet, Sight, Slots, State, Track, Wounds
from rules.sheets.rows import Row
from rules.vocabulary import part_of


@dataclass(frozen=True, eq=False)
class SheetRules:
    """What all sheets of one type share."""

    names: SheetNames
    blanks: Mapping[str, Field]
    tables: Mapping[str, Table]

    def show(self, name: str, value: Any) -> str:
        field = self.blanks[self.names.field_of[name]]
        return field.input.show(value) if isinstance(field, State) else plainly(name, value)

    def label(self, name: str) -> str:
        if name in self.tables:
            return str(self.tables[name].name)
        field, (first, _dot, part) = self.blanks[self.names.field_of[name]], name.partition(".")
        label = field.label
        if isinstance(field, Ratings) and first != field.key:
            label = field.vocabulary.label(first)
        return part_of(label, part)


class SheetValues:
    def __init__(self, rules: SheetRules, stored: Mapping[str, Any], today: Sheet | None = None) -> None:
        """`today` is the sheet as it stands, for a roll that may go by an earlier definition."""
        self.rules = rules
        self.today = today
        self.stored = stored
        self._fields: dict[str, Field] = {}
        self._values: dict[str, Any] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.rules.names.types

    def __getitem__(self, name: str) -> Any:
        if name in self.rules.tables:
            return self.rules.tables[name].rows
        if name not in self._values:
            field = self.field(self.rules.names.field_of[name])
            names, found = self.rules.names, _names_of(field, field.load(self._stored_for(field)))
            self._values |= {key: found[key] for key in found if names.field_of.get(key) == field.key}
            self._values.setdefault(name, 0)  # a trait that the campaign's options have dropped
        return self._values[name]

    def sight(self, key: str) -> Sight:
        """What has been made secret since is secret from an earlier definition's rolls too."""
        field = self.today.fields.get(key) if self.today else None
        return max(self.rules.names.sight(key), field.sight if field else Sight.NONE)

    def get(self, name: str, of_type: Type) -> Any:
        """As a roll reads it, which may be made on a type of sheet that lacks the name, or a column."""
        if name not in self:
            return blank(of_type)
        if isinstance(of_type, RowsType):
            empty = {column: blank(each) for column, each in of_type.columns.items()}
            return [empty | row for row in self[name]]
        return self[name]

    def field(self, key: str) -> Field:
        if key not in self._fields:
            self._fields[key] = self._built_in(key) or self._sized(self.rules.blanks[key])
        return self._fields[key]

    def _built_in(self, key: str) -> Field | None:
        """As the game lays it out for this sheet. One that it leaves out stays blank."""
        return self.today.fields.get(key) if self.today and key not in self.rules.names.added else None

    def _stored_for(self, field: Field) -> Any:
        is_on_sheet = field.key in self.rules.names.added or not self.today or self._built_in(field.key)
        return self.stored.get(field.key) if is_on_sheet else None

    def _sized(self, field: Field) -> Field:
        if isinstance(field, DefinedWounds):
            return field.with_room_for(self.stored.get(field.key))
        if (formula := self.rules.names.formulas.get(field.key)) is None:
            return field
        match field:
            case DefinedList() | DefinedRatings():
                # Read now: a layout is shared by the sheets that agree in what it has read.
                known = {name: self[name] for name in formula.reads}
                named_by = field.columns[0].key if isinstance(field, DefinedList) else "key"
                return replace(field, worth=lambda row: whole(formula, known, row | {"key": row[named_by]}))
            case Pool():
                return replace(field, maximum=max(whole(formula, self), field.floor))
            case Track():
                return replace(field, boxes=max(0, min(whole(formula, self), limits.BOXES)))
        assert isinstance(field, Figure), "no other kind has a formula"
        return replace(field, value=whole(formula, self))


def blank(of_type: Type) -> Any:
    return [] if isinstance(of_type, RowsType) else "" if isinstance(of_type, TextType) else 0


def _names_of(field: Field, value: Any) -> dict[str, Any]:
    key = field.key
    match field:
        case Pool():
            return {key: value, f"{key}.max": field.ceiling}
        case Track():
            return {key: sum(value), f"{key}.max": field.boxes}
        case Wounds():
            return {key: len(value), f"{key}.max": len(field.levels)}
        case Ratings():
            ranks = dict.fromkeys(field.offered, 0) | value
            worths = ranks | field.worths(ranks)
            rows = [{"key": trait, "value": rank, "worth": worths[trait]} for trait, rank in ranks.items()]
            return {**ranks, key: rows} | {f"{trait}.worth": worths[trait] for trait in ranks}
        case List():
            return {key: [_row(field, row) for row in value]}
        case Slots():
            return {
                key: [{"key": slot.key, "worth": 1, SLOT_TEXT: text} for slot, text in field.taken(value)]
            }
    return {key: value}


def _row(field: List, row: Row) -> Row:
    return row | {"key": row[field.columns[0].key], "worth": field.worth(row) if field.worth else 0}
