"""Setting up a conflict, who is on which side of it, and what a turn offers."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.rolls import skill_label
from rules.inputs import Choice, Flag, Input
from rules.play import Actor, Move, Shortcut, Table
from rules.refusals import Words

AUTO_DEFENCE = Flag("auto_defence", _("NPCs' defences roll themselves"))


def conflict_inputs(kinds: Mapping[str, Words], order_by: Mapping[str, Words]) -> list[Input]:
    return [
        Choice("kind", _("Kind"), choices=kinds, default="physical"),
        Choice("order_by", _("Turn order by"), choices=order_by),
        AUTO_DEFENCE,
    ]


def is_gm_npc(actor: Actor) -> bool:
    return not actor.is_with_party


def is_out(table: Table, key: str) -> bool:
    """Of a conflict that is still running, by conceding or by being taken out."""
    return key in table.fights and key not in table.fights[key].standing


def defends_unasked(table: Table, attacker: str, defender: str) -> bool:
    fight = table.fights.get(attacker)
    return bool(fight and fight.settings[AUTO_DEFENCE.key] and defender and is_gm_npc(table[defender]))


def turn_shortcuts(
    table: Table, actor: Actor, attack: type[Move], skills: Sequence[str], others: Sequence[type[Move]]
) -> Iterator[tuple[type[Move], Shortcut]]:
    """An attack with each of these skills, and then the other moves."""
    for skill in skills if attack.offered(table, actor) else ():
        yield attack, Shortcut(f"{attack.label}: {skill_label(table, actor, skill)}", {"skill": skill})
    for move in others:
        if move.offered(table, actor):
            yield move, Shortcut(move.label, {})
