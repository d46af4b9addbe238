"""A Check: overcoming a situation, or anything that no other roll covers."""

from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input, refuse_unused
from rules.odds import Odds, odds_of
from rules.play import Actor, Play, Table
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.systems.squad import batches, rolls
from rules.systems.squad.outcomes import DICE
from rules.systems.squad.rolled_move import RolledMove, act, can_act, gm_inputs
from rules.systems.squad.traits import ROLLS

DIFFICULTY = replace(rolls.DIFFICULTY, hint=_("Empty for the GM to set it."))


def ready_squad(table: Table, actor: Actor) -> list[Actor]:
    """Who can join a batch now: the squad, and its leader where the table allows that."""
    squad = table.squad(actor)
    leaders = [
        each for each in table.near(actor) if squad and each.player == actor.player and not each.is_npc
    ]
    return [each for each in [*leaders, *squad] if batches.is_pooled(table, each) and can_act(table, each)]


def odds_to_beat(table: Table, actor: Actor, kind: str, given: Given, difficulty: int | None) -> Odds:
    roll = DICE.plus(rolls.bonus(table, actor, kind, given))
    return odds_of(roll, target=None if difficulty is None else difficulty + 1)


@dataclass
class Check(RolledMove):
    key = "check"
    target_input = "opponent"
    label = ROLLS["check"]
    takes_turn = True

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        others = [each for each in table.near(actor) if each is not actor]
        opponent = pick_character("opponent", _("Opposed by"), others, nobody=_("Nobody"))
        own = rolls.roll_inputs(table, [actor], "check")
        return [*own, DIFFICULTY, opponent, *gm_inputs(table), *rolls.real_dice(table)]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        return odds_to_beat(table, actor, "check", given, None if given["opponent"] else given["difficulty"])

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        if given["opponent"]:
            refuse_unused([DIFFICULTY], given, _("An opponent's Defence takes the place of a difficulty."))
        return cls([act(play, actor, "check", given, against=given["opponent"])]).opened(play)


@dataclass
class SquadCheck(RolledMove):
    key = "squad-check"
    label = _("The squad's Checks")
    one_at_a_time = True

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(ready_squad(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [*rolls.roll_inputs(table, ready_squad(table, actor), "check"), DIFFICULTY, *gm_inputs(table)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        squad = ready_squad(play.table, actor)
        return cls([act(play, each, "check", given, number=at) for at, each in enumerate(squad)]).opened(play)
