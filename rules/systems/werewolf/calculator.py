from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import Rule
from rules.dice import Dice, Expression, Pool
from rules.inputs import Input, Number, Numbers, Text, within
from rules.play.picks import throw
from rules.refusals import Invalid
from rules.system import Values
from rules.systems.werewolf import health
from rules.systems.werewolf.attempts import DIFFICULTY
from rules.systems.werewolf.harm import KIND
from rules.systems.werewolf.pools import MAX_DICE, USUAL_DIFFICULTY, Counting, margin, verdict


def _pool_inputs(prefix: str = "") -> list[Input]:
    return [
        Numbers(f"{prefix}dice", _("Dice"), low=1, high=10, limit=MAX_DICE),
        Number(f"{prefix}pool", _("Dice"), low=1, high=MAX_DICE),
    ]


def _faces(given: Values, dice: Dice, prefix: str = "", *, required: bool = True) -> list[int]:
    faces, size = given[f"{prefix}dice"], given[f"{prefix}pool"]
    if not (size or faces):
        if required:
            raise Invalid(_("Give the dice, or how many to roll."), field=f"{prefix}dice")
        return []
    return list(throw(Expression((Pool(size or len(faces), 10),)), dice, faces)[0].faces)


def _pool(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    faces, counting, difficulty = _faces(given, dice), Counting.of(options), given["difficulty"]
    successes = counting.successes(faces, difficulty)
    parts = counting.parts(faces, difficulty)
    return {"dice": faces, "parts": parts, "successes": successes, "outcome": verdict(successes)}


def _resisted(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    faces = {"attack_dice": _faces(given, dice, "attack_"), "defence_dice": _faces(given, dice, "defence_")}
    attack, defence = (Counting.of(options).successes(each, given["difficulty"]) for each in faces.values())
    return faces | {"attack": attack, "defence": defence, "hit": margin(attack, defence) > 0}


def _damage(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    faces = {"dice": _faces(given, dice), "soak_dice": _faces(given, dice, "soak_", required=False)}
    dealt, soak = (
        Counting.of(options, harm=True).successes(each, USUAL_DIFFICULTY) for each in faces.values()
    )
    return faces | {
        "damage": health.after_soak(dealt, soak if health.can_soak(given["kind"], options) else 0)
    }


def _health(given: Values, options: Values, dice: Dice) -> dict[str, Any]:
    with within("wounds"):
        track = health.HEALTH.arranged(health.HEALTH.letters(given["wounds"]))
    return {"track": track, "penalty": health.pain(track), "incapacitated": health.is_incapacitated(track)}


RULES = (
    Rule("pool", [*_pool_inputs(), DIFFICULTY], _pool, reads_faces=True),
    Rule("resisted", [*_pool_inputs("attack_"), *_pool_inputs("defence_"), DIFFICULTY], _resisted),
    Rule("damage", [*_pool_inputs(), *_pool_inputs("soak_"), KIND], _damage, reads_faces=True),
    Rule("health", [Text("wounds", _("Health"))], _health),
)
