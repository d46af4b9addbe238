"""Fate Core, Fate Accelerated and Fate Condensed, by Evil Hat Productions: see NOTICE.md."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.paying import POINTS
from rules.inputs import Input
from rules.play import Actor, Aspect, Chore, Moment, Move, Shortcut, Table
from rules.play.features import AspectRules, GameCreation, GmPool
from rules.play.turns import Elective
from rules.reference import Topic
from rules.refreshes import TOP_UP, Refresh
from rules.refusals import Words
from rules.sheets import Finding, Section, Sheet
from rules.system import System, Values
from rules.systems.fate import (
    aspects,
    calculator,
    condition_lists,
    conflict,
    creation,
    editions,
    full_defence,
    invoking,
    layout,
    reference,
    rolling,
    scale,
    stress,
    upkeep,
    weapons,
)
from rules.systems.fate.moves import MOVES, milestones
from rules.systems.fate.options import option_inputs
from rules.systems.fate.points import CONCEDED, OWED
from rules.systems.fate.terms import TERMS
from rules.systems.fate.traits import TRAITS

# The licence asks for these very words, so they are not translated.
LICENSED = (
    "and licensed for our use under the Creative Commons Attribution 3.0 Unported license "
    "(http://creativecommons.org/licenses/by/3.0/)."
)
CORE_NOTICE = (
    "This work is based on Fate Core System and Fate Accelerated Edition (found at http://www.faterpg.com/), "
    "products of Evil Hat Productions, LLC, developed, authored, and edited by Leonard Balsera, "
    "Brian Engard, Jeremy Keller, Ryan Macklin, Mike Olson, Clark Valentine, Amanda Valentine, Fred Hicks, "
    f"and Rob Donoghue, {LICENSED}"
)
CONDENSED_NOTICE = (
    "This work is based on Fate Condensed (found at http://www.faterpg.com/), a product of Evil Hat "
    "Productions, LLC, developed, authored, and edited by PK Sullivan, Ed Turner, Leonard Balsera, "
    f"Fred Hicks, Richard Bellingham, Robert Hanz, Ryan Macklin, and Sophie Lagacé, {LICENSED}"
)


class Fate(System):
    game: editions.Edition
    vocabulary = TRAITS
    terms = TERMS
    moves = MOVES
    turns = Elective(option="elective", unless="order_by")
    aspect_rules = AspectRules(
        free_use=_("A free use for"),
        move="compel",
        invokes=invoking.OnAddedRolls(),
        only_for=(aspects.SITUATION,),
    )
    gm_pool = GmPool(label=_("The GM's fate points"))
    game_creation = GameCreation(aspects="aspects", slots=lambda sheet: sheet.options["aspects"] - 2)
    rules = calculator.RULES
    personal_fields = ("refresh", "nameless", "mob", "standing")
    fixed_fields = (POINTS, OWED, CONCEDED, *personal_fields)
    rolled_fields = ("skills",)
    conflict_fields = {kind: stress.track_key(kind) for kind in conflict.KINDS}

    def option_inputs(self, options: Values) -> Sequence[Input]:
        return option_inputs(self.game, options)

    def options(self, stored: Values) -> dict[str, Any]:
        return editions.Options(self.game, super().options(stored))

    def sections(self, stored: Values, options: Values, *, npc: bool) -> Sequence[Section]:
        return layout.sections(stored, options, npc=npc)

    def options_without(self, options: Values, hidden: Collection[str]) -> Values:
        """A sheet that takes no conditions keeps its consequences."""
        dial = condition_lists.DIAL.key
        return editions.Options(self.game, {**options, dial: []}) if dial in hidden else options

    def layouts(self) -> Iterable[Sequence[Section]]:
        mob = self.sections({"nameless": "1", "mob": 2}, self.options({}), npc=True)
        conditions = {condition_lists.DIAL.key: condition_lists.DIAL.clean("condensed")}
        dials = self.options({**conditions, weapons.DIAL.key: True, scale.DIAL.key: True})
        return [*super().layouts(), mob, self.sections({}, dials, npc=False)]

    def is_nameless(self, stored: Values) -> bool:
        return stress.is_nameless(stored)

    def review(self, sheet: Sheet) -> list[Finding]:
        return creation.review(sheet)

    def topics(self, options: Values) -> Sequence[Topic]:
        return reference.topics(self.game, options)

    def dice(self, options: Values) -> str:
        return str(rolling.DICE)

    def total_name(self, total: int) -> str:
        return self.game.rank_name(total)

    def conflict_inputs(self, options: Values) -> Sequence[Input]:
        return conflict.inputs(self.game, options)

    def initiative(self, actor: Actor, settings: Values) -> int:
        return conflict.initiative(self.game, actor, settings)

    def turn_moves(self, table: Table, actor: Actor) -> Iterable[tuple[type[Move], Shortcut]]:
        return conflict.turn_moves(table, actor)

    def chores(self, table: Table, moment: Moment, actor: Actor) -> Iterable[Chore]:
        return upkeep.chores(table, moment, actor)

    def refresh(self, options: Values, sheet: Sheet, pool: str) -> Refresh | None:
        return Refresh(TOP_UP, upkeep.points_at_start(0, sheet["refresh"])) if pool == POINTS else None

    def unspent(self, sheet: Sheet) -> Sequence[tuple[Words, int]]:
        return milestones.unspent(sheet)

    def scene_chores(self, table: Table, moment: Moment, scene: str) -> Iterable[Chore]:
        return upkeep.scene_chores(table, moment, scene)

    def aspect_inputs(self, options: Values) -> Sequence[Input]:
        return [full_defence.among_kinds(options)]

    def aspect_note(self, table: Table, aspect: Aspect) -> str:
        if aspects.kind_of(aspect) == aspects.HELP:
            return f"{table.term(aspect.details.get('skill', ''))} +1".strip()
        if aspects.kind_of(aspect) == full_defence.KIND:
            return full_defence.FullDefence(aspect).note(table)
        return table.term(aspects.BOOST) if aspect.text and not aspects.is_lasting(aspect) else ""


class FateCore(Fate):
    game = editions.CORE
    key = game.key
    name = "Fate Core"
    summary = _("The full game: five aspects, eighteen skills, stunts and two stress tracks.")
    notice = CORE_NOTICE


class FateAccelerated(Fate):
    game = editions.ACCELERATED
    key = game.key
    name = "Fate Accelerated"
    summary = _("Fate at its quickest: six approaches and one stress track.")
    notice = CORE_NOTICE


class FateCondensed(Fate):
    game = editions.CONDENSED
    key = game.key
    name = "Fate Condensed"
    summary = _("Fate Core made lean: one-point stress boxes, and each picks who acts next.")
    notice = CONDENSED_NOTICE
