"""The names that the formulas of a part can use, each with what it stands for."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from destino.editor.places import Placed
from rules.definitions import fields as kinds
from rules.definitions.checked import AMOUNT, LEFT, TAKEN, CheckedGame
from rules.definitions.effects import Harm
from rules.definitions.parts import Named
from rules.definitions.roll_names import HAS_TARGET, OUTCOME, SIDES, TOTAL
from rules.definitions.rolls import Group, Option, Roll
from rules.definitions.sheet_names import TARGET
from rules.formulas import FUNCTIONS, NUMBER, DiceType, RowsType, TableType, TextType, Type
from rules.formulas.scopes import FACE
from rules.refusals import Words

BUILT_IN: dict[str, Words] = {
    TOTAL: gettext_lazy("Total"),
    OUTCOME: gettext_lazy("Outcome"),
    TARGET: gettext_lazy("Target"),
    HAS_TARGET: gettext_lazy("Whether there is a target"),
    FACE: gettext_lazy("What one die shows"),
    SIDES: gettext_lazy("Sides"),
    AMOUNT: gettext_lazy("All of the damage"),
    TAKEN: gettext_lazy("What this step took"),
    LEFT: gettext_lazy("What is left of the damage"),
    "max": gettext_lazy("Maximum"),
    "worth": gettext_lazy("Worth in a roll"),
    "value": gettext_lazy("Its number"),
    "key": gettext_lazy("Which one it is"),
}


def completions(checked: CheckedGame, placed: Placed) -> list[tuple[str, str]]:
    """The nearest first: a roll's own names, the sheet's, then columns, quoted choices and functions."""
    roll = next((each for each in placed.trail if isinstance(each.part, Roll)), None)
    parts = [*placed.trail[0].walk(), *(roll.walk() if roll else ())]
    labels = BUILT_IN | {each.part.key: each.part.name for each in parts if isinstance(each.part, Named)}
    found = {
        name: " › ".join(str(labels.get(step, step)) for step in name.strip("'").split("."))
        for name in _with_their_parts(_names(checked, placed))
    }
    functions = {f"{name}(": _("A function: %s") % usage for name, usage in FUNCTIONS.items()}
    return list((found | functions).items())


def _names(checked: CheckedGame, placed: Placed) -> Mapping[str, Type]:
    if (roll := placed.within(Roll)) and (names := checked.rolls.get(roll.key)):
        of_one_die = names.faces.row if isinstance(placed.part, Group | Option) else {}
        return {**of_one_die, **names.own, **names.scope.names}
    if roll:
        return {**{each.key: DiceType(1) for each in roll.dice}, **checked.scope.names}
    if isinstance(placed.part, kinds.Ratings):
        return {"value": NUMBER, **checked.scope.names}
    return (checked.harm_scope if placed.within(Harm) else checked.scope).names


def _with_their_parts(names: Mapping[str, Type]) -> Iterator[str]:
    yield from sorted(names, key=lambda name: (isinstance(names[name], RowsType | TableType), "." in name))
    for of_type in names.values():
        match of_type:
            case RowsType():
                yield from of_type.columns
            case DiceType():
                yield FACE
            case TextType():
                yield from (f"'{each}'" for each in of_type.choices)
