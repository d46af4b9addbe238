"""Dice plus a skill, against a difficulty where there is one."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from rules.dice import FUDGE, Dice, Expression, Pool
from rules.inputs import Input, Number
from rules.moves import Modifier, Outcome
from rules.refusals import Words
from rules.sheets import Ratings, Sheet
from rules.system import Values

DICE = {
    "4dF": Expression((Pool(4, FUDGE),)),
    "4d6": Expression((Pool(4, 6, as_fudge=True),)),
    "d6-d6": Expression((Pool(1, 6), Pool(1, 6, sign=-1))),
}

DIFFICULTY = Number("difficulty", _("Difficulty"), low=-20, high=20)


def resolve(modifiers: Sequence[Modifier], difficulty: int | None, options: Values, dice: Dice) -> Outcome:
    method = options["dice"]
    outcome = Outcome(str(DICE[method]), DICE[method].throw(dice), tuple(modifiers), options={"dice": method})
    if difficulty is None:
        return outcome
    margin = outcome.total - difficulty
    # Reaching the difficulty is enough.
    return replace(
        outcome, difficulty=difficulty, margin=margin, verdict="success" if margin >= 0 else "failure"
    )


class SkillTest:
    key = "test"
    label: Words = _("Roll a skill")

    def inputs(self, sheet: Sheet) -> Sequence[Input]:
        skill = sheet.field("skills", Ratings).trait_input(sheet["skills"])
        return [
            replace(skill, key="skill"),
            Number("modifier", _("Modifier"), low=-20, high=20, default=0),
            DIFFICULTY,
        ]

    def resolve(self, sheet: Sheet, given: Values, dice: Dice) -> Outcome:
        skill = given["skill"]
        modifiers = [Modifier(skill, sheet["skills"].get(skill, 0))]
        if given["modifier"]:
            modifiers.append(Modifier("modifier", given["modifier"]))
        return replace(resolve(modifiers, given["difficulty"], sheet.options, dice), trait=skill)
