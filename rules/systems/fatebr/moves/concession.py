"""The loser offers terms. Turning them down costs the winner a point, which goes to the loser."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input
from rules.play import Actor, Move, Option, Play, Prompt, Report, Table
from rules.play.effects import LeaveFight
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.systems.fatebr import points

TERMS = Aloud("terms", _("Your terms"), limit=1000, required=True)
PRICE = 1


@dataclass
class Concession:
    loser: str
    winner: str
    terms: str
    answer: str = ""

    def prompt(self, table: Table, after: Callable[[Play], None] = lambda play: None) -> Prompt:
        def accept(play: Play, given: Given) -> None:
            self.answer = "accepted"
            play.do(LeaveFight(self.loser, "conceded"))
            after(play)

        def refuse(play: Play, given: Given) -> None:
            self.answer = "refused"
            points.transfer(play, self.winner, self.loser, PRICE, "concession_refused")
            after(play)

        options = [Option("accept", _("Accept the terms"), accept)]
        if points.can_pay(table[self.winner], PRICE):
            options.append(Option("refuse", _("Refuse, and pay them 1"), refuse))
        return Prompt("terms", self.winner, options, self.title(table), self.terms)

    def title(self, table: Table) -> str:
        names = {"name": table.name(self.loser), "other": table.name(self.winner)}
        return _("%(name)s offers to concede to %(other)s") % names


@dataclass
class Concede(Move):
    key = "concede"
    target_input = "target"
    label = _("Concede")
    verb = _("Offer these terms")
    group = _("Act")

    concession: Concession

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        fight = table.fights.get(actor.key)
        return bool(fight and actor.key in fight.standing and table.opponents(actor))

    @classmethod
    def label_for(cls, actor: Actor) -> str:
        return _("%s concedes") % actor.name

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_character("target", _("To whom"), table.opponents(actor)), TERMS]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(Concession(actor.key, given["target"], given["terms"]))

    @property
    def involved(self) -> list[str]:
        return [self.concession.loser, self.concession.winner]

    @property
    def finished(self) -> bool:
        return bool(self.concession.answer)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.finished:
            yield self.concession.prompt(table)

    def report(self, table: Table) -> Report:
        return Report(self.concession.title(table), self.concession.terms, verdict=self.concession.answer)
