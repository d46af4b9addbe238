"""What the four actions share: an effort, measured against a difficulty or against someone's defence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.dice import Expression
from rules.fate_mechanics.invokes import Then
from rules.fate_mechanics.rolls import DIFFICULTY, amend_option, check_opposition
from rules.inputs import Input
from rules.odds import Odds, odds_against, odds_of
from rules.play import Actor, Move, Option, Play, Prompt, Report, Table
from rules.play.picks import pick_character
from rules.play.prompts import Given
from rules.refusals import Words
from rules.systems.fate import aspects, rolling, scale
from rules.systems.fate.defending import Defending
from rules.systems.fate.editions import edition
from rules.systems.fate.invoking import Invoking
from rules.systems.fate.rolling import STYLE, Effort
from rules.systems.fate.scale import Scale

RESISTING = ("athletics", "notice", "will", "physique", "empathy")


def opposition_inputs(table: Table, actor: Actor, *, for_advantage: bool = False) -> list[Input]:
    others = aspects.others(table, actor)
    return [
        DIFFICULTY,
        pick_character("opponent", _("Opposed by"), others, nobody=_("Nobody"), narrow=True),
        *scale.benefit_input(table, actor, for_advantage=for_advantage),
    ]


def scale_in(table: Table, actor: Actor, given: Given) -> Scale:
    return Scale.between(table, actor.key, given.get("opponent", ""), given.get(scale.KEY, scale.BEFORE))


@dataclass(kw_only=True)
class Opposed(Move):
    group = _("Act")
    rolls = True
    action: ClassVar[str]
    answered_with: ClassVar[str] = "defend"
    put_to_opponent: ClassVar[Words] = _("%(name)s opposes %(other)s, who has %(total)s")

    effort: Effort
    difficulty: int | None = None
    opponent: str = ""
    defence: Effort | None = None
    scale: Scale | None = None  # if the campaign had it when the dice were rolled

    @classmethod
    def rolled(cls, play: Play, actor: Actor, given: Given, **more: Any) -> Self:
        difficulty, opponent = given.get("difficulty"), given.get("opponent", "")
        check_opposition(difficulty, opponent)
        gap = scale_in(play.table, actor, given)
        effort = Effort.roll(play, actor, cls.action, given, gap.additions())
        kept = gap if play.table.options[scale.KEY] else None
        return cls(effort=effort, difficulty=difficulty, opponent=opponent, scale=kept, **more)

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        """Of achieving its aim. Of an opponent whose sheet the reader may not read, nothing is assumed."""
        by, gap = cls.lead_foreseen(table, actor, given), scale_in(table, actor, given)
        mine = rolling.expected(table, actor, {**given, "modifier": given.get("modifier", 0) + gap.bonus()})
        difficulty = given.get("difficulty")
        if theirs := cls.defence_foreseen(table, actor, given):
            return odds_against(mine, theirs, by=by)
        return odds_of(mine, target=None if given.get("opponent") or difficulty is None else difficulty + by)

    @classmethod
    def defence_foreseen(cls, table: Table, actor: Actor, given: Given) -> Expression | None:
        """The roll that the opponent will be offered first, if the reader may read their sheet."""
        opponent = table.actors.get(given.get("opponent", ""))
        if not (opponent and opponent.readable):
            return None
        is_seen = actor.common_sight or not opponent.has_player or actor.shares_a_runner(opponent)
        usual = cls.defences(given if is_seen else {**given, "skill": ""})
        skill = rolling.likely_defences(opponent, usual)[0]
        bonus = Defending(table, opponent.key, cls.action, opponent.key, cls.answered_with).expected
        bonus += scale_in(table, actor, given).bonus(defending=True)
        return rolling.expected(table, opponent, {"skill": skill, "modifier": bonus})

    @classmethod
    def margin_needed(cls, table: Table) -> int:
        """To achieve its aim: 0 where a tie will do."""
        return 1

    @classmethod
    def lead_foreseen(cls, table: Table, actor: Actor, given: Given) -> int:
        """What `lead_needed` would be, before the roll."""
        return cls.margin_needed(table)

    def lead_needed(self, table: Table) -> int:
        """By how much this one's total must be ahead to achieve its aim, for all that the reader knows."""
        return self.margin_needed(table)

    @classmethod
    def defences(cls, given: Given) -> Sequence[str]:
        """The skills that usually answer it. Its own skill is empty where the defender cannot know it."""
        return RESISTING

    def defences_against(self, skill: str) -> Sequence[str]:
        return self.defences({"skill": skill})

    def suggested_defences(self, table: Table) -> Sequence[str]:
        """They must not tell how someone unseen went about it."""
        return self.defences_against(self.effort.skill if table[self.effort.who].sight else "")

    def to_defend(self, table: Table) -> int:
        """The total with which the defender has their way."""
        return self.effort.total + 1 - self.lead_needed(table)

    @property
    def involved(self) -> list[str]:
        return [who for who in (self.effort.who, self.opponent) if who]

    @property
    def efforts(self) -> list[Effort]:
        return [self.effort, self.defence] if self.defence else [self.effort]

    @property
    def against(self) -> int | None:
        return self.defence.total if self.defence else self.raised_difficulty

    @property
    def raised_difficulty(self) -> int | None:
        """An invoke against a roll that had no difficulty gives it one."""
        added = sum(each.modifier.value for each in self.effort.hindrances)
        return (self.difficulty or 0) + added if added else self.difficulty

    @property
    def lead(self) -> int:
        """Of the one total over the other."""
        return 0 if (against := self.against) is None else self.effort.total - against

    @property
    def margin(self) -> int:
        """The lead, with what scale adds to a success."""
        return self.scale.margin(self.lead) if self.scale else self.lead

    @property
    def verdict(self) -> str:
        return "" if self.against is None else rolling.outcome_of(self.margin)

    @property
    def defended_with_style(self) -> bool:
        return self.defence is not None and self.margin <= -STYLE

    def invoking(self, table: Table, effort: Effort, then: Then, barred: str = "") -> Invoking:
        if effort is self.defence:
            return Invoking(table, effort, self.effort.who, self.to_defend(table), then, barred)
        target = None if self.against is None else self.against + self.lead_needed(table)
        return Invoking(table, effort, self.opponent, target, then, barred, involved=self.involved)

    def from_others(self, invoking: Invoking) -> Iterator[Prompt]:
        yield from invoking.from_allies()
        if not self.opponent:
            yield from invoking.from_foes()

    @property
    def target(self) -> str:
        """Whom it is aimed at, though someone else may answer it."""
        return self.opponent

    def defending(self, table: Table) -> Defending:
        return Defending(table, self.opponent, self.action, self.target, self.answered_with)

    def defend(self, play: Play, given: Given) -> None:
        added = self.defending(play.table).spend(play, given)
        if self.scale:
            self.scale = self.scale.picked(given)
            added = [*self.scale.additions(defending=True), *added]
        self.defence = Effort.roll(play, play.table[self.opponent], self.answered_with, given, added)

    def defence_prompt(self, table: Table, usual: Sequence[str], then: Then) -> Prompt:
        defender, defending = table[self.opponent], self.defending(table)

        def roll(play: Play, given: Given) -> None:
            self.defend(play, given)
            then(play)

        option = rolling.roll_option(
            table, defender, rolling.likely_defences(defender, usual), self.to_defend(table), roll
        )
        words = {
            "name": table.name(self.opponent),
            "other": table.name(self.effort.who),
            "total": edition(table.options).rank_name(self.effort.total),
        }
        option = defending.offer(option)
        if self.scale:
            option = self.scale.offer(table, defender, option)
        detail = " · ".join(filter(None, [*self.faced(table), defending.note]))
        return Prompt("defend", self.opponent, [option], self.put_to_opponent % words, detail)

    def faced(self, table: Table) -> list[str]:
        """What the defender's chances depend on, besides the total."""
        return []

    def amendment(self, then: Then) -> Option:
        usual = amend_option(self, self.effort, self.defence, then)

        def amend(play: Play, given: Given) -> None:
            self.amend(given)
            usual.then(play, given)

        return replace(usual, then=amend, inputs=[*usual.inputs, *self.amendments()])

    def amendments(self) -> list[Input]:
        """What the GM can correct besides the rolls' own numbers."""
        if not self.scale:
            return []
        return self.scale.amendments(opposed=bool(self.opponent), for_advantage=self.action == "advantage")

    def amend(self, given: Given) -> None:
        if self.scale and (amended := Scale.amended(given)) != self.scale:
            self.set_scale(amended)

    def set_scale(self, gap: Scale) -> None:
        self.scale = gap
        for effort in self.efforts:
            gap.put_on(effort, defending=effort is self.defence)

    def names(self, table: Table) -> dict[str, str]:
        return {"name": table.name(self.effort.who), "other": table.name(self.opponent)}

    def measure(self, table: Table) -> list[str]:
        lines = []
        if (difficulty := self.raised_difficulty) is not None:
            lines.append(f"{DIFFICULTY.label} {edition(table.options).rank_name(difficulty)}")
            invoked = [each.aspect for each in self.effort.hindrances if each.aspect]
            lines += [_("Raised by 2: %s") % table.wording(aspect) for aspect in invoked]
        lines += self.scale_lines()
        if (shifts := self.margin) > 0:
            lines.append(ngettext("%d shift", "%d shifts", shifts) % shifts)
        return lines

    def scale_lines(self) -> list[str]:
        return self.scale.lines(self.lead) if self.scale else []

    def told(
        self, table: Table, title: str, lines: Sequence[str] = (), quote: str = "", **facts: Any
    ) -> Report:
        if self.against is not None:
            margin = self.margin
            facts |= {"difficulty": self.raised_difficulty, "margin": margin, "shifts": max(margin, 0)}
        winner, added = self.effort if self.lead > 0 else self.defence, abs(self.margin - self.lead)
        shown = (scale.with_bonus(each, added) if added and each is winner else each for each in self.efforts)
        rolls = [effort.told(table) for effort in shown]
        return Report(title, quote, rolls, self.verdict, [*self.measure(table), *lines], facts)


def boost_line(table: Table, who: str) -> str:
    return _("%s gets a boost") % table.name(who)
