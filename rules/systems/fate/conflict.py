"""Setting up a conflict, and what a turn offers."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input
from rules.play import Actor, Move, Shortcut, Table
from rules.system import Values
from rules.systems.fate.editions import Edition
from rules.systems.fate.moves.advantage import Create
from rules.systems.fate.moves.attack import Attack, attack_skills
from rules.systems.fate.moves.bargains import Concede
from rules.systems.fate.moves.overcome import Overcome
from rules.systems.fate.moves.teamwork import Help
from rules.systems.fate.options import skill_choices
from rules.systems.fate.rolling import mob_helpers, rank, team_bonus
from rules.vocabulary import signed

KINDS = {"physical": _("Physical conflict"), "mental": _("Mental conflict")}


def inputs(game: Edition, options: Values) -> list[Input]:
    usual = _("Nothing: whoever has acted picks") if options["elective"] else _("The game's own rule")
    return [
        Choice("kind", _("Kind"), choices=KINDS, default="physical"),
        Choice("order_by", _("Turn order by"), choices={"": usual, **skill_choices(game, options)}),
        Flag("auto_defence", _("NPCs' defences roll themselves")),
    ]


def initiative(game: Edition, actor: Actor, settings: Values) -> int:
    """Each further skill only breaks a tie."""
    usual = [] if actor.sheet.options["elective"] else game.order[settings["kind"]]
    score = 0
    for skill in [settings["order_by"]] if settings["order_by"] else usual:
        own = rank(actor, skill)
        score = score * 100 + own + team_bonus(mob_helpers(actor, skill), own, actor.sheet.options)
    return score


def turn_moves(table: Table, actor: Actor) -> Iterator[tuple[type[Move], Shortcut]]:
    for skill in attack_skills(table, actor) if Attack.offered(table, actor) else ():
        yield (
            Attack,
            Shortcut(f"{Attack.label}: {table.term(skill)} {signed(rank(actor, skill))}", {"skill": skill}),
        )
    moves: list[type[Move]] = [Create, Overcome, Help, Concede]
    for move in moves:
        if move.offered(table, actor):
            yield move, Shortcut(move.label, {})
