"""The rules one at a time, through the same functions that the table uses."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.calculator import FACES, Rule
from rules.dice import Dice
from rules.fate_mechanics.invokes import INVOKE_BONUS
from rules.fate_mechanics.rolls import MODIFIER
from rules.inputs import Choice, Flag, Input, Number, Numbers
from rules.outcomes import roll_expression
from rules.refusals import Invalid, Words
from rules.system import Values
from rules.systems.fate import consequences, creation, rolling, stress, stunts, upkeep
from rules.systems.fate.consequences import ABSORBS, FURTHER_MILD_AT, LABELS, WAITS
from rules.systems.fate.editions import edition
from rules.systems.fate.hits import hit_of
from rules.systems.fate.moves import concession, recovery

Reply = dict[str, Any]


@dataclass(frozen=True)
class Severities(Input):
    kind = "levels"

    def clean(self, value: object) -> list[str]:
        if not isinstance(value, list) or len(value) > len(ABSORBS) + 1:
            raise Invalid(_("This must be a list of names. The most it can hold: %d.") % (len(ABSORBS) + 1))
        return list(
            map(Choice(self.key, self.label, choices={key: LABELS[key] for key in ABSORBS}).clean, value)
        )


def _count(key: str, label: Words) -> Number:
    return Number(key, label, low=0, high=100, default=0)


SKILL = replace(_count("skill", _("Skill")), low=-100)


def _test(given: Values, options: Values, dice: Dice) -> Reply:
    added = INVOKE_BONUS * (given["invokes"] + given["stunts"]) + given["modifier"]
    help_given = rolling.team_bonus(given["helpers"], given["skill"], options)
    rolled = roll_expression(rolling.DICE.plus(given["skill"] + added + help_given), dice)
    margin = rolled.total - given["difficulty"]
    return {
        "dice": rolled.faces,
        "total": rolled.total,
        "ladder": edition(options).rank_name(rolled.total),
        "margin": margin,
        "shifts": max(margin, 0),
        "outcome": rolling.outcome_of(margin),
    }


def _hit(given: Values, options: Values, dice: Dice) -> Reply:
    return asdict(hit_of(given["margin"], given["weapon"], given["armour"]))


def _absorb(given: Values, options: Values, dice: Dice) -> Reply:
    boxes, slots = (
        given["boxes"],
        Counter({"mild": 2, "moderate": 1, "severe": 1, "extreme": int(options["extreme"])}),
    )
    if edition(options).one_box and len(boxes) > 1:
        raise Invalid(_("A hit takes one stress box at most."), code="one_box", field="boxes")
    if not edition(options).one_box and set(boxes) - {1}:
        raise Invalid(_("Every stress box is worth 1."), code="box_value", field="boxes")
    if edition(options).has_approaches:
        slots["mild"] = 1
    if Counter[str](given["consequences"]) - slots:
        raise Invalid(
            _("A character has no slots for those consequences."), code="no_slot", field="consequences"
        )
    absorbed = sum(boxes) + consequences.absorbed(given["consequences"])
    return {
        "absorbed": absorbed,
        "left": max(given["stress"] - absorbed, 0),
        "taken_out": absorbed < given["stress"],
    }


def _track(given: Values, options: Values, dice: Dice) -> Reply:
    game = edition(options)
    rank = 0 if game.has_approaches else given["skill"]
    boxes = [box if game.one_box else 1 for box in range(1, stress.boxes_for(rank, options) + 1)]
    return {"boxes": boxes, "mild_slots": 1 + (rank >= FURTHER_MILD_AT)}


def _skills(given: Values, options: Values, dice: Dice) -> Reply:
    problems = [finding.message for finding in creation.review_ranks(given["ranks"], options)]
    return {"valid": not problems, "problems": problems, "in_columns": not creation.overhang(given["ranks"])}


def _refresh(given: Values, options: Values, dice: Dice) -> Reply:
    refresh = stunts.refresh_with(given["stunts"], options)
    if refresh < stunts.LEAST_REFRESH:
        raise Invalid(
            _("So many stunts leave no refresh: it is at least 1."), code="no_refresh", field="stunts"
        )
    return {"refresh": refresh, "fate_points": upkeep.points_at_start(given["left_over"], refresh)}


def _concede(given: Values, options: Values, dice: Dice) -> Reply:
    return {"fate_points": concession.price_of_conceding(given["consequences"])}


def _recovery(given: Values, options: Values, dice: Dice) -> Reply:
    needed = recovery.difficulty(given["consequence"], on_oneself=given["on_oneself"])
    return {"difficulty": needed if edition(options).needs_treatment else None}


RULES = (
    Rule(
        "test",
        [
            SKILL,
            replace(SKILL, key="difficulty", label=_("Difficulty")),
            MODIFIER,
            _count("invokes", _("Invokes")),
            _count("stunts", _("Stunts")),
            _count("helpers", _("Helpers")),
            FACES,
        ],
        _test,
    ),
    Rule(
        "hit",
        [
            Number("margin", _("Margin"), low=-1000, high=1000, required=True),
            _count("weapon", _("Weapon")),
            _count("armour", _("Armour")),
        ],
        _hit,
    ),
    Rule(
        "absorb",
        [
            replace(_count("stress", _("Stress")), default=None, required=True),
            Numbers("boxes", _("Boxes"), low=1, high=100, limit=100, default=[]),
            Severities("consequences", _("Consequences"), default=[]),
        ],
        _absorb,
    ),
    Rule("track", [SKILL], _track),
    Rule("skills", [Numbers("ranks", _("Skills"), low=-100, high=100, limit=200, default=[])], _skills),
    Rule("refresh", [_count("stunts", _("Stunts")), _count("left_over", _("Fate points"))], _refresh),
    Rule("concede", [_count("consequences", _("Consequences"))], _concede),
    Rule(
        "recovery",
        [
            Choice(
                "consequence", _("Consequence"), choices={key: LABELS[key] for key in WAITS}, required=True
            ),
            Flag("on_oneself", _("On oneself")),
        ],
        _recovery,
    ),
)
