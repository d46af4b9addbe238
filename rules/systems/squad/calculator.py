from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import FACES, Rule
from rules.dice import Dice
from rules.fate_mechanics.rolls import MODIFIER
from rules.inputs import Flag, Number, Numbers
from rules.refusals import Invalid
from rules.system import Values
from rules.systems.squad import consequences, options
from rules.systems.squad.batches import ORDER, assigned
from rules.systems.squad.outcomes import BOOST, DICE, IMPOSED, INVOKED, shifts, verdict
from rules.systems.squad.rolls import DIFFICULTY


def _test(given: Values, chosen: Values, dice: Dice) -> dict[str, Any]:
    (throw,) = DICE.throw(dice)
    spent = given["boosts"] * BOOST + given["invoked"] * INVOKED + given["imposed"] * IMPOSED
    total = throw.total + given["modifier"] + spent
    margin = total - given["difficulty"]
    told = {"outcome": verdict(margin), "margin": margin, "shifts": shifts(margin), "boost": margin == 0}
    return {"dice": throw.faces, "total": total, **told}


def _slots(given: Values, chosen: Values, dice: Dice) -> dict[str, Any]:
    slots = consequences.slot_keys(rank_and_file=given["squad_member"], extra_light=given["extra_light"])
    return {"capacities": [consequences.capacity(slot, given["scale"] or chosen["scale"]) for slot in slots]}


def _assign(given: Values, chosen: Values, dice: Dice) -> dict[str, Any]:
    rolls = given["rolls"]
    if rolls is None:
        rolls = [DICE.throw(dice)[0].total for _each in given["order"]]
    results = assigned(rolls, given["order"])
    modifiers = [0] * len(results) if given["modifiers"] is None else given["modifiers"]
    if len(modifiers) != len(results):
        raise Invalid(_("Give one modifier for each result."), field="modifiers")
    return {"rolls": rolls, "totals": [bare + own for bare, own in zip(results, modifiers, strict=True)]}


def _count(key: str, label: Any, high: int = 20) -> Number:
    return Number(key, label, low=0, high=high, default=0)


RULES = (
    Rule(
        "test",
        [
            MODIFIER,
            replace(DIFFICULTY, default=0),
            _count("boosts", _("Boosts")),
            _count("invoked", _("Invoked aspects")),
            _count("imposed", _("Imposed aspects")),
            FACES,
        ],
        _test,
    ),
    Rule(
        "slots",
        [
            replace(options.SCALE, default=None),
            _count("extra_light", _("Extra light slots"), consequences.MAX_EXTRA),
            Flag("squad_member", _("Rank and file")),
        ],
        _slots,
    ),
    Rule(
        "assign",
        [Numbers("rolls", _("Bare results"), low=-4, high=4), ORDER, Numbers("modifiers", _("Modifier"))],
        _assign,
    ),
)
