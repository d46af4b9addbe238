"""Sends an entry to the field or condition of the same name, in the shape that it takes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation

from characters.importers.foreign.labels import words
from characters.importers.foreign.loose import as_number, as_text, records
from characters.importers.newcomers import Entry, Newcomer
from rules.defined import DefinedGame
from rules.definitions import fields as kinds
from rules.definitions.controls import DieSize
from rules.definitions.parts import Label, Named
from rules.inputs import Choice, Flag, Number, Text
from rules.overlays.bases import in_every_language
from rules.sheets import Field, List, Pool, Ratings, Scores, Sheet, Sight, Slots, State, TextField, Track
from rules.sheets.conditions import MARKED, Conditions
from rules.sheets.custom import MAX_BOXES
from rules.system import System

BOXES = "boxes"  # a kind of entry: those of a track that have one name
ONE_DIE = re.compile(r"(?:1 × )?1?d([0-9]{1,3})", re.IGNORECASE)


class Home(NamedTuple):
    field: Field
    part: str = ""  # a trait or a slot


class Matcher:
    def __init__(self, rules: System, sheet: Sheet, sight: Sight, *, npc: bool) -> None:
        self._homes: dict[str, list[Home]] = defaultdict(list)
        for label, key, part in (*_conditions(sheet), *_named_by_gm(rules, sheet, npc=npc)):
            if (field := sheet.fields.get(key)) and field.sight <= sight:
                for name in _names(label):
                    self._homes[name].append(Home(field, part))

    def numbered(self, newcomer: Newcomer) -> Iterator[tuple[int, Entry]]:
        """A part that leaves its entry has a number of its own, which is the same on any sheet."""
        entries = newcomer.entries
        spare, taken, was_named = count(len(entries)), {each.key for each in entries}, False
        for number, entry in enumerate(entries):
            if newcomer.system and not entry.is_extra:  # Destino's own file goes by keys
                yield number, entry
            elif not (entry.names_previous and was_named):
                parts = {next(spare): self._by_label(each) for each in _parts(entry)}
                moved = {own_number: part for own_number, part in parts.items() if part}
                yield from moved.items()
                rest = _without(entry, {each.label for each in moved.values()}) if moved else entry
                named = self._by_label(rest)
                if named and entry.is_extra and named.key in taken:
                    named = None
                was_named = bool(named)
                yield number, named or self._by_heading(rest) or rest

    def _by_label(self, entry: Entry) -> Entry | None:
        moved = (_moved(entry, each, _value_for(each, entry)) for each in self._homes_for(entry, entry.label))
        return next(filter(None, moved), None)

    def _by_heading(self, entry: Entry) -> Entry | None:
        for home in self._homes_for(entry, entry.heading):
            if isinstance(home.field, List) and (row := _row(home.field, entry)):
                return _moved(entry, home, [row])
        return None

    def _homes_for(self, entry: Entry, name: str) -> list[Home]:
        homes = [] if entry.is_aside else self._homes.get(_plain(name)) or self._unnumbered(name)
        # Under its own heading, "Mild" can be a slot of the GM's. Anywhere else it is the game's.
        if entry.kind == "slots" and entry.heading:
            homes = [each for each in homes if Home(each.field) in self._homes.get(_plain(entry.heading), [])]
        return [each for each in homes if entry.sight <= max(each.field.sight, Sight.SHEET)]

    def _unnumbered(self, name: str) -> list[Home]:
        """Sheets often write what a condition absorbs beside it: "Angry (1)"."""
        homes = self._homes.get("".join(each for each in words(name) if not each.isdigit()), [])
        return [each for each in homes if isinstance(each.field, Conditions)]


def _plain(name: str) -> str:
    return "".join(words(name))


def _names(label: Label) -> set[str]:
    return set(map(_plain, label.values() if isinstance(label, dict) else [label])) - {""}


def _conditions(sheet: Sheet) -> Iterator[tuple[Label, str, str]]:
    """They are named as the sheet is laid out, so that is done in each language."""
    if not sheet.lay_out or not any(isinstance(each, Conditions) for each in sheet.fields.values()):
        return
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            fields = [each for section in sheet.lay_out(sheet.stored) for each in section.fields]
        for field in (each for each in fields if isinstance(each, Conditions)):
            yield from ((each.name, field.key, each.key) for each in field.slots)


def _named_by_gm(rules: System, sheet: Sheet, *, npc: bool) -> Iterator[tuple[Label, str, str]]:
    """Each name, with the key of its field and of its part."""
    if not isinstance(rules, DefinedGame):
        return
    for key, field in rules.checked.sheets[rules.sheets.type_of(sheet.stored, npc=npc)].added.items():
        yield field.label or key, key, ""
        parts: Iterable[Named] = ()
        if isinstance(field, kinds.Ratings | kinds.Slots):
            parts = field.traits if isinstance(field, kinds.Ratings) else field.slots
        yield from ((each.label or each.key, key, each.key) for each in parts)
    yield from ((each.label, each.key, "") for each in rules.game.built_in if each.part == "field")


def _parts(entry: Entry) -> list[Entry]:
    """The things with names of their own that it holds."""
    if entry.kind == Ratings.kind and isinstance(entry.value, dict):
        return [Entry(label=name, kind=Pool.kind, value=rank) for name, rank in entry.value.items()]
    boxes: dict[str, list[bool]] = defaultdict(list)
    for name, marked in zip(entry.box_labels, entry.value if entry.box_labels else (), strict=False):
        boxes[name].append(marked)
    return [
        *(Entry(label=name, kind=State.kind, value=True) for name in entry.ticked),
        *(Entry(label=name, kind=BOXES, value=marks) for name, marks in boxes.items()),
    ]


def _without(entry: Entry, names: set[str]) -> Entry:
    if entry.ticked:
        return replace(entry, value=", ".join(each for each in entry.ticked if each not in names))
    if entry.box_labels:
        kept = [each for each in zip(entry.box_labels, entry.value, strict=False) if each[0] not in names]
        return replace(
            entry, value=[each[1] for each in kept], box_labels=[each[0] for each in kept], size=None
        )
    return replace(entry, value={name: rank for name, rank in entry.value.items() if name not in names})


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
        case List() if text:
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
    if entry.kind == Track.kind:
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
            return next((k for k in choices if _plain(text) in _names(in_every_language(choices[k]))), None)
    return None


def _number_in(entry: Entry) -> int | None:
    if entry.kind == Track.kind and isinstance(entry.value, list):
        return entry.value.count(True)
    return as_number(entry.value) if type(entry.value) in (int, str) else None


def _text_in(entry: Entry) -> str:
    if entry.kind == Slots.kind:
        return as_text([each.get("text") for each in records(entry.value)])
    return entry.value if isinstance(entry.value, str) else ""


def _row(field: List, entry: Entry) -> dict[str, Any] | None:
    """Under a list's heading, a label names the row. That of an aspect only names its place."""
    name, *others = field.columns
    text = as_text(entry.value[0]["text"]) if entry.kind == List.kind else _text_in(entry)
    if field.is_aspect:
        return {name.key: text} if text else None
    if entry.kind not in (List.kind, TextField.kind):
        return None
    suited = (Number, Text) if as_number(text) is not None else (Text,)
    column = next((each.key for kind in suited for each in others if isinstance(each, kind)), "…")
    return {name.key: entry.label, column: text}
