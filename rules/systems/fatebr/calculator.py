"""FateBR's rules one at a time, through the same functions that the table uses."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import FACES, Rule
from rules.dice import Dice
from rules.fate_mechanics.invokes import INVOKE_BONUS
from rules.fate_mechanics.rolls import DIFFICULTY
from rules.inputs import Input, Number, Numbers, within
from rules.outcomes import Modifier, Outcome
from rules.play.picks import throw
from rules.refusals import Invalid, Words
from rules.system import Values
from rules.systems.fatebr import creation, harm, ladder
from rules.systems.fatebr.consequences import LEVEL
from rules.systems.fatebr.rolling import DICE, reaches
from rules.systems.fatebr.spending import POINT_BONUS


@dataclass(frozen=True)
class Levels(Input):
    kind = "levels"

    def clean(self, value: object) -> list[str]:
        if not isinstance(value, list) or len(value) > len(LEVEL.choices):
            raise Invalid(_("This must be a list of names. The most it can hold: %d.") % len(LEVEL.choices))
        levels = [LEVEL.clean(level) for level in value]
        if len(set(levels)) < len(levels):
            raise Invalid(_("No two consequences can be of one level."))
        return levels


def _number(key: str, label: Words, low: int = 0) -> Number:
    return Number(key, label, low=low, high=100, default=0)


def _roll(bonus: int, faces: list[int] | None, options: Values, dice: Dice) -> Outcome:
    expression = DICE[options["dice"]]
    return Outcome(str(expression), throw(expression, dice, faces), (Modifier("modifier", bonus),))


def _test(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    bonus = given["skill"] + INVOKE_BONUS * given["invokes"] + POINT_BONUS * given["points"]
    outcome = _roll(bonus, None, options, dice)
    return {
        "dice": outcome.faces,
        "total": outcome.total,
        "name": ladder.name(outcome.total),
        "margin": outcome.total - given["difficulty"],
        "success": reaches(outcome.total, given["difficulty"]),
    }


def _attack(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    with within("attack_dice"):
        attack = _roll(given["attack"], given["attack_dice"], options, dice)
    with within("defence_dice"):
        defence = _roll(given["defence"] + given["shield"], given["defence_dice"], options, dice)
    margin, tie_hits = attack.total - defence.total, options["tie_hits"]
    return {
        "attack_dice": attack.faces,
        "defence_dice": defence.faces,
        "attack": attack.total,
        "defence": defence.total,
        "margin": margin,
        "hit": harm.hits(margin, tie_hits=tie_hits),
        "stress": harm.stress_of(margin, given["weapon"], given["armour"], tie_hits=tie_hits),
    }


def _absorb(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    if len(given["consequences"]) > 1 and not options["several_consequences"]:
        raise Invalid(_("With these options, one hit takes one consequence at most."), field="consequences")
    absorbed = harm.absorb(given["stress"], given["free_boxes"], given["consequences"])
    return {"boxes_marked": absorbed.boxes, "taken_out": absorbed.taken_out}


def _pyramid(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    findings = [each.message for each in creation.review_pyramid(given["ranks"], options["pyramid_top"])]
    return {"valid": not findings, "findings": findings}


RULES = (
    Rule(
        "test",
        [
            _number("skill", _("Skill"), low=-100),
            replace(DIFFICULTY, required=True),
            _number("invokes", _("Aspects")),
            _number("points", _("Fate points")),
            FACES,
        ],
        _test,
    ),
    Rule(
        "attack",
        [
            _number("attack", _("Attack"), low=-100),
            _number("defence", _("Defence"), low=-100),
            _number("weapon", _("Weapon")),
            _number("armour", _("Armour")),
            _number("shield", _("Shield")),
            replace(FACES, key="attack_dice"),
            replace(FACES, key="defence_dice"),
        ],
        _attack,
    ),
    Rule(
        "absorb",
        [
            Number("stress", _("Stress"), low=0, high=1000, required=True),
            Number("free_boxes", _("Free boxes"), low=0, high=100, required=True),
            Levels("consequences", _("Consequences"), default=()),
        ],
        _absorb,
    ),
    Rule("pyramid", [Numbers("ranks", _("Skills"), low=-20, high=20, required=True)], _pyramid),
)
