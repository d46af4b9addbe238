"""Setting up a conflict, and what a turn offers."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import conflict_inputs, turn_shortcuts
from rules.fate_mechanics.rolls import rank
from rules.inputs import Input
from rules.play import Actor, Move, Shortcut, Table
from rules.system import Values
from rules.systems.fatebr.combat import ATTACK_SKILLS, harm_in
from rules.systems.fatebr.moves.aspects import Create, Discover, Remove
from rules.systems.fatebr.moves.attack import Attack
from rules.systems.fatebr.moves.concession import Concede
from rules.systems.fatebr.options import skill_choices
from rules.systems.fatebr.rolling import likely_skills

USUAL_ORDER = {"physical": "alertness", "social": "empathy"}


def inputs(options: Values) -> list[Input]:
    kinds = {"physical": _("Physical conflict"), "social": _("Social conflict")}
    skills = {"": _("Alertness, or Empathy if social"), **skill_choices(options)}
    return conflict_inputs(kinds, skills)


def initiative(actor: Actor, settings: Values) -> int:
    return rank(actor, settings["order_by"] or USUAL_ORDER[settings["kind"]])


def turn_moves(table: Table, actor: Actor) -> Iterator[tuple[type[Move], Shortcut]]:
    skills = likely_skills(actor, ATTACK_SKILLS[harm_in(table, actor)])
    return turn_shortcuts(table, actor, Attack, skills, [Create, Discover, Remove, Concede])
