from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import FACES, Rule
from rules.dice import Dice
from rules.inputs import Flag, Number
from rules.nested import Record
from rules.system import Values
from rules.systems.roll_under import target
from rules.systems.roll_under.creation import review_attributes
from rules.systems.roll_under.testing import IMPOSSIBLE
from rules.systems.roll_under.traits import ATTRIBUTES, HIGHEST
from rules.systems.roll_under.trial import PASSIVE


def _test(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    passive = target.passive_value(
        given["passive"], bare_attribute=given["bare_attribute"], combat=given["combat"]
    )
    needed = target.Target(given["active"], passive, options["strictly_under"], given["impossible"])
    (throw,) = target.D10.throw(dice)
    return {"dice": list(throw.faces), "target": needed.number, "success": needed.is_met_by(throw.total)}


def _derive(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    attributes = given["attributes"]
    findings = [finding.message for finding in review_attributes(attributes, options)]
    return {
        "valid": not findings,
        "findings": findings,
        "hit_points": target.hit_points(attributes),
        "skill_points": target.skill_points(attributes),
        "melee_bonus": target.damage_bonus(attributes["strength"]),
        "ranged_bonus": target.damage_bonus(attributes["dexterity"]),
    }


SCORES = [Number(key, label, low=0, high=HIGHEST, required=True) for key, label in ATTRIBUTES.items()]

RULES = (
    Rule(
        "test",
        [
            Number("active", _("Active value"), low=PASSIVE.low, high=PASSIVE.high, required=True),
            PASSIVE,
            Flag("bare_attribute", _("A skill meets a bare attribute")),
            Flag("combat", _("Combat")),
            IMPOSSIBLE,
            FACES,
        ],
        _test,
    ),
    Rule("derive", [Record("attributes", _("Attributes"), inputs=SCORES, required=True)], _derive),
)
