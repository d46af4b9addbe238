"""The names that the formulas of a part can use, each with what it stands for and where it works."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from destino.editor.labels import label_for, labels_at
from destino.editor.places import Placed
from rules.definitions import fields as kinds
from rules.definitions.checked import CheckedGame
from rules.definitions.effects import Harm
from rules.definitions.roll_names import OUTCOME, SIDES, TOTAL, RollNames
from rules.definitions.rolls import Group, Option, Outcome, Reading, Roll
from rules.formulas import FUNCTIONS, DiceType, RowsType, TableType, TextType, Type
from rules.formulas.scopes import FACE, OVER_MANY

# Where a caret can be, as static/js/editor-names.js works it out. Besides these: "sum(" at the first
# argument of that function, "gear," past that first argument, and "#reroll" anywhere in that control.
VALUE = "value"  # wherever a number or a word can go
WORD = "word"  # after =, a comma or a quote
AT_MANY = tuple(f"{each}(" for each in OVER_MANY)
AT_LOOKUP = "lookup("
OF_EACH_DIE = ("#reroll", "#explode")


class Completion(NamedTuple):
    name: str
    label: str
    where: list[str]  # any one of these


def completions(checked: CheckedGame, placed: Placed) -> list[Completion]:
    """The nearest first: a row's columns, a roll's own names, the sheet's, quoted choices and functions."""
    labels, found = labels_at(placed), dict[str, list[str]]()
    for name, where in _with_places(_names(checked, placed), placed, _too_late(checked, placed)):
        found.setdefault(name, []).extend(where)
    return [
        *(Completion(name, label_for(name, labels), where) for name, where in found.items()),
        *(Completion(f"{name}(", _("A function: %s") % usage, [VALUE]) for name, usage in FUNCTIONS.items()),
    ]


def _names(checked: CheckedGame, placed: Placed) -> Mapping[str, Type]:
    if names := _roll_names(checked, placed):
        circular = _follows_from(names, _worked_out(placed))
        return {
            name: each for name, each in {**names.own, **names.scope.names}.items() if name not in circular
        }
    if roll := placed.within(Roll):
        return {**{each.key: DiceType(1) for each in roll.dice}, **checked.scope.names}
    known = (checked.harm_scope if placed.within(Harm) else checked.scope).names
    itself = placed.part.key if isinstance(placed.part, kinds.Derived) else ""
    return {name: each for name, each in known.items() if name != itself}


def _roll_names(checked: CheckedGame, placed: Placed) -> RollNames | None:
    return checked.rolls.get(roll.key) if (roll := placed.within(Roll)) else None


def _worked_out(placed: Placed) -> str:
    """The name that the formulas of this part give a value to."""
    if placed.holder and placed.holder.attribute.name == "outcomes":
        return OUTCOME
    if isinstance(placed.part, Roll):
        return TOTAL
    return placed.part.key if isinstance(placed.part, Group | Reading | Outcome) else ""


def _follows_from(names: RollNames, source: str) -> set[str]:
    return {name for name, sources in names.sources.items() if source in sources}


def _too_late(checked: CheckedGame, placed: Placed) -> frozenset[str]:
    """What only the dice can tell, for a part with formulas that are worked out before them."""
    part, names = placed.part, _roll_names(checked, placed)
    is_early = isinstance(part, Roll | Group) or (
        isinstance(part, Option) and part.timing == "before" and not placed.is_new
    )
    return names.after_dice if names and is_early else frozenset()


def _with_places(
    names: Mapping[str, Type], placed: Placed, too_late: frozenset[str]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield from _of_each(names, placed)
    for name in sorted(names, key=lambda name: "." in name):
        if name not in too_late:
            yield name, _places_for(names[name])
        elif isinstance(placed.part, Roll):
            yield name, ("#total",)
    for of_type in names.values():
        if isinstance(of_type, TextType):
            yield from ((f"'{each}'", (WORD,)) for each in of_type.choices if each)


def _of_each(names: Mapping[str, Type], placed: Placed) -> Iterator[tuple[str, tuple[str, ...]]]:
    """What has a value only for one row, one trait or one die."""
    match placed.part:
        case Group() | Option():
            yield from ((name, OF_EACH_DIE) for name in (FACE, SIDES))
        case kinds.Ratings():
            yield "value", ("#worth",)
        case kinds.List(columns=columns):
            yield from ((each.key, ("#worth",)) for each in columns if each.key)
    for name, of_type in names.items():
        if isinstance(of_type, RowsType | DiceType):
            inner = of_type.columns if isinstance(of_type, RowsType) else [FACE]
            yield from ((each, (f"{name},",)) for each in inner)


def _places_for(of_type: Type) -> tuple[str, ...]:
    match of_type:
        case RowsType():
            return *AT_MANY, AT_LOOKUP
        case TableType():
            return (AT_LOOKUP,)
        case DiceType():
            return VALUE, *AT_MANY
    return (VALUE,)
