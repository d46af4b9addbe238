"""FateBR 0.1, by Renner Martins. This package is Open Game Content: see NOTICE.md."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.paying import POINTS
from rules.inputs import Input
from rules.play import Actor, Chore, Moment, Move, Shortcut, Table
from rules.play.features import AspectRules
from rules.reference import Topic
from rules.refreshes import Refresh
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.systems.fatebr import calculator, conflict, creation, ladder, layout, reference, rolling, upkeep
from rules.systems.fatebr.moves import MOVES
from rules.systems.fatebr.options import option_inputs
from rules.systems.fatebr.skills import SKILLS
from rules.systems.fatebr.spending import OnAddedRolls
from rules.systems.fatebr.terms import TERMS


class FateBR(System):
    key = "fatebr"
    name = "FateBR"
    summary = _("Brazilian Fate: ten aspects, a skill pyramid and a pocketful of fate points.")
    notice = _("FateBR © 2011 Renner Martins. Open Game Content under the Open Game License 1.0a.")
    vocabulary = SKILLS
    terms = TERMS
    moves = MOVES
    aspect_rules = AspectRules(free_use=_("A free use for"), move="compel", invokes=OnAddedRolls())
    rules = calculator.RULES
    fixed_fields = (POINTS,)
    conflict_fields = {"physical": "physical_stress", "social": "mental_stress"}
    rolled_fields = ("skills",)

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return option_inputs(options)

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return layout.sections(stored, options, npc=npc)

    def review(self, sheet: Sheet) -> list[Finding]:
        return creation.review(sheet)

    def topics(self, options: Values) -> Sequence[Topic]:
        return reference.topics(options)

    def dice(self, options: Values) -> str:
        return str(rolling.DICE[options["dice"]])

    def conflict_inputs(self, options: Values) -> Sequence[Input]:
        return conflict.inputs(options)

    def initiative(self, actor: Actor, settings: Values) -> int:
        return conflict.initiative(actor, settings)

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        return conflict.turn_moves(table, actor)

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return upkeep.chores(table, moment, actor)

    def refresh(self, options: Values, sheet: Sheet, pool: str) -> Refresh | None:
        return Refresh(options["refresh"], options["fate_points"]) if pool == POINTS else None

    def total_name(self, total: int) -> str:
        return ladder.name(total)
