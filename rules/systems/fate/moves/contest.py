"""Two sides overcome each other, exchange after exchange, until one has its victories."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from rules.inputs import Input, Number
from rules.play import GM, Actor, Option, Play, Prompt, Report, Table
from rules.play.effects import PlaceAspect
from rules.play.prompts import Given
from rules.systems.fate import aspects, rolling
from rules.systems.fate.moves.advantage import WORDING
from rules.systems.fate.moves.opposed import opposition_inputs
from rules.systems.fate.moves.staged import StagedAction
from rules.systems.fate.rolling import STYLE, Effort

GOAL = Number("victories", _("Victories needed"), low=1, high=9, default=3, folded=True)


def victories(margins: Sequence[int]) -> int:
    return sum(2 if margin >= STYLE else 1 for margin in margins if margin > 0)


@dataclass(kw_only=True)
class Contest(StagedAction):
    key = "contest"
    target_input = "opponent"
    label = pgettext_lazy("Fate move", "Contest")
    verb = _("Roll")
    action = answered_with = "overcome"
    takes_turn = False

    goal: int
    margins: list[int] = field(default_factory=list)  # of the exchanges that are over
    twist_due: bool = False
    given_up: bool = False

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [*rolling.roll_inputs(table, actor), *opposition_inputs(table, actor), GOAL]

    @classmethod
    def defences(cls, given: Given) -> Sequence[str]:
        return [given["skill"]]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls.rolled(play, actor, given, goal=given["victories"]).begun(play)

    @property
    def score(self) -> tuple[int, int]:
        return victories(self.margins), victories([-margin for margin in self.margins])

    def title(self, table: Table) -> str:
        return _("Contest: %(name)s against %(other)s") % self.names(table)

    def detail(self, table: Table) -> str:
        mine, theirs = self.score
        return _("Victories: %(mine)d to %(theirs)d, of %(goal)d") % {
            "mine": mine,
            "theirs": theirs,
            "goal": self.goal,
        }

    def to_defend(self, table: Table) -> int:
        """A tie is nobody's victory."""
        return self.effort.total + 1

    def at_stake(self) -> str:
        if not (short := self.short_of_style):
            return ""
        return (
            ngettext("%d more would count as two victories", "%d more would count as two victories", short)
            % short
        )

    def is_worth_resisting(self) -> bool:
        return self.margin > -STYLE

    def resolve(self, play: Play) -> None:
        self.margins.append(self.margin)
        self.twist_due = self.margin == 0
        if max(self.score) < self.goal:
            self.stage = "choose"

    def forget(self) -> None:
        self.margins.pop()
        self.twist_due = self.given_up = False

    def choice(self, table: Table) -> Iterator[Prompt]:
        if self.twist_due:
            options = [
                Option("twist", _("Write an aspect"), self._twist, [WORDING]),
                Option("skip", _("Said aloud"), self._twist),
            ]
            yield Prompt("twist", GM, options, str(_("A tie brings an unexpected twist")), self.detail(table))
            return
        actor = table[self.effort.who]
        skills = list(dict.fromkeys([self.effort.skill, *rolling.likely(actor)]))
        options = [
            rolling.roll_option(table, actor, skills, None, self._next),
            Option("give_up", _("Give up"), self._give_up, minor=True),
        ]
        yield Prompt("next", actor.key, options, str(_("The next exchange")), self.detail(table), rolls=[])

    def _twist(self, play: Play, given: Given) -> None:
        self.twist_due = False
        if given:
            play.do(PlaceAspect(aspects.for_the_scene(play.table[self.effort.who], given["text"])))

    def _next(self, play: Play, given: Given) -> None:
        added = self.scale.additions() if self.scale else []
        self.effort = Effort.roll(play, play.table[self.effort.who], self.action, given, added)
        self.defence = self.settled_after = None
        self.begun(play)

    def _give_up(self, play: Play, given: Given) -> None:
        self.given_up, self.stage = True, "done"

    def report(self, table: Table) -> Report:
        report = self.told(table, self.title(table), [self.detail(table)], victories=list(self.score))
        if not self.finished:
            return report
        return replace(report, verdict="won" if self.score[0] >= self.goal else "lost")
