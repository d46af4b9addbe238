"""A fate point makes something true, unless the GM vetoes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Input, Text
from rules.play import GM, Actor, Option, Play, Prompt, Report, Table
from rules.play.prompts import Given
from rules.systems.fate import points
from rules.systems.fate.moves.proposal import Proposal


@dataclass(kw_only=True)
class Declare(Proposal):
    key = "detail"
    label = _("Declare a story detail")
    verb = _("Spend a fate point")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and points.has_point(table, actor)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [Text("text", _("What is true, and by which aspect"), limit=1000, required=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        points.spend(play, actor, "for_detail")
        return cls(who=actor.key, text=given["text"])

    def prompts(self, table: Table) -> Iterator[Prompt]:
        def decide(verdict: str, play: Play, given: Given) -> None:
            self.verdict = verdict
            if verdict == "vetoed":
                points.earn(play, table[self.who], 1, "refund")

        if not self.finished:
            options = [
                Option("accept", _("It is so"), partial(decide, "accepted")),
                Option("veto", _("Veto"), partial(decide, "vetoed")),
            ]
            yield Prompt("answer", GM, options, self.report(table).title, self.text)

    def report(self, table: Table) -> Report:
        return Report(_("%s declares a detail") % table.name(self.who), self.text, verdict=self.verdict)
