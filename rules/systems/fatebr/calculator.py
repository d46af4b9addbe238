from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import FACES, Numbers, Rule
from rules.dice import Dice
from rules.inputs import Number
from rules.moves import Modifier
from rules.system import Values
from rules.systems.fatebr import creation, ladder, skill_test

INVOKE_BONUS = 2


def _test(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    bonus = given["skill"] + INVOKE_BONUS * given["invokes"] + given["points"]
    outcome = skill_test.resolve([Modifier("modifier", bonus)], given["difficulty"], options, dice)
    return {
        "dice": outcome.faces,
        "total": outcome.total,
        "name": ladder.name(outcome.total),
        "margin": outcome.margin,
        "success": outcome.verdict == "success",
    }


def _pyramid(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    findings = [
        finding.message for finding in creation.review_pyramid(given["ranks"], options["pyramid_top"])
    ]
    return {"valid": not findings, "findings": findings}


RULES = (
    Rule(
        "test",
        [
            Number("skill", _("Skill"), low=-20, high=20, default=0),
            replace(skill_test.DIFFICULTY, required=True),
            Number("invokes", _("Aspects"), low=0, high=100, default=0),
            Number("points", _("Fate points"), low=0, high=100, default=0),
            FACES,
        ],
        _test,
    ),
    Rule("pyramid", [Numbers("ranks", _("Skills"), low=-20, high=20, required=True)], _pyramid),
)
