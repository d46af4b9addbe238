"""Setting up a conflict, and what a turn offers."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input
from rules.play import Actor, Move, Shortcut, Table
from rules.system import Values
from rules.systems.fatebr.moves.attack import ATTACK_SKILLS, Attack, harm_in
from rules.systems.fatebr.moves.concession import Concede
from rules.systems.fatebr.moves.manoeuvre import Create, Discover, Remove
from rules.systems.fatebr.options import skill_choices
from rules.systems.fatebr.rolling import likely_skills, rank
from rules.vocabulary import signed

USUAL_ORDER = {"physical": "alertness", "social": "empathy"}


def inputs(options: Values) -> list[Input]:
    kinds = {"physical": _("Physical conflict"), "social": _("Social conflict")}
    skills = {"": _("Alertness, or Empathy if social"), **skill_choices(options)}
    return [
        Choice("kind", _("Kind"), choices=kinds, default="physical"),
        Choice("order_by", _("Turn order by"), choices=skills),
        Flag("auto_defence", _("NPCs' defences roll themselves")),
    ]


def initiative(actor: Actor, settings: Values) -> int:
    return rank(actor, settings["order_by"] or USUAL_ORDER[settings["kind"]])


def turn_moves(table: Table, actor: Actor) -> Iterator[tuple[type[Move], Shortcut]]:
    if Attack.offered(table, actor):
        for skill in likely_skills(actor, ATTACK_SKILLS[harm_in(table, actor)]):
            label = f"{Attack.label}: {table.term(skill)} {signed(rank(actor, skill))}"
            yield Attack, Shortcut(label, {"skill": skill})
    others: tuple[type[Move], ...] = (Create, Discover, Remove, Concede)
    yield from ((move, Shortcut(move.label, {})) for move in others if move.offered(table, actor))
