"""A built-in game, described in the terms of a definition."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation

from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions.bases import Base
from rules.definitions.checks import is_key
from rules.definitions.parts import Label, Named, words
from rules.definitions.sheet_names import OF_EVERY_ROW, SIGHTS
from rules.refusals import Words
from rules.sheets import Due, Field, Figure, List, Pool, Ratings, Section, Sight, State, Track, Wounds
from rules.system import System

SEEN_BY = {sight: name for name, sight in SIGHTS.items()}


@cache
def base_of(system: System) -> Base:
    sections = every_section(system)
    fields = _fields(system)
    ratings = [each for each in fields.values() if isinstance(each, Ratings)]
    return Base(
        system.key,
        system.name,
        parts={
            "section": {each.key: each.label for each in sections},
            "field": {key: each.label for key, each in fields.items()},
            "trait": {key: system.vocabulary.labels[key] for each in ratings for key in each.offered},
            "move": {each.key: each.label for each in system.moves},
        },
        fields=list(filter(None, map(_described, fields.values()))),
        fixed=system.fixed_fields,
        personal_fields=system.personal_fields,
        sections={
            section.key: {field.key for each in sections if each.key == section.key for field in each.fields}
            for section in sections
        },
        rolled=system.rolled_fields,
        has_aspects=system.aspect_rules is not None,
        has_invokes=bool(system.aspect_rules and system.aspect_rules.invokes),
        clicks={key: (fields[key].move, fields[key].move_input) for key in system.rolled_fields},
    )


@cache
def blanks_of(system: System) -> dict[str, Field]:
    """What formulas read for a built-in field that a sheet does not have."""
    return {each.key: emptied(_fields(system)[each.key]) for each in base_of(system).fields}


def every_section(system: System) -> list[Section]:
    """Those of its own layouts, and those that any switch among its options brings."""
    switches = (each for each in system.option_inputs(system.options({})) if isinstance(each, inputs.Flag))
    options = system.options({each.key: True for each in switches})
    layouts = [*system.layouts(), *(system.sections({}, options, npc=npc) for npc in (False, True))]
    return [section for layout in layouts for section in layout]


def emptied(field: Field) -> Field:
    """With no points and no boxes."""
    match field:
        case Pool():
            return replace(field, start=0, maximum=0)
        case Track():
            return replace(field, boxes=0)
    return field


@cache
def _fields(system: System) -> dict[str, Field]:
    """Laid out once for each language, since a game may word a label as it goes, and these are kept."""
    found: dict[str, Field] = {}
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for field in (each for section in every_section(system) for each in section.fields):
                found.setdefault(field.key, field)
                labels[field.key].setdefault(language, str(field.label))
    return {key: replace(field, label=words(labels[key])) for key, field in found.items()}


def in_every_language(words: Words) -> Label:
    said = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            said[language] = str(words)
    return said if len(set(said.values())) > 1 else str(words)


def _described(field: Field) -> kinds.Field | None:
    """Formulas read numbers and rows. Texts and the rules' own bookkeeping are left out."""
    common: dict[str, Any] = {
        "key": field.key,
        "label": in_every_language(field.label),
        "seen_by": SEEN_BY[field.sight],
    }
    match field:
        case Due() | Field(set_by=Sight.GM):
            return None
        case Pool():
            return kinds.Pool(low=field.floor, **common)
        case Track():
            return kinds.Track(**common)
        case Wounds():
            marks = tuple(Named(key.lower(), in_every_language(each)) for key, each in field.marks.items())
            return kinds.Wounds(levels=tuple(map(in_every_language, field.levels)), marks=marks, **common)
        case Ratings():
            labels = field.vocabulary.labels
            traits = [Named(key, in_every_language(labels[key])) for key in field.offered if is_key(key)]
            return kinds.Ratings(traits=tuple(traits), style="ranks", **common)
        case List() if isinstance(field.columns[0], inputs.Text | inputs.Name):
            first, *others = field.columns
            columns = [_column(each) for each in others if each.key not in OF_EVERY_ROW]
            name = kinds.Text(first.key, in_every_language(first.label))
            worth = 0 if field.worth else None
            return kinds.List(columns=(name, *filter(None, columns)), worth=worth, **common)
        case Figure(value=int()):
            return kinds.Derived(formula=0, **common)
        case State(input=inputs.Number(default=int()) | inputs.Number(required=True) as number):
            return kinds.Number(low=number.low, high=number.high, **common)
    return None


def _column(column: inputs.Input) -> kinds.Column | None:
    key, label = column.key, in_every_language(column.label)
    match column:
        case inputs.Number(default=int()):
            return kinds.Number(key, label, low=column.low, high=column.high)
        case inputs.Flag():
            return kinds.Tick(key, label)
    return None
