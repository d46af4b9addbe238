"""The names by which another tool's file can find what a GM has added to a sheet, or turned on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from characters.importers import gear
from characters.importers.foreign import labels
from characters.importers.foreign.foundry import is_switched_off
from characters.importers.newcomers import Entry
from rules.defined import DefinedGame
from rules.definitions import fields as kinds
from rules.definitions.parts import Label, Named
from rules.inputs import Choice
from rules.overlays.bases import in_every_language
from rules.sheets import Field, Sheet, Sight, Slots, State, Track
from rules.sheets.conditions import Conditions
from rules.system import System

SCALE = "scale"
SPELLINGS = {"(?<=..)our": "or", "(?<=[iy])z(?=[aei])": "s", "ence": "ense"}  # British and American
TRACK_WORDS = re.compile(f"{labels.SECTIONS['stress']}|tracks?$|clock$")


class Home(NamedTuple):
    field: Field
    part: str = ""  # a trait or a slot


class Homes:
    def __init__(self, rules: System, sheet: Sheet, sight: Sight, *, npc: bool) -> None:
        self.fields: dict[str, Field] = {}
        self._by_name: dict[str, list[Home]] = defaultdict(list)
        self._tracks: dict[str, list[Home]] = defaultdict(list)
        for label, home in (*_turned_on(sheet), *_named_by_gm(rules, sheet, npc=npc)):
            if home.field.sight <= sight:
                self.fields[home.field.key] = sheet.fields[home.field.key]
                for name in _versions(label):
                    self._by_name[plain(name)].append(home)
                    if isinstance(home.field, Track):
                        self._tracks[_bare(name)].append(home)

    def named(self, name: str, entry: Entry) -> list[Home]:
        homes = [] if entry.is_aside else self._called(name) or self._loosely(name, entry)
        # Under its own heading, "Mild" can be a slot of the GM's. Anywhere else it is the game's.
        if entry.kind == Slots.kind and entry.heading:
            homes = [each for each in homes if Home(each.field) in self._called(entry.heading)]
        return [each for each in homes if may_hold(each.field, entry)]

    def conditions(self, name: str, *, exactly: bool = False) -> list[Home]:
        """Sheets often write beside one what it absorbs, or its kind: "4 - In peril", "Angry (fleeting)"."""
        unnumbered = " ".join(each for each in labels.words(_unbracketed(name)) if not each.isdigit())
        homes = self._called(name) or ([] if exactly or is_switched_off(name) else self._called(unnumbered))
        return [each for each in homes if isinstance(each.field, Conditions) and each.part]

    def _called(self, name: str) -> list[Home]:
        return self._by_name.get(plain(name), []) if plain(name) else []

    def _loosely(self, name: str, entry: Entry) -> list[Home]:
        if entry.kind != Track.kind or entry.key or not _bare(name):
            return self.conditions(name)
        return self.conditions(name) or self._tracks.get(_bare(name), [])


def may_hold(field: Field, entry: Entry) -> bool:
    return entry.sight <= max(field.sight, Sight.SHEET)


def plain(name: str) -> str:
    letters = "".join(labels.words(name))
    for pattern, usual in SPELLINGS.items():
        letters = re.sub(pattern, usual, letters)
    return letters


def names(label: Label) -> set[str]:
    return set(map(plain, _versions(label))) - {""}


def _versions(label: Label) -> Iterable[str]:
    return label.values() if isinstance(label, dict) else [label]


def _unbracketed(name: str) -> str:
    return re.sub(r"\([^()]*\)", " ", name)


def _bare(name: str) -> str:
    """A track may be "Social", "Social stress" or "Social (Presence)"."""
    return plain(" ".join(each for each in labels.words(_unbracketed(name)) if not TRACK_WORDS.match(each)))


def _is_a_dials(field: Field) -> bool:
    is_scale = field.key == SCALE and isinstance(field, State) and isinstance(field.input, Choice)
    return is_scale or isinstance(field, Conditions) or gear.is_listed_in(field)


def _turned_on(sheet: Sheet) -> Iterator[tuple[Label, Home]]:
    """Conditions and levels of scale are named as the sheet is laid out, so that is done in each language."""
    keys = {key for key, field in sheet.fields.items() if _is_a_dials(field)}
    if not (keys and sheet.lay_out):
        return
    laid_out: list[Field] = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            laid_out += [each for section in sheet.lay_out(sheet.stored) for each in section.fields]
    for field in (each for each in laid_out if each.key in keys):
        if isinstance(field, Conditions):
            yield from ((each.name, Home(sheet.fields[field.key], each.key)) for each in field.slots)
        else:
            yield in_every_language(field.label), Home(field)


def _named_by_gm(rules: System, sheet: Sheet, *, npc: bool) -> Iterator[tuple[Label, Home]]:
    if not isinstance(rules, DefinedGame):
        return
    named: list[tuple[Label, str, str]] = []
    for key, field in rules.checked.sheets[rules.sheets.type_of(sheet.stored, npc=npc)].added.items():
        parts: Iterable[Named] = ()
        if isinstance(field, kinds.Ratings | kinds.Slots):
            parts = field.traits if isinstance(field, kinds.Ratings) else field.slots
        named += [(field.label or key, key, ""), *((each.label or each.key, key, each.key) for each in parts)]
    named += [(each.label, each.key, "") for each in rules.game.built_in if each.part == "field"]
    yield from ((label, Home(sheet.fields[key], part)) for label, key, part in named if key in sheet.fields)
