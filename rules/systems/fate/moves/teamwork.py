"""Lending a hand, or a free invoke."""

from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.rolls import rank
from rules.inputs import Input
from rules.play import Actor, Aspect, Play, Report, Table
from rules.play.effects import EndTurn, PlaceAspect, set_free_uses
from rules.play.moves import DicelessMove
from rules.play.picks import pick_aspect, pick_character
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import Sight
from rules.systems.fate import aspects, rolling
from rules.systems.fate.editions import edition


@dataclass
class AllyMove(DicelessMove):
    sight = Sight.FACE

    ally: str

    def names(self, table: Table) -> dict[str, str]:
        return {"name": table.name(self.who), "other": table.name(self.ally)}


@dataclass
class Help(AllyMove):
    """It lies on the table until the ally rolls that skill, and is then added by itself."""

    key = "help"
    target_input = "ally"
    label = verb = _("Help an ally")
    takes_turn = True

    skill: str

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(aspects.allies(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        skill = replace(
            rolling.skill_input(actor), hint=_("They get +1 on their next roll of it in this scene.")
        )
        ally = pick_character("ally", _("Whom"), aspects.allies(table, actor), as_buttons=True)
        return [skill, ally] if edition(table.options).helpers_need_skill else [ally]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        table, skill = play.table, given.get("skill", "")
        if skill and rank(actor, skill) < 1:
            raise Refused(_("A helper needs that skill at +1 or better."), code="unskilled", field="skill")
        leader = table[given["ally"]]  # whose rank a refusal must not tell to someone who cannot read it
        if skill and leader.readable and rank(actor, skill) > rank(leader, skill):
            sentence = _("Whoever has the best rank makes the roll, and the others help.")
            raise Refused(sentence, code="outranks_leader", field="ally")
        if any(each.details.get("helper") == actor.key for each in aspects.help_for(table, leader)):
            raise Refused(_("%s is helping them already.") % actor.name, code="helping_already")
        details = {"kind": aspects.HELP, "helper": actor.key, **({"skill": skill} if skill else {})}
        marker = replace(
            aspects.for_the_scene(actor, "", given["ally"]), details=details, public=bool(actor.common_sight)
        )
        play.do(PlaceAspect(marker), EndTurn(actor.key, table.round_of(actor.key)))
        return cls(actor.key, given["ally"], skill)

    def report(self, table: Table) -> Report:
        return Report(
            _("%(name)s helps %(other)s") % self.names(table), lines=[f"{table.term(self.skill)} +1".strip()]
        )


@dataclass
class PassInvoke(AllyMove):
    key = "pass_invoke"
    target_input = "ally"
    label = verb = _("Pass a free invoke")

    aspect: Aspect

    @staticmethod
    def held(table: Table, actor: Actor) -> list[Aspect]:
        return [each for each in table.aspects_for(actor) if actor.key in each.free_uses]

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(cls.held(table, actor) and aspects.allies(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        ally = pick_character("ally", _("To whom"), aspects.allies(table, actor), as_buttons=True)
        return [pick_aspect(table, cls.held(table, actor)), ally]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        holders = [*given["aspect"].free_uses, given["ally"]]
        holders.remove(actor.key)
        play.do(set_free_uses(given["aspect"], holders))
        return cls(actor.key, given["ally"], given["aspect"])

    def report(self, table: Table) -> Report:
        return Report(
            _("%(name)s passes a free invoke to %(other)s") % self.names(table), table.wording(self.aspect)
        )
