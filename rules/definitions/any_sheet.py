"""All of a game's types of sheet at once, as a roll sees them: it may be made by any, and against any."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.definitions import fields as kinds
from rules.definitions.checks import bad_game
from rules.definitions.fields import Field
from rules.definitions.sheet_names import SheetNames
from rules.formulas import RowsType, TextType, Type

# Kinds that store their values alike, and so can take one another's place.
STORED_AS = {"die": "number", "choice": "text", "clock": "track"}


def stored_as(entry: kinds.Entry) -> str:
    return STORED_AS.get(entry.kind, entry.kind)


class AnySheet:
    def __init__(self, sheets: Iterable[SheetNames]) -> None:
        self.fields: dict[str, Field] = {}  # of each key, the first that stores something, if any does
        self.types: dict[str, Type] = {}
        self.traits: set[str] = set()
        for sheet in sheets:
            for key, field in sheet.fields.items():
                self._add_field(field, sheet.places[key])
            for name, of_type in sheet.types.items():
                place = sheet.places[sheet.field_of[name]]
                self.types[name] = _either(name, self.types.get(name, of_type), of_type, place)

    def _add_field(self, field: Field, place: str) -> None:
        other = self.fields.setdefault(field.key, field)
        if isinstance(other, kinds.Derived):
            self.fields[field.key] = field
        elif not isinstance(field, kinds.Derived) and stored_as(field) != stored_as(other):
            raise _two_kinds(field.key, place)
        if isinstance(field, kinds.List) and isinstance(other, kinds.List):
            columns = {each.key: stored_as(each) for each in other.columns}
            for column in field.columns:
                if columns.get(column.key, stored_as(column)) != stored_as(column):
                    raise _two_kinds(column.key, place)
        if isinstance(field, kinds.Ratings):
            self.traits |= {trait.key for trait in field.traits}


def merged_columns(one: Mapping[str, Type], other: Mapping[str, Type], place: str) -> dict[str, Type]:
    return {**one, **{name: _either(name, one.get(name, each), each, place) for name, each in other.items()}}


def _either(name: str, one: Type, other: Type, place: str) -> Type:
    if type(one) is not type(other):
        raise _two_kinds(name, place)
    if isinstance(one, RowsType) and isinstance(other, RowsType):
        columns = merged_columns(one.columns, other.columns, place)
        return replace(one, columns=columns, most=max(one.most, other.most))
    if isinstance(one, TextType) and isinstance(other, TextType):
        return TextType(
            tuple(dict.fromkeys(one.choices + other.choices)) if one.choices and other.choices else ()
        )
    return one


def _two_kinds(key: str, place: str) -> Exception:
    return bad_game(_("“%s” is of another kind elsewhere. One key is of one kind.") % key, place)
