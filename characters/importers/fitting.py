"""Putting as much of an entry as will go into one field. Every part passes the field's own checks."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from campaigns.models import new_key
from characters.importers.newcomers import Entry
from rules.inputs import Input, Name, Number, as_mapping
from rules.refusals import Invalid, Refusal
from rules.sheets import Adjustable, Dots, Field, List, Ratings, Slots, TextField, Track
from rules.sheets.conditions import MARKED, Conditions
from rules.sheets.custom import MAX_BOXES
from rules.sheets.ratings import MAX_TRAITS
from rules.sheets.rows import MAX_ROWS, Row
from rules.vocabulary import fold


class Fit(NamedTuple):
    value: Any  # the field's, afterwards
    rest: Any = None  # what would not go in, in the entry's own shape


def takes(field: Field, entry: Entry) -> bool:
    """Whether the field is worth offering for the entry."""
    if entry.kind in ("state", "slots"):  # two of these are seldom about the same thing
        return (field.kind, field.key) == (entry.kind, entry.key)
    return field.kind == entry.kind or (field.kind, entry.kind) == ("list", "text")


def takes_several(field: Field) -> bool:
    """Whether a second entry adds to the field, rather than overwriting the first."""
    return isinstance(field, TextField | List | Slots | Ratings)


def fit(field: Field, value: Any, entry: Entry) -> Fit:
    with suppress(Refusal):
        match field, entry.value:
            case Ratings(), dict():
                return _ratings(field, value, entry)
            case List(), list():
                return _rows(field, value, entry.value, entry.origin)
            case List(), str():
                return Fit(field.with_row(value, new_key(), {field.columns[0].key: entry.value}))
            case Conditions(), dict():
                return _conditions(field, value, entry.value)
            case Slots(), dict():
                return _slots(field, value, entry.value)
            case Track(), list() if len(entry.value) <= MAX_BOXES:
                # As on a track that has shrunk, marks past the end stay until they are cleared.
                as_filed = replace(field, boxes=len(entry.value))
                return Fit(field.load(as_filed.patch(as_filed.load(None), entry.value)))
            case Adjustable(), int(number) if (
                entry.origin and type(number) is int and field.could_hold(number)
            ):
                return Fit(number)
            case TextField(), str() if not value or field.multiline:
                return Fit(field.patch(value, f"{value}\n\n{entry.value}"))
            case TextField(), _:
                pass
            case _:
                return Fit(field.patch(value, _as_typed(field.input_at(()), entry.value)))
    return Fit(value, entry.value)


def _ratings(field: Ratings, value: dict[str, int], entry: Entry) -> Fit:
    given, rest, names = list(entry.value.items()), {}, field.trait_input({})
    blank, ranks = field.load(None), dict[str, object]()
    held = [trait for trait in value if value[trait] != blank.get(trait)]
    for key, rank in given[:MAX_TRAITS]:
        is_foreign = key not in field.vocabulary.labels
        name = entry.origin.vocabulary.label(key) if is_foreign and isinstance(entry.origin, Ratings) else key
        with suppress(Refusal):
            trait = names.clean(name)
            # A second rank for a trait would overwrite the first.
            if trait not in held and trait not in ranks and len(held) + len(ranks) < MAX_TRAITS:
                if trait not in value:
                    field.check_new([*value, *ranks], trait)
                control = field.input_at([trait])
                ranks[trait] = control.clean(_as_typed(control, rank))
                if ranks[trait] or trait in field.offered:  # at 0, one's own would leave no trace
                    continue
        rest[key] = rank
    return Fit(field.patch(value, ranks), rest | dict(given[MAX_TRAITS:]))


def _rows(field: List, value: list[Row], given: list[Any], origin: Field | None) -> Fit:
    rest = []
    for row in given[:MAX_ROWS]:
        try:
            cells = dict(as_mapping(row))
            # A row keeps its id, by which other fields may name it.
            row_id = cells.pop("id", None)
            if not is_key(row_id) or any(each["id"] == row_id for each in value):
                row_id = new_key()
            fitting = _cells(field.columns, _named(cells, origin, field))
            value = field.appended(value, str(row_id), fitting)
            if _loses(cells, fitting, origin.columns if isinstance(origin, List) else ()):
                rest.append(row)
        except Refusal:
            rest.append(row)
    return Fit(value, rest + given[MAX_ROWS:])


def _slots(field: Slots, value: dict[str, Row], given: dict[str, Any]) -> Fit:
    rest = {}
    for wanted, row in given.items():
        # A second mild consequence goes to a further mild slot, if there is one.
        kin = (each for each in field.slots if each.key.partition("_")[0] == wanted)
        key = next((each.key for each in kin if not value[each.key][each.columns[0].key]), wanted)
        try:
            fitting = _cells(field.slot(key).columns, dict(as_mapping(row)))
            if value[key][field.slot(key).columns[0].key]:
                raise Invalid("")  # taken already
            value = field.patch(value, {key: fitting})
            if _loses(row, fitting, ()):
                rest[wanted] = row
        except Refusal:
            rest[wanted] = row
    return Fit(value, rest)


def _conditions(field: Conditions, value: dict[str, Row], given: dict[str, Any]) -> Fit:
    """Each is marked as far as its boxes go."""
    cut = {}
    for each in field.slots:
        row = given.get(each.key)
        if isinstance(row, dict) and type(marked := row.get(MARKED.key)) is int and marked > each.boxes:
            cut[each.key] = row | {MARKED.key: each.boxes}
    value, rest = _slots(field, value, given | cut)
    return Fit(value, rest | {key: given[key] for key in cut})


def is_key(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch("[0-9a-z]{1,32}", text))


def _named(cells: Row, origin: Field | None, field: List) -> Row:
    """One game's key for a trait means nothing to another, so it travels as its label."""
    if not isinstance(origin, List) or origin.columns == field.columns:
        return cells
    names = [each for each in origin.columns if isinstance(each, Name) and type(cells.get(each.key)) is str]
    return cells | {each.key: each.write(cells[each.key]) for each in names}


def _cells(columns: Sequence[Input], cells: Row) -> Row:
    """Those that the columns will take."""
    fitting = {}
    for column in columns:
        with suppress(KeyError, Refusal):
            fitting[column.key] = column.clean(_as_typed(column, cells[column.key]))
    return fitting


def _loses(cells: Row, fitting: Row, columns: Sequence[Input]) -> bool:
    usual = {column.key: column.default for column in columns}
    return any(cells[key] not in (None, "", usual.get(key)) for key in cells.keys() - fitting.keys())


def _as_typed(control: Input, value: object) -> object:
    """Editors and other tools write 3 as "3" or 3.0."""
    if isinstance(control, Number) and isinstance(value, str):
        return control.read(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def home_of(entry: Entry, fields: Mapping[str, Field]) -> Field | None:
    """The field that an entry is meant for: by its keys, a track by its name, and dots by their traits."""
    named = [fields[key] for key in (entry.key, *entry.other_keys) if key in fields]
    if entry.kind == "track" and entry.or_extra:
        named += [
            each
            for each in fields.values()
            if takes(each, entry) and fold(str(each.label)) == fold(entry.label)
        ]
    if entry.in_dots:
        known = {
            each.key: sum(each.vocabulary.key(name) in each.offered for name in entry.value)
            for each in fields.values()
            if isinstance(each, Dots)
        }
        named += [fields[key] for key in sorted(known, key=known.__getitem__, reverse=True) if known[key]]
    return next((each for each in named if takes(each, entry)), named[0] if named else None)


def boxes_in_words(entry: Entry) -> str:
    labels = [*entry.box_labels, *[""] * len(entry.value)]
    return " ".join(
        ("☒" if marked else "☐") + label for marked, label in zip(entry.value, labels, strict=False)
    )


def keeps_boxes(track: Track, entry: Entry) -> bool:
    """Whether the track has as many as another tool's had, each worth the same."""
    worths = [str(box) if track.numbered else "1" for box in range(1, len(entry.value) + 1)]
    is_same = all(label in ("", worth) for label, worth in zip(entry.box_labels, worths, strict=False))
    # Fari numbers the boxes of any track, which says nothing of one that is not for stress.
    if entry.source and not (track.hits == "any" or track.sized_by):
        is_same |= all(label == str(box) for box, label in enumerate(entry.box_labels, start=1))
    return is_same and entry.size in (None, track.boxes)
