"""The names that one type of sheet gives to formulas, and what each of its fields is made from."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.bases import Base, check_added
from rules.definitions.checks import (
    at,
    bad_game,
    by_key,
    check_work,
    key_taken,
    left_alone,
    made_from,
    numbered,
    one_of,
)
from rules.definitions.controls import as_input, choices_of
from rules.definitions.fields import Column, Field, Section, SheetType
from rules.definitions.parts import Named, in_language
from rules.formulas import NUMBER, Formula, RowsType, Scope, TextType, Type
from rules.inputs import Input, Text, clean_all, whole_number_from
from rules.sheets import Sight
from rules.sheets.custom import DESCRIPTION, NOTES
from rules.sheets.ratings import MAX_TRAITS
from rules.sheets.rows import MAX_ROWS
from rules.sheets.states import SHEET_TYPE

TARGET = "target"
ROW_ID = "id"  # in a formula about a row, it would hide a name of the sheet
RESERVED = {SHEET_TYPE, TARGET, ROW_ID, DESCRIPTION.key, *(each.key for each in NOTES)}
OF_EVERY_ROW = (ROW_ID, "key", "worth", "value")
SLOT_TEXT = "text"
ROW_NAME = 60  # characters
SIGHTS = {"everyone": Sight.FACE, "sheet": Sight.SHEET, "owner": Sight.OWNER, "gm": Sight.GM}


class SheetNames:
    def __init__(
        self, sheet: SheetType, sections: Iterable[Section], tables: Mapping[str, Type], base: Base
    ) -> None:
        self.sheet, self.base = sheet, base
        self.sections = [each for each in sections if not each.sheets or sheet.key in each.sheets]
        self.fields: dict[str, Field] = {each.key: each for each in base.fields}
        self.places = dict.fromkeys(self.fields, "base")
        self.added: dict[str, Field] = {}  # the fields that are not built in
        for section in self.sections:
            place = f"sections.{section.key}.fields"
            found = by_key(place, section.fields, {*RESERVED, *tables, *self.added, *base.keys("field")})
            self.added |= found
            self.places |= {key: f"{place}.{key}" for key in found}
        self.fields |= self.added
        self.types: dict[str, Type] = {}
        self.field_of: dict[str, str] = {}  # by name
        for field in base.fields:
            self._add_built_in(field)
        for key, field in self.added.items():
            with at(self.places[key]):
                check_added(field, base)
                self._add_names(field, tables)
        self.scope = Scope({**tables, **self.types})
        self.formulas: dict[str, Formula] = {}  # by field, none of which has two
        self._check_formulas()
        needs = {key: self.fields_read(self.formulas.get(key)) for key in self.fields}
        self.sources = made_from(needs, self.places)

    def fields_read(self, formula: Formula | None) -> set[str]:
        return {self.field_of[name] for name in (formula.reads if formula else ()) if name in self.field_of}

    def sight(self, key: str) -> Sight:
        """A field is as secret as the most secret thing that it is made from."""
        return max(SIGHTS[self.fields[each].seen_by] for each in self.sources[key])

    def columns(self, field: kinds.List) -> list[Input]:
        """The first is a row's name, by which a roll picks it."""
        first, *others = (as_input(each, self.fields) for each in field.columns)
        assert isinstance(first, Text), "that has been checked"
        return [replace(first, limit=ROW_NAME, multiline=False, required=True), *others]

    def samples(self, field: kinds.List, language: str) -> list[dict[str, Any]]:
        """Its ready-made rows."""
        columns, rows = self.columns(field), []
        for position, sample in numbered(field.samples):
            with at("samples", position):
                cells = {k: in_language(v, language) if isinstance(v, dict) else v for k, v in sample.items()}
                rows.append(clean_all(columns, cells))
        return rows

    def _add_built_in(self, field: Field) -> None:
        """A name that the game has twice means the field that has it first."""
        for name, of_type in self._names_of(field).items():
            if name not in self.types:
                self.types[name], self.field_of[name] = of_type, field.key

    def _add_names(self, field: Field, tables: Mapping[str, Type]) -> None:
        if re.fullmatch(r"extra_.*", field.key) or field.key in self.types:
            raise key_taken(field.key).at("key")
        left_alone(field, folded=False, closes=False)
        taken = {*tables, TARGET, ROW_ID, *self.base.keys("trait")}
        for name, of_type in self._names_of(field).items():
            if name != field.key and (name in self.fields or name in self.types or name in taken):
                raise key_taken(name).at(f"traits.{name}.key")
            self.types[name], self.field_of[name] = of_type, field.key

    def _names_of(self, field: Field) -> dict[str, Type]:
        match field:
            case kinds.Ratings():
                return _names_of_ratings(field)
            case kinds.List():
                return {field.key: self._rows_of(field)}
            case kinds.Slots():
                keys = tuple(_some("slots", by_key("slots", field.slots)))
                columns: dict[str, Type] = {"key": TextType(keys), "worth": NUMBER, SLOT_TEXT: TextType()}
                return {field.key: RowsType(columns, len(keys))}
            case kinds.Derived():
                return {field.key: NUMBER}
            case kinds.Pool() | kinds.Track() | kinds.Wounds():
                _check_gauge(field)
                return {field.key: NUMBER, f"{field.key}.max": NUMBER}
        return {field.key: type_of(field, self.fields)}

    def _rows_of(self, field: kinds.List) -> RowsType:
        if not field.columns or not isinstance(field.columns[0], kinds.Text):
            raise bad_game(_("The first column names the row, so it must be a text."), "columns")
        columns: dict[str, Type] = {"key": TextType(), "worth": NUMBER}
        for key, column in by_key("columns", field.columns, OF_EVERY_ROW).items():
            with at("columns", key):
                left_alone(column, seen_by="sheet", set_by="player", on_card=False, out=False, aspect=False)
                left_alone(column, rolled=True)
                columns[key] = type_of(column, self.fields)
        for language, _name in settings.LANGUAGES:
            self.samples(field, language)
        return RowsType(columns, MAX_ROWS)

    def _check_formulas(self) -> None:
        work = 0
        for key, field in self.added.items():
            name = next(
                (each for each in ("formula", "maximum", "boxes", "worth") if hasattr(field, each)), ""
            )
            if (source := getattr(field, name, None)) is None:
                continue
            scope, times = self.scope, 1
            if isinstance(rows := self.types[key], RowsType):
                row = {column: of_type for column, of_type in rows.columns.items() if column != "worth"}
                scope, times = Scope(self.scope.names, row), rows.most
            with at(self.places[key], name):
                self.formulas[key] = scope.number(source)
                work += self.formulas[key].work * times
                check_work(work)


def type_of(entry: Column, fields: Mapping[str, Field]) -> Type:
    """Of a plain value, be it a field, a column or an input."""
    match entry:
        case kinds.Text():
            return TextType()
        case kinds.Choice():
            if entry.among:
                left_alone(entry, choices=())
                one_of(
                    "among", entry.among, [k for k, each in fields.items() if isinstance(each, kinds.Ratings)]
                )
            keys = tuple(_some("choices", by_key("choices", choices_of(entry, fields))))
            one_of("start", entry.start or keys[0], keys)
            return TextType(keys)
        case kinds.Number():
            _check_range(entry)
            _check_boxes(entry)
        case kinds.Die() if entry.start is not None:
            one_of("start", str(entry.start), [str(size) for size in entry.sizes])
    return NUMBER


def _names_of_ratings(field: kinds.Ratings) -> dict[str, Type]:
    _check_range(field)
    traits, is_open = by_key("traits", field.traits, [field.key]), field.style == "ranks"
    if is_open:
        left_alone(field, start=0)
    else:
        _some("traits", traits)
    if field.style in ("dots", "ranks") and field.high - field.low > limits.PARTS:
        raise bad_game(_("Dots and ranks can have %d steps at most.") % limits.PARTS, "high")
    columns: dict[str, Type] = {
        "key": TextType(() if is_open else tuple(traits)),
        "value": NUMBER,
        "worth": NUMBER,
    }
    rows = RowsType(columns, MAX_TRAITS if is_open else len(traits), usual="value")
    return {field.key: rows} | {name: NUMBER for key in traits for name in (key, f"{key}.worth")}


def _check_range(entry: kinds.Number | kinds.Ratings) -> None:
    if entry.low > entry.high:
        raise bad_game(_("The lowest cannot be above the highest."), "low")
    if entry.start and not entry.low <= entry.start <= entry.high:
        raise _out_of_range(entry.low, entry.high)


def _check_boxes(entry: kinds.Number) -> None:
    if entry.per_box and not (entry.low == 0 < entry.high <= entry.per_box * limits.BOXES):
        sentence = _("To be drawn as boxes, its lowest must be 0, and its highest must fit in %d boxes.")
        raise bad_game(sentence % limits.BOXES, "per_box")


def _check_gauge(field: kinds.Pool | kinds.Track | kinds.Wounds) -> None:
    if isinstance(field, kinds.Pool) and field.start is not None:
        most = field.maximum if isinstance(field.maximum, int) else limits.NUMBER
        if not field.low <= field.start <= most:
            raise _out_of_range(field.low, most)
    if (
        isinstance(field, kinds.Track)
        and isinstance(field.boxes, int)
        and not 0 < field.boxes <= limits.BOXES
    ):
        raise bad_game(_("A track has from 1 to %d boxes.") % limits.BOXES, "boxes")
    if isinstance(field, kinds.Wounds):
        for key in _some("marks", by_key("marks", field.marks)):
            if not re.fullmatch("[a-z]", key):
                raise bad_game(_("The key of a mark is one letter, from a to z."), f"marks.{key}.key")


def _out_of_range(low: int, high: int) -> Exception:
    return bad_game(whole_number_from(low, high), "start")


def _some(place: str, found: dict[str, Named]) -> dict[str, Named]:
    if not found:
        raise bad_game(_("This cannot be empty."), place)
    return found
