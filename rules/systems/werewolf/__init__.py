"""A forum's house rules for Werewolf: pools of d10, at difficulties that the players are not told."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input
from rules.play import Actor, Chore, Moment, Move, Shortcut, Table
from rules.reference import Topic
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.systems.werewolf import calculator, layout, recovery, reference
from rules.systems.werewolf.attack import Attack
from rules.systems.werewolf.changing import Cross, Free, RageShift, Shift
from rules.systems.werewolf.harm import Hurt
from rules.systems.werewolf.options import OPTIONS
from rules.systems.werewolf.recovery import Concentrate, Rest, Spend
from rules.systems.werewolf.testing import Call, Test
from rules.systems.werewolf.traits import RESERVES, TRAITS


class Werewolf(System):
    key = "werewolf"
    name = _("Werewolf")
    summary = _("A forum's house rules: pools of d10, hidden difficulties, five forms and the Umbra.")
    vocabulary = TRAITS
    terms = {
        "botch": _("Botch"),
        "void": _("Not allowed"),
        "waived": _("Waived"),
        "hit": _("Hit"),
        "miss": _("Miss"),
        "damage": _("Damage"),
        "soak": _("Soak"),
        "spent": _("spent"),
        "refill": _("refilled"),
    }
    moves = (Test, Attack, Shift, RageShift, Cross, Concentrate, Spend, Call, Hurt, Rest, Free)
    rules = calculator.RULES
    fixed_fields = ("attributes", "permanent", "health", "form", "place", *RESERVES)
    personal_fields = fixed_fields
    rolled_fields = ("abilities", "attributes")

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return OPTIONS

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return layout.sections(stored, options, npc=npc)

    def review(self, sheet: Sheet) -> list[Finding]:
        """The rule text has no budgets, so this only points at what is still blank."""
        blank = [key for key in RESERVES if not sheet["permanent"][key]]
        return [Finding(f"no_{key}", "permanent", _("%s is still at 0.") % RESERVES[key]) for key in blank]

    def topics(self, options: Values) -> Sequence[Topic]:
        return reference.topics(options)

    def dice(self, options: Values) -> str:
        return "1d10"

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        moves: list[type[Move]] = [Attack, Shift, RageShift, Concentrate, Test]
        return [(move, Shortcut(move.label, {})) for move in moves if move.offered(table, actor)]

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return recovery.chores(moment, actor)

    def signature(self, sheet: Sheet) -> str:
        return str(sheet["signature"]) if "signature" in sheet.fields else ""
