"""Makes the key of a new part from its label, so that a GM need not know that there are any."""

import re
import string
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from destino.editor.bases import base_under
from destino.editor.languages import written_in
from destino.editor.places import Placed
from rules.definitions import fields as kinds
from rules.definitions import limits, roll_names, sheet_names
from rules.definitions.checked import AMOUNT, LEFT, TAKEN
from rules.definitions.checks import is_key
from rules.definitions.game import Game
from rules.definitions.parts import Named
from rules.definitions.rolls import Group, Roll
from rules.formulas.syntax import as_name

# What would hide a name of the sheet from some formula.
NOT_FOR_SHEETS = {*sheet_names.RESERVED, *sheet_names.OF_EVERY_ROW, *roll_names.RESERVED, AMOUNT, TAKEN, LEFT}


def key_from(label: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", as_name(label))).replace("extra_", "extra")
    stem = stem[: limits.KEY_LENGTH - 5].rstrip("_")
    if not is_key(f"{stem}_2"):
        stem = f"n{stem}" if is_key(f"n{stem}") else "n"
    candidates = chain([stem], (f"{stem}_{number}" for number in count(2)))
    return next(key for key in candidates if is_key(key) and key not in taken)


def with_keys(placed: Placed, used: Mapping[str, str]) -> Any:
    """The part, with a key for all in it that has none. `used` is what sheets have ever stored."""
    part = placed.part
    if isinstance(part, Named) and not part.key:
        part = replace(part, key=_new_key(placed, used))
    for name in placed.holders:
        for index in range(len(placed.holders[name].parts)):
            holder = Placed(part, placed.holder, placed.index).holders[name]
            if isinstance(child := holder.parts[index], Named) and not child.key:
                keyed = with_keys(Placed(child, holder, index), used)
                part = replace(part, **{name: (*holder.parts[:index], keyed, *holder.parts[index + 1 :])})
    return part


def names_on_sheets(game: Game) -> set[str]:
    return {*_names_of(field for section in game.sections for field in section.fields), *_built_in(game)}


def _built_in(game: Game) -> set[str]:
    base = base_under(game)
    return {*base.keys("field"), *base.keys("trait")}


def _new_key(placed: Placed, used: Mapping[str, str]) -> str:
    assert placed.holder, "the game itself has no key"
    label, game = written_in(placed.part.label), placed.game
    taken, tables = {each.key for each in placed.holder.parts}, {each.key for each in game.tables}
    match placed.holder.attribute.name:
        case "marks":
            letters = (
                each for each in label.lower() + string.ascii_lowercase if each in string.ascii_lowercase
            )
            return next((each for each in letters if each not in taken), "z")
        case "fields" | "traits" | "tables":
            ever = {key.rpartition(".")[2] for key, kind in used.items() if "." not in key or kind == "trait"}
            taken |= {
                *NOT_FOR_SHEETS,
                *tables,
                *_beside(placed),
                *ever - names_on_sheets(game),
                *_built_in(game),
            }
        case "columns" | "slots":
            field = f"{placed.holder.owner.part.key}."
            taken |= {*sheet_names.OF_EVERY_ROW, *(key.removeprefix(field) for key in used if "." in key)}
        case "rolls" | "harm":
            taken |= {*(each.key for each in (*game.rolls, *game.harm)), *base_under(game).keys("move")}
        case "inputs" | "dice" | "readings" | "flags" | "options":
            roll = placed.within(Roll)
            own = (*roll.inputs, *roll.dice, *roll.readings, *roll.flags, *roll.options)
            taken |= {*roll_names.RESERVED, sheet_names.TARGET, *tables, *names_on_sheets(game)}
            taken |= {each.key for each in own}
            taken |= set() if isinstance(placed.part, Group) else {*roll_names.NOT_FOR_INPUTS}
    return key_from(label or placed.holder.attribute.name, taken)


def _beside(placed: Placed) -> Iterator[str]:
    """A hero and a monster may each have a field of one kind under one key, so that a roll finds either."""
    section, field = placed.within(kinds.Section), placed.within(kinds.Entry)
    yield from _names_of([field, *section.fields] if field else [])  # as they are now, if they are new
    for other in placed.game.sections:
        is_apart = (
            section and section.sheets and other.sheets and set(section.sheets).isdisjoint(other.sheets)
        )
        yield from _names_of(each for each in other.fields if not is_apart or type(each) is not type(field))


def _names_of(fields: Iterable[Named]) -> Iterator[str]:
    for field in fields:
        yield field.key
        yield from (trait.key for trait in getattr(field, "traits", ()))
