"""Sends an entry to the field or condition of the same name, in the shape that it takes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from characters.importers import gear
from characters.importers.foreign import labels
from characters.importers.foreign.loose import as_number, as_text, records
from characters.importers.foreign.transcript import ROWS
from characters.importers.homes import Home, Homes, may_hold, names, plain
from characters.importers.newcomers import Entry, Newcomer
from rules.definitions.controls import DieSize
from rules.inputs import Choice, Flag, Number, Text, clean_all
from rules.overlays.bases import in_every_language
from rules.refusals import Refusal
from rules.sheets import List, Pool, Ratings, Scores, Sheet, Slots, State, TextField, Track
from rules.sheets.conditions import MARKED, Conditions
from rules.sheets.custom import MAX_BOXES

CONSEQUENCES = "consequences"
BOXES = "boxes"  # a kind of entry: those of a track that have one name
ONE_DIE = re.compile(r"(?:1 × )?1?d([0-9]{1,3})", re.IGNORECASE)


class Matcher:
    def __init__(self, homes: Homes, sheet: Sheet) -> None:
        self._homes = homes
        self._lacks_consequences = bool(homes.fields) and CONSEQUENCES not in sheet.fields

    def numbered(self, newcomer: Newcomer) -> Iterator[tuple[int, Entry]]:
        """A part that leaves its entry has a number of its own, which is the same on any sheet."""
        entries = newcomer.entries
        spare, taken, last_name = count(len(entries)), {each.key for each in entries}, None
        # The tick beside a written consequence says only that it is taken.
        written = {each.label for each in entries if each.key == CONSEQUENCES and self._lacks_consequences}
        for number, entry in enumerate(entries):
            if not self._homes.fields or not (newcomer.is_foreign or entry.is_extra):
                yield number, entry  # Destino's own file goes by keys
            elif last_name not in entry.repeats:
                parts = {next(spare): self._by_label(each) or self._as_gear(each) for each in _parts(entry)}
                moved = {own_number: part for own_number, part in parts.items() if part}
                yield from moved.items()
                gone = {each.label for each in moved.values()} | written.intersection(entry.ticked)
                rest = _without(entry, gone) if gone else entry
                pieces, is_all = gear.pieces_in(rest)
                rows = {next(spare): self._row_of(each, rest) for each in pieces}
                yield from ((own_number, row) for own_number, row in rows.items() if row)
                named = self._by_label(rest)
                if named and entry.is_extra and named.key in taken:
                    named = None
                if not entry.repeats:
                    last_name = named.label if named else None
                if not (rows and all(rows.values()) and is_all):
                    yield number, named or self._by_heading(rest) or self._unmatched(rest)

    def _by_label(self, entry: Entry) -> Entry | None:
        moved = (
            _moved(reading, home, _value_for(home, reading))
            for reading in entry.readings or [entry]
            for home in self._homes.named(reading.label, reading)
        )
        return next(filter(None, moved), None)

    def _by_heading(self, entry: Entry) -> Entry | None:
        for home in self._homes.named(entry.heading, entry):
            if isinstance(home.field, List) and (row := _row(home.field, entry)):
                return _moved(entry, home, [row])
        return None

    def _as_gear(self, part: Entry) -> Entry | None:
        pieces, _is_all = gear.pieces_in(part)
        return self._row_of(pieces[0], part) if pieces else None

    def _row_of(self, piece: gear.Piece, entry: Entry) -> Entry | None:
        """None unless it goes in whole, since a row without its rating would have another."""
        field = self._homes.fields.get(piece.key)
        if not (isinstance(field, List) and gear.is_listed_in(field) and may_hold(field, entry)):
            return None
        try:
            clean_all(field.columns, piece.cells)
        except Refusal:
            return None
        filed = Entry(label=piece.cells["name"], kind=TextField.kind, value=piece.words)
        return _moved(filed, Home(field), [piece.cells])

    def _unmatched(self, entry: Entry) -> Entry:
        """Words beside a condition, and a consequence on a sheet that has none, are plain notes."""
        is_consequence = entry.key == CONSEQUENCES and self._lacks_consequences
        if entry.is_extra or not (is_consequence or (entry.kind == TextField.kind and not entry.key)):
            return entry
        note = Entry(label=entry.label, kind=TextField.kind, value=_text_in(entry), sight=entry.sight)
        if self._homes.conditions(entry.label):
            return replace(note, other_keys=["notes"])
        if not is_consequence:
            return entry
        taken = Entry(label=note.value, kind=State.kind, value=True)
        if self._homes.conditions(taken.label, exactly=True):
            return self._by_label(taken) or note
        if labels.meaning(entry.label, labels.SECTIONS) == CONSEQUENCES:
            return note
        return replace(note, label=f"{_('Consequence')} ({entry.label})")


def _parts(entry: Entry) -> list[Entry]:
    """The things with names of their own that it holds."""
    if entry.kind == Ratings.kind and isinstance(entry.value, dict):
        return [
            Entry(label=name, kind=Pool.kind, value=rank, heading=entry.heading)
            for name, rank in entry.value.items()
        ]
    boxes: dict[str, list[bool]] = defaultdict(list)
    for name, marked in zip(entry.box_labels, entry.value if entry.box_labels else (), strict=False):
        boxes[name].append(marked)
    return [
        *(Entry(label=name, kind=State.kind, value=True) for name in entry.ticked),
        *(Entry(label=name, kind=BOXES, value=marks) for name, marks in boxes.items()),
    ]


def _without(entry: Entry, gone: set[str]) -> Entry:
    if entry.ticked:
        return replace(entry, value=", ".join(each for each in entry.ticked if each not in gone))
    if entry.box_labels:
        kept = [each for each in zip(entry.box_labels, entry.value, strict=False) if each[0] not in gone]
        return replace(
            entry, value=[each[1] for each in kept], box_labels=[each[0] for each in kept], size=None
        )
    return replace(entry, value={name: rank for name, rank in entry.value.items() if name not in gone})


def _moved(entry: Entry, home: Home, value: Any) -> Entry | None:
    if value is None:
        return None
    field, is_same = home.field, home.field.kind == entry.kind
    return Entry(
        label=entry.label,
        kind=field.kind,
        value=value,
        sight=entry.sight,
        key=field.key,
        origin=field,
        or_extra=is_same and entry.or_extra,
        size=entry.size if is_same else None,
        box_labels=entry.box_labels,
        source=entry,
    )


def _value_for(home: Home, entry: Entry) -> Any:
    """None if the entry does not say what such a field holds."""
    number, text = _number_in(entry), _text_in(entry)
    match home.field:
        case Ratings() if home.part:
            return None if number is None else {home.part: number}
        case Ratings() if entry.kind == Ratings.kind and not isinstance(home.field, Scores):
            return entry.value
        case Conditions() if home.part:
            return _condition_for(home.field, home.part, entry)
        case Slots() if home.part and text:
            return {home.part: {"text": text}}
        case Track():
            return _marks_for(home.field, entry)
        case Pool() if entry.kind != Track.kind:  # a marked box may be a point held, or one spent
            return number
        case TextField() if text:
            return text
        case List() if text and not gear.is_listed_in(home.field):
            return [{home.field.columns[0].key: line} for line in text.splitlines() if line.strip()]
        case State():
            return _state_for(home.field, entry)
    return None


def _condition_for(field: Conditions, key: str, entry: Entry) -> Any:
    marked = sum(entry.value) if entry.kind == BOXES else _number_in(entry)
    if entry.value is True:
        marked = next(each.boxes if each.at_once else 1 for each in field.slots if each.key == key)
    return None if marked is None else {key: {MARKED.key: marked}}


def _marks_for(track: Track, entry: Entry) -> Any:
    if entry.kind in (Track.kind, BOXES):
        return entry.value
    marked = 1 if entry.value is True and track.boxes == 1 else _number_in(entry)
    return [True] * marked if marked is not None and 0 <= marked <= MAX_BOXES else None


def _state_for(field: State, entry: Entry) -> Any:
    number, text = _number_in(entry), _text_in(entry)
    match field.input:
        case DieSize() if die := ONE_DIE.fullmatch(text):
            return int(die[1])
        case Number() | DieSize():
            return number
        case Flag() if entry.kind == BOXES:
            return any(entry.value)
        case Flag() if entry.value is True or number in (0, 1):
            return number != 0
        case Choice(choices=choices):
            said = plain(_row_text(entry))
            return next((key for key in choices if said in names(in_every_language(choices[key]))), None)
    return None


def _number_in(entry: Entry) -> int | None:
    if entry.kind == Track.kind and isinstance(entry.value, list):
        return entry.value.count(True)
    return as_number(entry.value) if type(entry.value) in (int, str) else None


def _text_in(entry: Entry) -> str:
    if entry.kind == Slots.kind:
        return as_text([each.get("text") for each in records(entry.value)])
    return entry.value if isinstance(entry.value, str) else ""


def _row_text(entry: Entry) -> str:
    """That of a stunt or an extra too."""
    return as_text(entry.value[0]["text"]) if entry.origin is ROWS else _text_in(entry)


def _row(field: List, entry: Entry) -> dict[str, Any] | None:
    """Under a list's heading, a label names the row. That of an aspect only names its place."""
    name, *others = field.columns
    text = _row_text(entry)
    if field.is_aspect:
        return {name.key: text} if text else None
    if entry.kind not in (List.kind, TextField.kind) or gear.is_listed_in(field):
        return None
    suited = (Number, Text) if as_number(text) is not None else (Text,)
    column = next((each.key for kind in suited for each in others if isinstance(each, kind)), "…")
    return {name.key: entry.label, column: text}
