"""What a round holds besides rolls."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input, Text
from rules.play import Actor, Play, Report, Table
from rules.play.effects import AdjustPool, EndTurn
from rules.play.moves import DicelessMove
from rules.play.prompts import Given
from rules.sheets import Sight
from rules.systems.squad.rolled_move import can_act


@dataclass
class BonusAction(DicelessMove):
    key = "bonus-action"
    label = verb = _("Bonus Action")
    sight = Sight.FACE
    needs_fields = ("bonus_action",)

    text: str

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return "bonus_action" in actor.sheet.fields and bool(actor.sheet["bonus_action"])

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        own = [row["name"] for row in actor.sheet["bonus_actions"]]
        return [Text("text", cls.label, required=True, suggestions=own)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        if actor.key in play.table.fights:
            play.do(AdjustPool(actor.key, "bonus_action", -1, "spent"))
        return cls(actor.key, given["text"])

    def report(self, table: Table) -> Report:
        return Report(f"{table.name(self.who)} · {self.label}", self.text)


@dataclass
class Hold(DicelessMove):
    """Ends the round for the whole squad, rather than one by one."""

    key = "hold"
    label = verb = _("The squad waits")
    sight = Sight.FACE

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return any(each.key in table.fights and can_act(table, each) for each in table.squad(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return []

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        play.do(*(EndTurn(each.key, play.table.round_of(each.key)) for each in play.table.squad(actor)))
        return cls(actor.key)

    def report(self, table: Table) -> Report:
        return Report(f"{table.name(self.who)} · {self.label}")
