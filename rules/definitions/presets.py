"""Common rolls, which a GM picks and fills in with no formula to write. Each gives an ordinary `Roll`."""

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
from rules.refusals import Invalid, Words

Given = Mapping[str, Any]

EVERY = "*"  # of the sheet's stats, in place of one field's key
ASKED = ""  # a number that is typed for each roll
STAT, MODIFIER, DIFFICULTY, DICE = "stat", "modifier", "difficulty", "dice"


@dataclass(frozen=True)
class Preset:
    key: str
    label: Words
    example: Words
    asks: Callable[[CheckedGame], Sequence[inputs.Input]]
    build: Callable[[CheckedGame, Given], Roll]

    def inputs(self, game: CheckedGame) -> list[inputs.Input]:
        name = inputs.Text(
            "label", _("Name of the roll"), limit=limits.LABEL_LENGTH, required=True, default=_("Test")
        )
        return [name, *self.asks(game), *_costs(game)]

    def roll(self, game: CheckedGame, key: str, given: Given) -> Roll:
        """`given` has been cleaned by its inputs."""
        roll = self.build(game, given)
        outcomes = tuple(_with_cost(game, each, given.get("cost", "")) for each in roll.outcomes)
        return replace(roll, key=key, label=given["label"], outcomes=outcomes)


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


def _stats(game: CheckedGame) -> dict[str, kinds.Field]:
    """What a roll usually picks from: ratings, single numbers, and rows that have a worth."""
    return {
        key: field
        for key, field in game.any_sheet.fields.items()
        if isinstance(field, kinds.Ratings | kinds.Number | kinds.Derived)
        or (isinstance(field, kinds.List) and field.worth is not None)
    }


def _source(game: CheckedGame, label: Words, nothing: Words) -> inputs.Input:
    stats, choices = _stats(game), dict[str, Words]()
    if 1 < len(stats) <= limits.PARTS:
        choices[EVERY] = _("One of: %s") % ", ".join(str(each.name) for each in stats.values())
    for key, field in stats.items():
        is_many = isinstance(field, kinds.Ratings | kinds.List)
        choices[key] = _("One of: %s") % field.name if is_many else field.name
    choices[ASKED] = nothing
    return inputs.Choice("source", label, choices=choices, default=next(iter(choices)))


def _stat(game: CheckedGame, given: Given, typed: kinds.Number | None = None) -> tuple[Input, ...]:
    if (source := given["source"]) == ASKED:
        return (typed,) if typed else ()
    among = tuple(_stats(game)) if source == EVERY else (source,)
    label = _("Stat") if source == EVERY else game.any_sheet.fields[source].label
    return (Pick(STAT, label or _("Stat"), among=among),)


def _number(key: str, label: Words, default: int | None, low: int, high: int, **more: Any) -> inputs.Input:
    return inputs.Number(key, label, low=low, high=high, default=default, narrow=True, **more)


def _sides(default: int) -> inputs.Input:
    return _number("sides", _("Sides of each die"), default, 2, limits.SIDES)


def _dice(count: int, sides: int) -> list[inputs.Input]:
    return [_number("count", _("How many dice"), count, 1, limits.DICE), _sides(sides)]


def _modifier(label: str) -> kinds.Number:
    return kinds.Number(MODIFIER, label, low=-100, high=100)


def _added(game: CheckedGame, given: Given) -> Roll:
    """The dice, plus a stat and a modifier."""
    asked = (*_stat(game, given), _modifier(_("Modifier")))
    dice = Group(DICE, _("Dice"), count=given["count"], sides=given["sides"])
    return Roll("", inputs=asked, dice=(dice,), total=" + ".join([DICE, *(each.key for each in asked)]))


def _pool(game: CheckedGame, given: Given, **more: Any) -> Roll:
    """As many dice as a stat, and some more or fewer."""
    asked = _stat(game, given, kinds.Number(STAT, _("How many dice"), low=0, high=limits.DICE, start=2))
    if isinstance(asked[0], Pick):
        asked += (_modifier(_("More or fewer dice")),)
    count = f"max({' + '.join(each.key for each in asked)}, 1)"
    return Roll("", inputs=asked, dice=(Group(DICE, _("Dice"), count=count, sides=given["sides"], **more),))


def _pass_or_fail(test: str) -> tuple[Outcome, ...]:
    return Outcome("success", _("Success"), test, "good"), Outcome("failure", _("Failure"), tone="bad")


def _three_bands(given: Given) -> tuple[Outcome, ...]:
    if given["partial"] >= given["full"]:
        raise Invalid(_("A full success must need more than a partial one."), field="full")
    return (
        Outcome("full", _("Full success"), f"total >= {given['full']}", "good"),
        Outcome("partial", _("Partial success"), f"total >= {given['partial']}", "mixed"),
        Outcome("failure", _("Failure"), tone="bad"),
    )


def _band_inputs(partial: int, full: int) -> list[inputs.Input]:
    return [
        _number("partial", _("A partial success from"), partial, -100, 1000),
        _number("full", _("A full success from"), full, -100, 1000),
    ]


def _ask_beat(game: CheckedGame) -> list[inputs.Input]:
    who = {
        "asked": _("It can be changed for each roll"),
        "gm": _("The GM gives it in secret, for each roll"),
        "fixed": _("It is always the same"),
    }
    return [
        *_dice(1, 20),
        _source(game, _("Add to the dice"), _("Nothing")),
        _number("difficulty", _("The number to reach"), 12, -100, 1000),
        inputs.Choice("set", _("That number"), choices=who, default="asked"),
    ]


def _beat(game: CheckedGame, given: Given) -> Roll:
    roll, number = _added(game, given), given["difficulty"]
    if given["set"] == "fixed":
        return replace(roll, outcomes=_pass_or_fail(f"total >= {number}"))
    difficulty = kinds.Number(DIFFICULTY, _("Difficulty"), low=min(number, 0), start=number)
    if given["set"] == "gm":
        difficulty = replace(difficulty, seen_by="gm", set_by="gm")
    return replace(roll, inputs=(*roll.inputs, difficulty), outcomes=_pass_or_fail(f"total >= {DIFFICULTY}"))


def _ask_under(game: CheckedGame) -> list[inputs.Input]:
    source = _source(game, _("Roll under"), _("A number that is typed each time"))
    return [*_dice(1, 20), source, inputs.Flag("equal", _("An equal roll succeeds too"), default=True)]


def _under(game: CheckedGame, given: Given) -> Roll:
    typed = kinds.Number(STAT, _("Roll under"), low=0, start=given["sides"] // 2)
    return Roll(
        "",
        inputs=(*_stat(game, given, typed), _modifier(_("Modifier"))),
        dice=(Group(DICE, _("Dice"), count=given["count"], sides=given["sides"]),),
        total=DICE,
        outcomes=_pass_or_fail(f"total {'<=' if given['equal'] else '<'} {STAT} + {MODIFIER}"),
    )


def _pool_source(game: CheckedGame) -> inputs.Input:
    return _source(game, _("As many dice as"), _("A number that is typed each time"))


def _ask_count(game: CheckedGame) -> list[inputs.Input]:
    return [
        _pool_source(game),
        _sides(6),
        _number("face", _("A die is a success from"), 5, 1, limits.SIDES),
        _number("difficulty", _("Successes needed, usually"), 1, 1, limits.DICE),
        inputs.Flag("explode", _("The top face rolls another die")),
    ]


def _count(game: CheckedGame, given: Given) -> Roll:
    if given["face"] > given["sides"]:
        raise Invalid(_("This die has no face %d.") % given["face"], field="face")
    roll = _pool(game, given, explode=given["explode"])
    needed = kinds.Number(
        DIFFICULTY, _("Successes needed"), low=1, high=limits.DICE, start=given["difficulty"]
    )
    return replace(
        roll,
        inputs=(*roll.inputs, needed),
        total=f"count({DICE}, face >= {given['face']})",
        outcomes=_pass_or_fail(f"total >= {DIFFICULTY}"),
    )


def _ask_highest(game: CheckedGame) -> list[inputs.Input]:
    return [_pool_source(game), _sides(6), *_band_inputs(4, 6)]


def _highest(game: CheckedGame, given: Given) -> Roll:
    return replace(_pool(game, given, keep_highest=1), total=DICE, outcomes=_three_bands(given))


def _ask_bands(game: CheckedGame) -> list[inputs.Input]:
    return [*_dice(2, 6), _source(game, _("Add to the dice"), _("Nothing")), *_band_inputs(7, 10)]


def _bands(game: CheckedGame, given: Given) -> Roll:
    return replace(_added(game, given), outcomes=_three_bands(given))


PRESETS = {
    each.key: each
    for each in (
        Preset(
            "beat",
            gettext_lazy("Beat a number"),
            gettext_lazy("d20 + Strength, to reach 12"),
            _ask_beat,
            _beat,
        ),
        Preset(
            "bands",
            gettext_lazy("Fail, partial or full"),
            gettext_lazy("2d6 + Wits: 7 is a partial success, and 10 a full one"),
            _ask_bands,
            _bands,
        ),
        Preset(
            "under", gettext_lazy("Roll under"), gettext_lazy("d20, at or under Strength"), _ask_under, _under
        ),
        Preset(
            "count",
            gettext_lazy("Count successes"),
            gettext_lazy("A d6 for each point of Wits; each 5 or 6 counts"),
            _ask_count,
            _count,
        ),
        Preset(
            "highest",
            gettext_lazy("Highest die"),
            gettext_lazy("A d6 for each point of Wits; the best one decides"),
            _ask_highest,
            _highest,
        ),
    )
}
