"""Ready-made types of shared sheet, each fitted to the game that it is added to."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rules.definitions import fields as kinds
from rules.definitions import file
from rules.definitions.any_sheet import stored_as
from rules.definitions.bases import Base
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.definitions.rolls import Pick, Roll
from rules.overlays.bases import base_of
from rules.overlays.hiding import hidden_on, types_of, with_hidden
from rules.overlays.usual import usual_ratings
from rules.systems import SYSTEMS

_PRESETS = file.read(Path(__file__).with_name("presets.toml").read_text(encoding="utf-8"))
SHARED_SHEETS = {each.key: each for each in _PRESETS.sheets if each.shared}
# Of a built-in game's fields, those that suit a ship as well as they do a person.
KEPT = ("aspects", "consequences", "stunts", "weapons", "armour", "scale")
ALSO_KEPT = {"crew": ("conditions",), "faction": ("conditions",)}  # they are made of people
POINTS = 10  # in a game whose harm comes off a pool


def with_shared_sheet(game: Game, preset: str, used: Mapping[str, str] | None = None) -> Game:
    """The game with one of `SHARED_SHEETS` as its last type. `used` has the kinds of all keys ever stored."""
    game = replace(game, sheets=game.sheets or _PRESETS.sheets[:1])
    earlier, system = tuple(types_of(game)), SYSTEMS.get(game.base)
    base = base_of(system) if system else Base()
    sheet = _with_free_key(SHARED_SHEETS[preset], earlier)
    section = next(each for each in _PRESETS.sections if each.key == preset)
    fields = tuple(_fitted(each, game, base) for each in _with_free_keys(section, game, base, used or {}))
    section = _with_free_key(section, [each.key for each in game.sections])
    ratings = next(each.key for each in fields if isinstance(each, kinds.Ratings))
    game = replace(
        game,
        sheets=(*game.sheets, sheet),
        sections=(
            *(replace(each, sheets=each.sheets or earlier) for each in game.sections),
            replace(section, sheets=(sheet.key,), fields=fields),
        ),
        rolls=tuple(_for_both(each, game, ratings, sheet.key) for each in game.rolls),
    )
    for part, key in _only_for_people(base, kept=(*KEPT, *ALSO_KEPT.get(preset, ()))):
        game = with_hidden(game, part, key, {*hidden_on(game, part, key), sheet.key})
    return game


def without_shared_sheet(game: Game, sheet: str) -> Game:
    """With all that only it had."""

    def others(parts: tuple[Any, ...]) -> tuple[Any, ...]:
        kept = (each for each in parts if each.sheets != (sheet,))
        return tuple(replace(each, sheets=tuple(k for k in each.sheets if k != sheet)) for each in kept)

    left = replace(
        game,
        sheets=tuple(each for each in game.sheets if each.key != sheet),
        sections=others(game.sections),
        built_in=others(game.built_in),
    )
    gone = {each.key for each in _fields(game)} - {each.key for each in _fields(left)}
    return replace(left, rolls=tuple(_not_picking(each, gone) for each in others(game.rolls)))


def _fields(game: Game) -> Iterator[kinds.Field]:
    return (field for section in game.sections for field in section.fields)


def _with_free_key(part: Any, taken: Collection[str]) -> Any:
    keys = chain([part.key], (f"{part.key}_{number}" for number in count(2)))
    return replace(part, key=next(key for key in keys if key not in taken))


def _with_free_keys(
    section: kinds.Section, game: Game, base: Base, used: Mapping[str, str]
) -> Iterator[kinds.Field]:
    """A key that sheets once stored in the same way is free: a ship that comes back has its values."""
    traits = (trait for field in _fields(game) for trait in getattr(field, "traits", ()))
    of_rolls = (each for r in game.rolls for each in (*r.inputs, *r.dice, *r.readings, *r.flags, *r.options))
    named: list[Named] = [*_fields(game), *traits, *of_rolls, *game.tables]
    taken = {*(each.key for each in named), *base.keys("field"), *base.keys("trait")}
    for field in section.fields:
        own = _with_free_key(field, taken | {key for key, kind in used.items() if kind != stored_as(field)})
        if isinstance(own, kinds.Ratings):
            own = replace(own, traits=tuple(_with_free_key(each, taken) for each in own.traits))
        yield own


def _fitted(field: kinds.Field, game: Game, base: Base) -> kinds.Field:
    system = SYSTEMS.get(game.base)
    match field:
        case kinds.Text():
            return replace(field, aspect=base.has_aspects)
        case kinds.Ratings() if system:
            return replace(field, **usual_ratings(system))
        case kinds.Ratings() if stats := _stats(game):
            return replace(
                stats, key=field.key, label=field.label, traits=field.traits, hint="", on_card=True
            )
        case kinds.Track():
            return replace(field, hits="any") if system else _as_the_games_harm(field, game)
    return field


def _stats(game: Game) -> kinds.Ratings | None:
    return next((each for each in _fields(game) if isinstance(each, kinds.Ratings)), None)


def _as_the_games_harm(track: kinds.Track, game: Game) -> kinds.Field:
    """Under the key of what takes a character out, since that is where the game's attacks land."""
    vital = next(
        (each for each in _fields(game) if isinstance(each, kinds.Pool | kinds.Track) and each.out), track
    )
    if isinstance(vital, kinds.Pool):
        return kinds.Pool(
            vital.key, track.label, seen_by=track.seen_by, on_card=True, maximum=POINTS, out=True
        )
    return replace(track, key=vital.key, out=True)


def _for_both(roll: Roll, game: Game, ratings: str, sheet: str) -> Roll:
    """A roll that picks one of the game's stats can pick one of these. The others stay with people."""
    stats = None if game.base in SYSTEMS else _stats(game)
    picks = [each for each in roll.inputs if isinstance(each, Pick) and stats and stats.key in each.among]
    if not picks:
        return replace(roll, sheets=roll.sheets or tuple(types_of(game))) if roll.listed else roll
    asked = (
        replace(each, among=(*each.among, ratings)) if each in picks and isinstance(each, Pick) else each
        for each in roll.inputs
    )
    return replace(roll, inputs=tuple(asked), sheets=(*roll.sheets, sheet) if roll.sheets else ())


def _not_picking(roll: Roll, gone: Collection[str]) -> Roll:
    asked = (
        replace(each, among=tuple(key for key in each.among if key not in gone) or each.among)
        if isinstance(each, Pick)
        else each
        for each in roll.inputs
    )
    return replace(roll, inputs=tuple(asked))


def _only_for_people(base: Base, kept: Collection[str]) -> Iterator[tuple[str, str]]:
    for section, fields in base.sections.items():
        spare = sorted(key for key in fields if key not in kept and base.can_hide("field", key, shared=True))
        yield from [("section", section)] if len(spare) == len(fields) else (("field", key) for key in spare)
