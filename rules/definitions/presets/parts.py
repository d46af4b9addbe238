"""What the common rolls are made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.checked import CheckedGame
from rules.definitions.effects import Adjust
from rules.definitions.rolls import Group, Input, Outcome, Pick, Roll
from rules.refusals import Words

Given = Mapping[str, Any]

EVERY = "*"  # of the sheet's stats, in place of one field's key
ASKED = ""  # a number that is typed for each roll
STAT, MODIFIER, DIFFICULTY, DICE = "stat", "modifier", "difficulty", "dice"
USUAL_NAME = gettext_lazy("Test")


@dataclass(frozen=True)
class Preset:
    key: str
    label: Words
    example: Words
    asks: Callable[[CheckedGame], Sequence[inputs.Input]]
    build: Callable[[CheckedGame, Given], Roll]
    usual_name: Words = USUAL_NAME
    takes_turn: bool = False  # usually

    def inputs(self, game: CheckedGame) -> list[inputs.Input]:
        name = inputs.Text(
            "label",
            _("Name of the roll"),
            limit=limits.LABEL_LENGTH,
            required=True,
            default=str(self.usual_name),
        )
        turn = inputs.Flag("takes_turn", _("It takes a turn"), default=self.takes_turn)
        return [name, *self.asks(game), *_costs(game), *_price(game), turn]

    def roll(self, game: CheckedGame, key: str, given: Given) -> Roll:
        """`given` has been cleaned by its inputs."""
        roll = self.build(game, given)
        outcomes = tuple(_with_cost(game, each, given.get("cost", "")) for each in roll.outcomes)
        if pay := given.get("pay"):
            roll = replace(roll, pay=pay, cost=given["price"])
        return replace(roll, key=key, label=given["label"], takes_turn=given["takes_turn"], outcomes=outcomes)


def _price(game: CheckedGame) -> list[inputs.Input]:
    pools = {key: each.name for key, each in game.any_sheet.fields.items() if isinstance(each, kinds.Pool)}
    pay = inputs.Choice("pay", _("Paid with"), choices={"": _("Nothing"), **pools}, narrow=True)
    return [pay, number_input("price", _("Cost"), 1, 1, 100)] if pools else []


def _costs(game: CheckedGame) -> list[inputs.Input]:
    choices: dict[str, Words] = {"": _("Nothing more")}
    for key, field in game.any_sheet.fields.items():
        if isinstance(field, kinds.Track | kinds.Wounds | kinds.Pool):
            sentence = _("Lose 1 of “%s”") if isinstance(field, kinds.Pool) else _("Mark 1 of “%s”")
            choices[key] = sentence % field.name
    return [inputs.Choice("cost", _("On a failure"), choices=choices)] if len(choices) > 1 else []


def _with_cost(game: CheckedGame, outcome: Outcome, key: str) -> Outcome:
    if not key or outcome.tone != "bad":
        return outcome
    by = -1 if isinstance(game.any_sheet.fields[key], kinds.Pool) else 1
    return replace(outcome, effects=(Adjust(key, by),))


def stats_of(game: CheckedGame) -> dict[str, kinds.Field]:
    """What a roll usually picks from: ratings, single numbers, and rows that have a worth."""
    return {
        key: field
        for key, field in game.any_sheet.fields.items()
        if isinstance(field, kinds.Ratings | kinds.Number | kinds.Derived)
        or (isinstance(field, kinds.List) and field.worth is not None)
    }


def source_input(game: CheckedGame, label: Words, nothing: Words) -> inputs.Input:
    stats, choices = stats_of(game), dict[str, Words]()
    if 1 < len(stats) <= limits.PARTS:
        choices[EVERY] = _("One of: %s") % ", ".join(str(each.name) for each in stats.values())
    for key, field in stats.items():
        is_many = isinstance(field, kinds.Ratings | kinds.List)
        choices[key] = _("One of: %s") % field.name if is_many else field.name
    choices[ASKED] = nothing
    ratings = [key for key, field in stats.items() if isinstance(field, kinds.Ratings)]
    usual = ratings[0] if len(ratings) == 1 else next(iter(choices))
    hint = "" if stats else _("The sheet has no stats yet. To roll with them, cancel and add them first.")
    return inputs.Choice("source", label, hint=hint, choices=choices, default=usual)


def stat_inputs(game: CheckedGame, given: Given, typed: kinds.Number | None = None) -> tuple[Input, ...]:
    if (source := given["source"]) == ASKED:
        return (typed,) if typed else ()
    among = tuple(stats_of(game)) if source == EVERY else (source,)
    label = _("Stat") if source == EVERY else game.any_sheet.fields[source].label
    return (Pick(STAT, label or _("Stat"), among=among),)


def number_input(
    key: str, label: Words, default: int | None, low: int, high: int, **more: Any
) -> inputs.Input:
    return inputs.Number(key, label, low=low, high=high, default=default, narrow=True, **more)


def sides_input(default: int) -> inputs.Input:
    return number_input("sides", _("Sides of each die"), default, 2, limits.SIDES)


def dice_inputs(count: int, sides: int) -> list[inputs.Input]:
    return [number_input("count", _("How many dice"), count, 1, limits.DICE), sides_input(sides)]


def modifier(label: str) -> kinds.Number:
    return kinds.Number(MODIFIER, label, low=-100, high=100)


def dice_plus_stat(game: CheckedGame, given: Given) -> Roll:
    """The dice, plus a stat and a modifier."""
    asked = (*stat_inputs(game, given), modifier(_("Modifier")))
    dice = Group(DICE, _("Dice"), count=given["count"], sides=given["sides"])
    return Roll("", inputs=asked, dice=(dice,), total=" + ".join([DICE, *(each.key for each in asked)]))
