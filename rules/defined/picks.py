"""What a roll's `pick` can choose among on one sheet: traits, rows and single numbers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.defined.made import Picked
from rules.defined.values import SheetValues
from rules.definitions import fields as kinds
from rules.definitions.controls import die_name, writer
from rules.definitions.rolls import Pick
from rules.sheets import List, Sight
from rules.sheets.rows import Row
from rules.vocabulary import minus, signed

ROOM_FOR_A_NUMBER = 54  # characters of a row's name


@dataclass(frozen=True)
class Candidate:
    picked: Picked
    row: Row  # as formulas read it


def candidates(pick: Pick, values: SheetValues, sight: Sight = Sight.GM) -> dict[str, Candidate]:
    """By what a form sends for each. Rows of the same name are numbered."""
    found: dict[str, Candidate] = {}
    for each in _candidates(pick, values, sight):
        key, repeat = each.picked.key, 1
        while key in found:
            repeat += 1
            key = f"{each.picked.key[:ROOM_FOR_A_NUMBER]} ({repeat})"
        found[key] = each
    return found


def has_candidates(pick: Pick, values: SheetValues, sight: Sight) -> bool:
    """It works out no worths, since every page at the table asks after every roll."""
    for key in _sources(pick, values, sight):
        field = values.rules.names.fields[key]
        starts_empty = isinstance(field, kinds.List) or (
            isinstance(field, kinds.Ratings) and not field.traits
        )
        if not starts_empty or any(_is_open(values, key, row) for row in values.stored.get(key) or ()):
            return True
    return False


def _sources(pick: Pick, values: SheetValues, sight: Sight) -> Iterator[str]:
    return (key for key in pick.among if key in values.rules.names.fields and values.sight(key) <= sight)


def _candidates(pick: Pick, values: SheetValues, sight: Sight) -> Iterator[Candidate]:
    for key in _sources(pick, values, sight):
        held = values[key]
        for row in held if isinstance(held, list) else [{"key": key, "worth": held, "value": held}]:
            if _is_open(values, key, row):
                yield Candidate(Picked(key, row["key"], row.get("id", "")), row)


def _is_open(values: SheetValues, key: str, row: Row) -> bool:
    field = values.rules.blanks[key]
    return not isinstance(field, List) or field.is_open(row)


def how_written(field: kinds.Field) -> Callable[[int], str] | None:
    """How the worth of what is picked from this field is written, if it has any."""
    match field:
        case kinds.Die() | kinds.Derived():
            return writer(field)
        case kinds.List() if any(each.key == field.worth and each.kind == "die" for each in field.columns):
            return die_name
        case kinds.List():
            return None if field.worth is None else minus
        case kinds.Ratings() if field.worth is not None or field.style in ("signed", "ranks"):
            return signed
    return minus
