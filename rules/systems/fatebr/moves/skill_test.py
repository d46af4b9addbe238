"""Dice plus a skill, against a difficulty, against someone else's roll, or against nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.rolls import DIFFICULTY, MODIFIER, amend_option, check_opposition, rank
from rules.inputs import Input
from rules.odds import Odds, odds_of
from rules.play import GM, Actor, Move, Option, Play, Prompt, Report, Table
from rules.play.lending import lending_input
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.systems.fatebr import ladder, rolling
from rules.systems.fatebr.rolling import Side
from rules.systems.fatebr.spending import spending_options, veto_options
from rules.vocabulary import signed

RESISTING_SKILLS = ("alertness", "athletics", "will")


@dataclass
class Contest:
    """A roll and what it is measured against."""

    side: Side
    difficulty: int | None = None
    opponent: str = ""
    opposing: Side | None = None

    @property
    def sides(self) -> list[Side]:
        return [self.side, self.opposing] if self.opposing else [self.side]

    @property
    def awaits_opponent(self) -> bool:
        return bool(self.opponent) and self.opposing is None

    @property
    def margin(self) -> int | None:
        against = self.opposing.total if self.opposing else self.difficulty
        return None if against is None else self.side.total - against

    @property
    def verdict(self) -> str:
        if (margin := self.margin) is None:
            return ""
        if self.opposing and margin == 0:
            return "tie"
        total = self.side.total
        return "success" if rolling.reaches(total, total - margin) else "failure"

    def target_for(self, side: Side) -> int | None:
        """The total with which this side would win."""
        other = self.opposing if side is self.side else self.side
        return other.total + 1 if other else self.difficulty

    def opposition(self, table: Table) -> Prompt:
        actor, skill = table[self.opponent], self.side.skill

        def roll(play: Play, given: Given) -> None:
            self.opposing = Side.roll(play, actor, given)

        # Offering the same skill would name it to someone who cannot see the roller.
        same = [skill] if table[self.side.who].sight else []
        skills = list(dict.fromkeys([*same, *rolling.likely_skills(actor, RESISTING_SKILLS)]))
        option = rolling.roll_option(table, actor, roll, skills=skills, target=self.side.total + 1)
        words = {
            "name": actor.name,
            "other": table.name(self.side.who),
            "total": ladder.name(self.side.total),
        }
        return Prompt(
            "oppose", actor.key, [option], _("%(name)s opposes %(other)s, who has %(total)s") % words
        )

    def amendment(self) -> Option:
        return amend_option(self, self.side, self.opposing, lambda play: None)

    def report(self, table: Table, title: str) -> Report:
        lines = []
        if (margin := self.margin) is not None:
            against = [] if self.difficulty is None else [f"{_('Difficulty')} {ladder.name(self.difficulty)}"]
            lines.append(" · ".join([*against, _("Margin %s") % signed(margin)]))
        facts: dict[str, Any] = {"difficulty": self.difficulty, "margin": margin}
        return Report(title, "", [side.told(table) for side in self.sides], self.verdict, lines, facts)


@dataclass
class SkillTest(Move):
    key = "test"
    target_input = "opponent"
    label = _("Roll a skill")
    verb = _("Roll")
    group = _("Act")
    rolls = True

    contest: Contest

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        others = [each for each in table.near(actor) if each is not actor]
        opponent = pick_character("opponent", _("Opposed by"), others, nobody=_("Nobody"))
        own = [rolling.skill_input(actor), *lending_input(table, actor), MODIFIER]
        return [*own, DIFFICULTY, opponent, *rolling.faces_input(table)]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        mine = rolling.expected(table, actor, given)
        if not given["opponent"]:
            return odds_of(mine, target=given["difficulty"])
        opponent = table[given["opponent"]]
        return rolling.odds_opposed(table, mine, opponent, rank(opponent, given["skill"]), by=1)

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        check_opposition(given["difficulty"], given["opponent"])
        return cls(Contest(Side.roll(play, actor, given), given["difficulty"], given["opponent"]))

    @property
    def involved(self) -> list[str]:
        return [who for who in (self.contest.side.who, self.contest.opponent) if who]

    @property
    def finished(self) -> bool:
        return not self.contest.awaits_opponent

    def prompts(self, table: Table) -> Iterator[Prompt]:
        contest = self.contest
        if contest.awaits_opponent:
            yield contest.opposition(table)
        for key, side in zip(("roller", "opponent"), contest.sides, strict=False):
            yield Prompt(key, side.who, list(spending_options(table, side, contest.target_for(side))))
        yield Prompt("gm", GM, [*veto_options(table, contest.sides), contest.amendment()])

    def report(self, table: Table) -> Report:
        name = table.name(self.contest.side.who)
        if self.contest.opponent:
            name = _("%(name)s against %(other)s") % {
                "name": name,
                "other": table.name(self.contest.opponent),
            }
        return self.contest.report(table, name)
