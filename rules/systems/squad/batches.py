"""Roll substitution: a player shares out a batch of bare results, and modifiers stay with their owners."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from rules.inputs import Numbers
from rules.play import Actor, Option, Play, Table
from rules.play.prompts import ASSIGN, Given
from rules.refusals import Invalid
from rules.systems.squad.rolls import Roll

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Order(Numbers):
    def read(self, typed: str) -> object:
        numbers = typed.split()[: self.limit + 1]  # enough to be refused
        return [int(each) if re.fullmatch("[0-9]{1,4}", each) else each for each in numbers]


ORDER = Order("order", _("The result that each takes, from 0"), low=0, required=True)


def assigned(results: Sequence[T], order: Sequence[int]) -> list[T]:
    if sorted(order) != list(range(len(results))):
        raise Invalid(_("Each result must be used exactly once."), code="bad_order", field=ORDER.key)
    return [results[at] for at in order]


def is_pooled(table: Table, actor: Actor) -> bool:
    return actor.has_player and (actor.is_npc or bool(table.options["leader_in_pool"]))


def positions(rolls: Sequence[Roll]) -> list[int]:
    """Which result of the batch each holds now."""
    in_order = sorted(range(len(rolls)), key=lambda at: rolls[at].number)
    return [in_order.index(at) for at in range(len(rolls))]


def assign_options(table: Table, rolls: Sequence[Roll]) -> list[Option]:
    def assign(play: Play, given: Given) -> None:
        results = [(each.number, each.throws) for each in sorted(rolls, key=lambda roll: roll.number)]
        for roll, result in zip(rolls, assigned(results, given[ORDER.key]), strict=True):
            roll.number, roll.throws = result

    is_allowed = table.options["substitution"] and all(is_pooled(table, table[each.who]) for each in rolls)
    return (
        [Option(ASSIGN, _("Share out"), assign, [ORDER], minor=True)] if is_allowed and len(rolls) > 1 else []
    )
