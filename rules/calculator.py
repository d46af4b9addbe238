"""One rule resolved by itself, with nothing stored: for bots, and for tables that roll real dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.dice import Dice, GivenDice, parse
from rules.dice.notation import MAX_DICE, MAX_LENGTH, MAX_NUMBER
from rules.inputs import Input, Number, Text, as_mapping, clean_all
from rules.moves import roll_expression
from rules.refusals import Invalid

Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Numbers(Input):
    kind = "numbers"

    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER

    def clean(self, value: object) -> list[int | None]:
        if not isinstance(value, list) or len(value) > MAX_DICE:
            raise Invalid(_("This must be a list of numbers. The most it can hold: %d.") % MAX_DICE)
        number = Number(self.key, self.label, low=self.low, high=self.high, required=True)
        return [number.clean(each) for each in value]


FACES = Numbers("dice", gettext_lazy("Dice"))


@dataclass(frozen=True)
class Rule:
    key: str
    inputs: Sequence[Input]
    resolve: Callable[[Values, Values, Dice], dict[str, Any]]

    def calculate(self, given: object, options: Values, dice: Dice) -> dict[str, Any]:
        """Resolve with the faces in `given`, or with `dice` where there are none."""
        values = clean_all(self.inputs, {k: v for k, v in as_mapping(given).items() if k != "options"})
        if values.get("dice") is None:
            return self.resolve(values, options, dice)
        faces = GivenDice(values["dice"])
        result = self.resolve(values, options, faces)
        faces.check_all_used()
        return result


def _roll(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    outcome = roll_expression(parse(given["expression"]), dice)
    return {"expression": outcome.expression, "dice": outcome.faces, "total": outcome.total}


DICE_RULES = (Rule("roll", [Text("expression", gettext_lazy("Dice"), limit=MAX_LENGTH), FACES], _roll),)
