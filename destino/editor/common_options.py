"""Adding an option of a common kind, which is worked into its roll with no formula to write."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from destino.editor.keys import with_keys
from destino.editor.places import Holder, Placed
from destino.editor.references import fields_of, named
from destino.editor.wording import wording_of
from rules import inputs
from rules.definitions import limits
from rules.definitions.fields import Pool
from rules.definitions.parts import Formula
from rules.definitions.roll_names import OUTCOME, PAID_WITH, TOTAL
from rules.definitions.rolls import Option, Roll
from rules.formulas.syntax import parse
from rules.refusals import Words

Given = Mapping[str, Any]


@dataclass(frozen=True)
class CommonOption:
    key: str
    icon: str
    label: Words
    example: Words
    name: Words  # that the option starts with
    suits: Callable[[Roll], bool]
    asks: Callable[[Roll], list[inputs.Input]]
    added: Callable[[Roll, Option, Given], Roll]

    def form(self, options: Holder) -> list[inputs.Input]:
        purses = fields_of(options.owner.game, *PAID_WITH)
        usual = next((each.key for each in purses if isinstance(each, Pool) and not each.out), "")
        name = pgettext_lazy("of a thing", "Name")
        return [
            inputs.Text("label", name, limit=limits.LABEL_LENGTH, required=True, default=str(self.name)),
            *self.asks(options.owner.part),
            inputs.Choice("pay", _("Paid with"), choices={**named(purses), "": _("Nothing")}, default=usual),
            inputs.Number("cost", _("Cost"), low=1, high=100, default=1, narrow=True),
        ]

    def roll(self, options: Holder, given: Given) -> Placed:
        """The roll, with the option in it."""
        option = with_keys(options.new(Option("", given["label"], pay=given["pay"], cost=given["cost"])), {})
        roll = options.owner
        return Placed(self.added(roll.part, option, given), roll.holder, roll.index)


def _with(roll: Roll, option: Option, **changed: Any) -> Roll:
    return replace(roll, options=(*roll.options, option), **changed)


def _ask_reroll(roll: Roll) -> list[inputs.Input]:
    hint = gettext("So many of those dice. With 0, all are rolled again.")
    choose = inputs.Number(
        "choose", gettext("The roller picks up to"), hint=hint, low=0, high=limits.DICE, default=0
    )
    stands = wording_of(Option)["keep"].choices
    keep = inputs.Choice("keep", gettext("What stands"), choices=stands, default="new")
    return [choose] if roll.total is None else [choose, keep]


def _reroll(roll: Roll, option: Option, given: Given) -> Roll:
    option = replace(option, choose=given["choose"], keep=given.get("keep", "new"))
    best = next((each.key for each in roll.outcomes if each.tone == "good"), "")
    return _with(
        roll, replace(option, timing="after", reroll=True, when=f"{OUTCOME} != '{best}'" if best else True)
    )


def _ask_dice(roll: Roll) -> list[inputs.Input]:
    which = inputs.Choice("group", gettext("Dice"), choices=named(roll.dice), default=roll.dice[0].key)
    how_many = inputs.Number("by", gettext("How many dice"), low=1, high=10, default=1, narrow=True)
    return [how_many, which] if len(roll.dice) > 1 else [how_many]


def _more_dice(roll: Roll, option: Option, given: Given) -> Roll:
    key = given.get("group", roll.dice[0].key)
    dice = (
        replace(each, count=_plus(each.count, given["by"], option)) if each.key == key else each
        for each in roll.dice
    )
    return _with(roll, option, dice=tuple(dice))


def _ask_bonus(roll: Roll) -> list[inputs.Input]:
    is_low_good = any(each.tone == "good" and f"{TOTAL} <" in str(each.when) for each in roll.outcomes)
    label, usual = gettext("Added to the total"), -2 if is_low_good else 2
    return [inputs.Number("by", label, low=-100, high=100, default=usual, narrow=True)]


def _bonus(roll: Roll, option: Option, given: Given) -> Roll:
    return _with(roll, option, total=_plus(roll.total or 0, given["by"], option))


def _plus(formula: Formula, times: int, option: Option) -> str:
    tree = parse(str(formula))
    is_test = isinstance(tree, ast.Compare | ast.BoolOp) or isinstance(getattr(tree, "op", None), ast.Not)
    term = option.key if abs(times) == 1 else f"{abs(times)} * {option.key}"
    return f"{f'({formula})' if is_test else formula} {'-' if times < 0 else '+'} {term}"


def without_option(roll: Roll, option: Option) -> Roll:
    """Nor the terms that were added for it, which come to 0 unless it is taken."""
    term = re.compile(rf" [+-] (\d+ \* )?{re.escape(option.key)}(?= [+-] |$)")

    def less(formula: Any) -> Any:
        left = term.sub("", formula) if isinstance(formula, str) else formula
        return int(left) if left != formula and left.isdecimal() else left

    return replace(
        roll,
        options=tuple(each for each in roll.options if each is not option),
        dice=tuple(replace(each, count=less(each.count)) for each in roll.dice),
        total=less(roll.total),
    )


COMMON_OPTIONS = (
    CommonOption(
        "reroll",
        "rotate-ccw",
        _("Roll again, for a cost"),
        _("After the dice, unless the outcome is the best"),
        pgettext_lazy("an option's name", "Roll again"),
        lambda roll: bool(roll.dice),
        _ask_reroll,
        _reroll,
    ),
    CommonOption(
        "die",
        "dice-5",
        _("An extra die"),
        _("Chosen before the dice, and thrown with them"),
        pgettext_lazy("an option's name", "Extra die"),
        lambda roll: bool(roll.dice),
        _ask_dice,
        _more_dice,
    ),
    CommonOption(
        "bonus",
        "diff",
        _("A bonus"),
        _("Chosen before the dice, and added to the total"),
        pgettext_lazy("an option's name", "Bonus"),
        lambda roll: roll.total is not None,
        _ask_bonus,
        _bonus,
    ),
)
