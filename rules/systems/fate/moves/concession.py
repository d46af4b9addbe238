"""Leaving a conflict on one's own terms, for fate points."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics.conflicts import is_gm_npc, is_out
from rules.fate_mechanics.paying import priced
from rules.inputs import Input, Number, Text
from rules.play import GM, Actor, Option, Play, Prompt, Report, Table
from rules.play.effects import AdjustPool, LeaveFight
from rules.play.prompts import Given
from rules.refusals import Words
from rules.systems.fate import conditions, injuries, points
from rules.systems.fate.editions import edition
from rules.systems.fate.moves.proposal import Proposal


def price_of_conceding(consequences_taken: int) -> int:
    return 1 + consequences_taken


@dataclass(kw_only=True)
class Concede(Proposal):
    key = "concede"
    label = _("Concede")
    verb = _("Offer these terms")
    before_dice = one_offer = counts_on_sheet = True

    price: int
    fight: str = ""  # which older exchanges do not name

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        fight = table.fights.get(actor.key)
        return fight is not None and actor.key in fight.standing

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        rows, fight = injuries.injuries(actor.sheet), table.fights[actor.key]
        inputs: list[Input] = [Text("terms", _("Your terms"), limit=1000, required=True)]
        if rows:  # any that were written by hand are not known to be of this conflict
            inputs.append(
                Number(
                    "consequences",
                    _("Conditions marked in this conflict")
                    if conditions.FIELD in actor.sheet.fields
                    else _("Consequences taken in this conflict"),
                    low=0,
                    high=len(rows),
                    default=injuries.taken_in(actor.sheet, fight.key),
                )
            )
        return inputs

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        price, fight = price_of_conceding(given.get("consequences", 0)), play.table.fights[actor.key]
        move = cls(who=actor.key, text=given["terms"], price=price, fight=fight.key)
        if is_gm_npc(actor):
            move._accept(play, {})
        return move

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.finished:
            options = [Option("refuse", _("Ask for other terms"), self._refuse)]
            if not (self._is_in_fight(table) and is_out(table, self.who)):
                options.insert(0, Option("accept", _("Accept the terms"), self._accept))
            report = self.report(table)
            yield Prompt("terms", GM, options, report.title, "\n".join([self.text, *report.lines]))

    def _is_in_fight(self, table: Table) -> bool:
        """The one that it was offered in, which may be over by the time the GM answers."""
        return self.who in table.fights and self.fight in ("", table.fights[self.who].key)

    def _accept(self, play: Play, given: Given) -> None:
        actor, self.verdict, goes_on = play.table[self.who], "accepted", self._is_in_fight(play.table)
        if actor.is_npc:
            points.owe(play, actor, self.price, "conceded")
        elif not (goes_on and edition(play.table.options).pays_after_conflict):
            points.earn(play, actor, self.price, "conceded")
        elif more := self.price - actor.sheet[points.CONCEDED]:  # it replaces one that the GM set aside
            play.do(AdjustPool(self.who, points.CONCEDED, more, "conceded"))
        if goes_on:
            play.do(LeaveFight(self.who, "conceded"))

    def _refuse(self, play: Play, given: Given) -> None:
        self.verdict = "refused"

    def unearned(self, table: Table) -> Words:
        due = price_of_conceding(injuries.taken_in(table[self.who].sheet, self.fight))
        if self.verdict == "refused" or self.price <= due:
            return ""
        return _("%s would be paid for a consequence that was never taken.") % table.name(self.who)

    def report(self, table: Table) -> Report:
        usual = ngettext("For %d fate point", "For %d fate points", self.price) % self.price
        price = priced(table, usual, self.price)
        return Report(_("%s concedes") % table.name(self.who), self.text, verdict=self.verdict, lines=[price])
