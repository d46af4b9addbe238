"""Setting up a conflict, and what a turn offers."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import conflict_inputs, turn_shortcuts
from rules.fate_mechanics.rolls import rank
from rules.inputs import Input
from rules.play import Actor, Move, Shortcut, Table
from rules.system import Values
from rules.systems.fate.editions import Edition
from rules.systems.fate.moves.advantage import Create
from rules.systems.fate.moves.attack import Attack, attack_skills
from rules.systems.fate.moves.concession import Concede
from rules.systems.fate.moves.full_defence import DefendFully
from rules.systems.fate.moves.overcome import Overcome
from rules.systems.fate.moves.several.split import SplitAttack
from rules.systems.fate.moves.several.zone import ZoneAttack
from rules.systems.fate.moves.teamwork import Help
from rules.systems.fate.options import skill_choices
from rules.systems.fate.rolling import mob_helpers, team_bonus

KINDS = {"physical": _("Physical conflict"), "mental": _("Mental conflict")}


def inputs(game: Edition, options: Values) -> list[Input]:
    usual = _("Nothing: whoever has acted picks") if options["elective"] else _("The game's own rule")
    return conflict_inputs(KINDS, {"": usual, **skill_choices(game, options)})


def initiative(game: Edition, actor: Actor, settings: Values) -> int:
    """Each further skill only breaks a tie."""
    usual = [] if actor.sheet.options["elective"] else game.order[settings["kind"]]
    score = 0
    for skill in [settings["order_by"]] if settings["order_by"] else usual:
        own = rank(actor, skill)
        score = score * 100 + own + team_bonus(mob_helpers(actor, skill), own, actor.sheet.options)
    return score


def turn_moves(table: Table, actor: Actor) -> Iterator[tuple[type[Move], Shortcut]]:
    skills = attack_skills(table, actor)
    others: list[type[Move]] = [SplitAttack, ZoneAttack, Create, Overcome, Help, DefendFully, Concede]
    return turn_shortcuts(table, actor, Attack, skills, others)
