from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.conflicts import is_out
from rules.inputs import Input, Text
from rules.play import Actor, Play, Report, Table
from rules.play.effects import Effect, EndTurn
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.stances import Stance
from rules.sheets import Sight
from rules.systems.fate import aspects, full_defence

FOCUS = Text(
    "focus", _("Against what"), hint=_("Leave it empty for any attack or attempt at an advantage."), limit=80
)


@dataclass
class DefendFully(Stance):
    key = "full_defence"
    dial = full_defence.DIAL.key
    label = full_defence.DIAL.label
    verb = _("Go on full defence")
    target_input = "ward"
    sight = Sight.FACE

    ward: str = ""
    focus: str = ""

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(table.options[cls.dial]) and not is_out(table, actor.key)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        others = [*aspects.allies(table, actor), *aspects.foes(table, actor)]
        hint = _("You are asked whether to step in for them, and the outcome then falls on you.")
        return [pick_character("ward", _("Whom to protect"), others, nobody=_("Oneself"), hint=hint), FOCUS]

    @classmethod
    def aimed_at(cls, table: Table, actor: Actor, target: Actor) -> Given:
        """A foe can be protected too, but that is no use in every foe's menu."""
        return super().aimed_at(table, actor, target) if target in aspects.allies(table, actor) else {}

    @classmethod
    def label_for(cls, actor: Actor) -> str:
        return str(_("Protect with a full defence"))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        marker = full_defence.begin(play.table, actor, given["ward"], given["focus"])
        play.do(marker, EndTurn(actor.key, play.table.round_of(actor.key)))
        return cls(actor.key, given["ward"], given["focus"])

    @classmethod
    def held(cls, table: Table, actor: Actor) -> str:
        held = full_defence.held_by(table, actor.key)
        return str(cls.label) if held and table.may_read(held.marker) else ""

    @classmethod
    def ending(cls, table: Table, actor: Actor) -> Iterable[Effect]:
        held = full_defence.held_by(table, actor.key)
        return held.ending(table) if held else ()

    def report(self, table: Table) -> Report:
        lines = [str(_("+2 to defend, until their next turn"))]
        if self.ward and table[self.ward].sight:
            lines.append(_("Protecting: %s") % table.name(self.ward))
        title = _("%s goes on full defence") % table.name(self.who)
        return Report(title, table.said(self.who, self.focus), lines=lines)
