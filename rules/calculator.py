"""One rule resolved by itself, with nothing stored: for bots, and for tables that roll real dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy

from rules.dice import Dice, GivenDice, parse
from rules.dice.limits import MAX_TYPED
from rules.inputs import Input, Numbers, Text, as_mapping, clean_all
from rules.outcomes import roll_expression

Values = Mapping[str, Any]


FACES = Numbers("dice", gettext_lazy("Dice"))


@dataclass(frozen=True)
class Rule:
    key: str
    inputs: Sequence[Input]
    resolve: Callable[[Values, Values, Dice], dict[str, Any]]
    reads_faces: bool = False  # it takes `dice` as one pool of several, and may still need to roll

    def calculate(self, given: object, options: Values, dice: Dice) -> dict[str, Any]:
        """Resolve with the faces in `given`, or with `dice` where there are none."""
        values = clean_all(self.inputs, {k: v for k, v in as_mapping(given).items() if k != "options"})
        if self.reads_faces or values.get("dice") is None:
            return self.resolve(values, options, dice)
        faces = GivenDice(values["dice"])
        result = self.resolve(values, options, faces)
        faces.check_all_used()
        return result


def _roll(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    expression = parse(given["expression"])
    outcome = roll_expression(expression, dice)
    return {
        "expression": outcome.expression,
        "dice": outcome.faces,
        "total": outcome.total,
        "totals": list(outcome.totals or [outcome.total]),
        "note": expression.note,
    }


DICE_RULES = (Rule("roll", [Text("expression", gettext_lazy("Dice"), limit=MAX_TYPED), FACES], _roll),)
