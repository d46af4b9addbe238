"""Changing form, and stepping through the Gauntlet."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Flag, Input
from rules.odds import Odds
from rules.play import Actor, Play, Prompt, Report, Table
from rules.play.effects import AdjustPool, EndTurn, Write
from rules.play.moves import DicelessMove
from rules.play.prompts import Given
from rules.systems.werewolf import attempts
from rules.systems.werewolf.attempts import EXTRA_DICE, Attempt
from rules.systems.werewolf.forms import PRINTED_DIFFICULTY
from rules.systems.werewolf.pools import HARDEST, USUAL_DIFFICULTY
from rules.systems.werewolf.testing import RuledRoll, odds_of_pool, ruling_inputs
from rules.systems.werewolf.traits import FORMS, PLACES, RESERVES

SHIFTING = ["stamina", "primal_urge"]
NEW_PLACE = Flag("new_place", _("A new place, where earlier failures do not count"))


def _other_forms(actor: Actor) -> Choice:
    others = {key: label for key, label in FORMS.items() if key != actor.sheet["form"]}
    return Choice("into", _("Form"), choices=others, required=True, as_buttons=True)


def _spent_gnosis(actor: Actor) -> int:
    sheet = actor.sheet
    return int(sheet["permanent"]["gnosis"] - sheet["gnosis"]) if sheet.options["temporary_gnosis"] else 0


@dataclass
class Shift(RuledRoll):
    key = "shift"
    label = _("Change form")
    takes_turn = True
    needs_fields = ("form",)

    form: str = ""
    round: str = ""

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [replace(EXTRA_DICE, folded=True), *attempts.real_dice(table), _other_forms(actor)]

    @classmethod
    def usual_difficulty(cls, actor: Actor) -> int:
        printed = actor.sheet.options["printed_shifting"]
        return PRINTED_DIFFICULTY[actor.sheet["form"]] if printed else USUAL_DIFFICULTY

    @classmethod
    def pool(cls, actor: Actor, given: Given) -> int:
        return attempts.action_dice(actor, SHIFTING, given["modifier"])

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds | None:
        return odds_of_pool(table, cls.pool(actor, given), cls.usual_difficulty(actor))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        attempt, table = replace(Attempt.act(play, actor, SHIFTING, given), shown=""), play.table
        shift = cls(attempt, table.now, form=given["into"], round=table.round_of(actor.key))
        shift.rule(play, {"difficulty": cls.usual_difficulty(actor), "shown": "all"})
        return shift

    def settle(self, play: Play) -> None:
        if self.attempt.successes > 0:
            play.do(Write(self.attempt.who, "form", self.form))
        play.do(EndTurn(self.attempt.who, self.round))

    def title(self, table: Table) -> str:
        return f"{table.name(self.attempt.who)} → {FORMS[self.form]}"


@dataclass
class RageShift(DicelessMove):
    key = "rage-shift"
    label = verb = _("Change form with Rage")
    sight = Shift.sight
    needs_fields = ("form", "rage")

    form: str

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(table.options["printed_spending"] and actor.sheet["rage"])

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [_other_forms(actor)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        play.do(AdjustPool(actor.key, "rage", -1, "spent"), Write(actor.key, "form", given["into"]))
        return cls(actor.key, given["into"])

    def report(self, table: Table) -> Report:
        return Report(f"{table.name(self.who)} → {FORMS[self.form]}", lines=[f"{RESERVES['rage']} −1"])


@dataclass
class Cross(RuledRoll):
    key = "cross"
    label = _("Cross the Gauntlet")
    needs_fields = ("place",)

    # As they were before the roll, so that it can be ruled on again.
    leaving: str = ""
    failures: int = 0
    new_place: bool = False
    too_late: bool = False  # by its ruling, its actor was no longer where it started

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        can_cross = actor.sheet["place"] != "stuck" and actor.sheet["permanent"]["gnosis"]
        return super().offered(table, actor) and bool(can_cross)

    @classmethod
    def pool(cls, actor: Actor, given: Given) -> int:
        return attempts.action_dice(actor, ["gnosis"], given["modifier"], -_spent_gnosis(actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        moved = [NEW_PLACE] if table.is_gm and actor.sheet["failed_crossings"] else []
        return [*ruling_inputs(table), *moved, replace(EXTRA_DICE, folded=True), *attempts.real_dice(table)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        sheet = actor.sheet
        attempt = replace(Attempt.act(play, actor, ["gnosis"], given, -_spent_gnosis(actor)), shown="")
        crossing = cls(attempt, play.table.now, leaving=sheet["place"], failures=sheet["failed_crossings"])
        return crossing.opened(play, given)

    @property
    def failures_here(self) -> int:
        return 0 if self.new_place else self.failures

    @property
    def has_counted(self) -> bool:
        """Whether the sheet holds what came of it."""
        return bool(self.attempt.shown) and not self.too_late

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.has_counted:  # another crossing may have failed while this one waited
            self.failures = table[self.attempt.who].sheet["failed_crossings"]
        return super().prompts(table)

    def report(self, table: Table) -> Report:
        line = _("%s has moved since, so this roll changes nothing.") % table.name(self.attempt.who)
        return replace(super().report(table), lines=[line] if self.too_late else [])

    def circumstances(self) -> list[Input]:
        return [replace(NEW_PLACE, default=self.new_place)] if self.failures else []

    def rule(self, play: Play, given: Given) -> None:
        made_the_move = self.has_counted and self.attempt.verdict != "failure"
        self.too_late = not made_the_move and play.table[self.attempt.who].sheet["place"] != self.leaving
        self.new_place = given.get(NEW_PLACE.key, False)
        super().rule(play, given)

    def effective_difficulty(self) -> int:
        return min(self.difficulty + self.failures_here, HARDEST)

    def settle(self, play: Play) -> None:
        if self.too_late:
            return
        who, verdict = self.attempt.who, self.attempt.verdict
        other_side = "tellurian" if self.leaving == "umbra" else "umbra"
        failures = 0 if verdict == "success" else min(self.failures_here + 1, HARDEST)
        play.do(Write(who, "failed_crossings", failures))
        if verdict != "failure":
            play.do(Write(who, "place", other_side if verdict == "success" else "stuck"))

    def title(self, table: Table) -> str:
        return f"{table.name(self.attempt.who)} · {self.label}"

    def question(self) -> str:
        asked, earlier = (
            _("How thick is the Gauntlet here?"),
            _("Earlier failures add %d, unless this is a new place."),
        )
        return f"{asked} {earlier % self.failures}" if self.failures else str(asked)


@dataclass
class Free(DicelessMove):
    key = "free"
    label = verb = _("Free from the Gauntlet")
    gm_only = True
    sight = Cross.sight
    needs_fields = ("place",)

    place: str

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(actor.sheet["place"] == "stuck")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        sides = {key: label for key, label in PLACES.items() if key != "stuck"}
        return [Choice("side", _("Side of the Gauntlet"), choices=sides, required=True, as_buttons=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        play.do(Write(actor.key, "place", given["side"]))
        return cls(actor.key, given["side"])

    def report(self, table: Table) -> Report:
        return Report(f"{table.name(self.who)} → {PLACES[self.place]}")
