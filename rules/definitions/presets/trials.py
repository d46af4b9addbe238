"""The usual ways to learn whether a character manages something."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.checked import CheckedGame
from rules.definitions.presets.parts import (
    DICE,
    DIFFICULTY,
    MODIFIER,
    STAT,
    Given,
    Preset,
    dice_inputs,
    dice_plus_stat,
    modifier,
    number_input,
    sides_input,
    source_input,
    stat_inputs,
)
from rules.definitions.rolls import Group, Outcome, Pick, Roll
from rules.refusals import Invalid


def _pool(game: CheckedGame, given: Given, **more: Any) -> Roll:
    """As many dice as a stat, and some more or fewer."""
    asked = stat_inputs(game, given, kinds.Number(STAT, _("How many dice"), low=0, high=limits.DICE, start=2))
    if isinstance(asked[0], Pick):
        asked += (modifier(_("More or fewer dice")),)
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
        number_input("partial", _("A partial success from"), partial, -100, 1000),
        number_input("full", _("A full success from"), full, -100, 1000),
    ]


def _ask_beat(game: CheckedGame) -> list[inputs.Input]:
    who = {
        "asked": _("It can be changed for each roll"),
        "gm": _("The GM gives it in secret, for each roll"),
        "fixed": _("It is always the same"),
    }
    return [
        *dice_inputs(1, 20),
        source_input(game, _("Add to the dice"), _("Nothing")),
        number_input("difficulty", _("The number to reach"), 12, -100, 1000),
        inputs.Choice("set", _("That number"), choices=who, default="asked"),
    ]


def _beat(game: CheckedGame, given: Given) -> Roll:
    roll, number = dice_plus_stat(game, given), given["difficulty"]
    if given["set"] == "fixed":
        return replace(roll, outcomes=_pass_or_fail(f"total >= {number}"))
    difficulty = kinds.Number(DIFFICULTY, _("Difficulty"), low=min(number, 0), start=number)
    if given["set"] == "gm":
        difficulty = replace(difficulty, seen_by="gm", set_by="gm")
    return replace(roll, inputs=(*roll.inputs, difficulty), outcomes=_pass_or_fail(f"total >= {DIFFICULTY}"))


def _ask_under(game: CheckedGame) -> list[inputs.Input]:
    source = source_input(game, _("Roll under"), _("A number that is typed each time"))
    return [*dice_inputs(1, 20), source, inputs.Flag("equal", _("An equal roll succeeds too"), default=True)]


def _under(game: CheckedGame, given: Given) -> Roll:
    typed = kinds.Number(STAT, _("Roll under"), low=0, start=given["sides"] // 2)
    return Roll(
        "",
        inputs=(*stat_inputs(game, given, typed), modifier(_("Modifier"))),
        dice=(Group(DICE, _("Dice"), count=given["count"], sides=given["sides"]),),
        total=DICE,
        outcomes=_pass_or_fail(f"total {'<=' if given['equal'] else '<'} {STAT} + {MODIFIER}"),
    )


def _pool_source(game: CheckedGame) -> inputs.Input:
    return source_input(game, _("As many dice as"), _("A number that is typed each time"))


def _ask_count(game: CheckedGame) -> list[inputs.Input]:
    return [
        _pool_source(game),
        sides_input(6),
        number_input("face", _("A die is a success from"), 5, 1, limits.SIDES),
        number_input("difficulty", _("Successes needed, usually"), 1, 1, limits.DICE),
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
    return [_pool_source(game), sides_input(6), *_band_inputs(4, 6)]


def _highest(game: CheckedGame, given: Given) -> Roll:
    return replace(_pool(game, given, keep_highest=1), total=DICE, outcomes=_three_bands(given))


def _ask_bands(game: CheckedGame) -> list[inputs.Input]:
    return [*dice_inputs(2, 6), source_input(game, _("Add to the dice"), _("Nothing")), *_band_inputs(7, 10)]


def _bands(game: CheckedGame, given: Given) -> Roll:
    return replace(dice_plus_stat(game, given), outcomes=_three_bands(given))


TRIALS = (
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
