"""A point-buy game with one d10, where low is good."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input
from rules.play import Actor, Chore, Moment, Move, Shortcut, Table
from rules.reference import Topic
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.systems.roll_under import calculator, creation, layout, reference, target
from rules.systems.roll_under.damage import Damage
from rules.systems.roll_under.options import OPTIONS
from rules.systems.roll_under.party import PartyTest
from rules.systems.roll_under.testing import Attack, Test
from rules.systems.roll_under.traits import TRAITS


class RollUnder(System):
    key = "roll-under"
    name = _("Roll-under d10")
    summary = _("Twenty-five points, eight attributes and one d10, where low is good.")
    vocabulary = TRAITS
    terms = {"damage": _("damage"), "down": _("Down")}
    moves = (Test, Attack, PartyTest, Damage)
    rules = calculator.RULES
    rolled_fields = ("attributes",)

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return OPTIONS

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return layout.sections(stored, options, npc=npc)

    def review(self, sheet: Sheet) -> list[Finding]:
        return creation.review(sheet)

    def topics(self, options: Values) -> Sequence[Topic]:
        return reference.topics(options)

    def dice(self, options: Values) -> str:
        return str(target.D10)

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        attacks = Attack.shortcuts(table, actor) if Attack.offered(table, actor) else []
        return [*((Attack, shortcut) for shortcut in attacks), (Test, Shortcut(Test.label, {}))]

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return ()  # the game has no rule for healing
