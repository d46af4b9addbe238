"""Spending a milestone on skills: raising one, or swapping two."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rules.fate_mechanics import rolls
from rules.fate_mechanics.advancing import check_not_added, without_added
from rules.inputs import Input, Number
from rules.play import Actor, Play, Report, Table
from rules.play.effects import Write
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import Sheet
from rules.systems.fate import creation, rolling
from rules.systems.fate.editions import edition
from rules.systems.fate.moves.milestones import Advancement, CallMilestone
from rules.systems.fate.traits import TOP
from rules.vocabulary import signed


@dataclass
class Rerank(Advancement):
    needs_fields = ("skills",)

    ranks: list[tuple[str, int, int]]  # skill, before, after

    def report(self, table: Table) -> Report:
        lines = [f"{table.term(skill)} {signed(was)} → {signed(now)}" for skill, was, now in self.ranks]
        return Report(f"{table.name(self.who)} · {self.label}", lines=lines)

    @classmethod
    def made(cls, play: Play, actor: Actor, ranks: dict[str, int]) -> Self:
        check_not_added(actor, ranks)
        play.do(Write(actor.key, "skills", ranks))
        return cls(actor.key, [(skill, rolls.rank(actor, skill), now) for skill, now in ranks.items()])


@dataclass
class Raise(Rerank):
    key = "raise"
    label = _("Raise a rank")

    bound: int = 0  # saved raises that its columns now need

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and actor.sheet["skill_points"] > 0

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        saved = actor.sheet["skill_points"]
        steps = Number("steps", _("Raises to spend on it"), low=1, high=saved, default=1, folded=saved == 1)
        skill = without_added(rolling.skill_input(actor), actor)
        # Skills of one rank are all alike in this.
        by_rank = {rolls.rank(actor, each): each for each in skill.offered}
        fewest = {rank: cls._fewest_steps(table, actor, each) for rank, each in by_rank.items()}
        needed = {each: fewest[rolls.rank(actor, each)] for each in skill.offered}
        first = next((each for each in needed if needed[each] == 1), "")
        unlisted = [each for each in needed if not needed[each]]
        hint = _("Only those that can rise now are listed.") if unlisted else ""
        return [replace(skill, default=first, unlisted=unlisted, hint=hint), steps]

    @classmethod
    def _fewest_steps(cls, table: Table, actor: Actor, skill: str) -> int:
        """By which it can rise, or 0 if it cannot."""
        for steps in range(1, actor.sheet["skill_points"] + 1):
            with suppress(Refused):
                cls._check(table, actor, skill, steps)
                return steps
        return 0

    @classmethod
    def _check(cls, table: Table, actor: Actor, skill: str, steps: int) -> int:
        """Gives how many saved raises the columns would then need."""
        game, cap, rank = edition(table.options), cls.cap(table, actor), rolls.rank(actor, skill) + steps
        if rank > cap:
            raise Refused(
                _("For now nothing rises above %s.") % game.rank_name(cap), code="over_cap", field="skill"
            )
        if game.has_approaches:
            return 0
        return _check_columns(actor.sheet, actor.sheet["skills"] | {skill: rank}, steps, cap)

    @staticmethod
    def cap(table: Table, actor: Actor) -> int:
        """Whoever passes the campaign's cap lifts it for everyone."""
        game = edition(table.options)
        if not game.cap_gives_way or _after_major(actor.sheet):
            return game.cap or TOP
        held = [
            rank for each in [actor, *CallMilestone.heroes(table)] for rank in each.sheet["skills"].values()
        ]
        return int(max([table.options["pyramid_top"], *held]))

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        bound = cls._check(play.table, actor, given["skill"], given["steps"])
        raised = {given["skill"]: rolls.rank(actor, given["skill"]) + given["steps"]}
        cls.spend(play, actor, "skill_points", given["steps"])
        return replace(cls.made(play, actor, raised), bound=bound)

    def report(self, table: Table) -> Report:
        report = super().report(table)
        sentence = ngettext(
            "%d more raise must go to even the columns",
            "%d more raises must go to even the columns",
            self.bound,
        )
        return replace(report, lines=[*report.lines, sentence % self.bound]) if self.bound else report


def _after_major(sheet: Sheet) -> bool:
    last = edition(sheet.options).milestones.get(sheet["milestone"])
    return last is not None and last.major


def _check_columns(sheet: Sheet, skills: dict[str, int], spent: int, cap: int) -> int:
    """Saved raises count as spent together, so a step may lean on the rest. Gives how many it leans on."""
    before, after, saved = sheet["skills"].values(), skills.values(), sheet["skill_points"]
    if (needed := creation.raises_to_even(after, cap)) <= saved - spent:
        return needed
    # A sheet that came too crooked to be evened may still grow, so long as it gets no worse.
    allowed = creation.overhang(before) if creation.raises_to_even(before, cap) > saved else {}
    for rank, over in creation.overhang(after).items():
        if over > allowed.get(rank, 0):
            name = edition(sheet.options).rank_name(rank)
            sentence = _("That would leave more skills at %s than one step below.") % name
            raise Refused(sentence, code="broken_column", field="skill")
    return 0


@dataclass
class Swap(Rerank):
    key = "swap"
    label = _("Swap two ranks")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        skill = without_added(rolling.skill_input(actor), actor)
        return [skill, replace(skill, key="other", label=_("Swap it with"))]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        first, second = (rolls.rank(actor, given[key]) for key in ("skill", "other"))
        if first == second:
            raise Refused(_("Those two have the same rank."), code="same_rank", field="other")
        if not edition(play.table.options).has_approaches and 0 in (first, second) and first + second > 1:
            raise Refused(
                _("A new skill can take the place only of one at +1."), code="too_new", field="other"
            )
        cls.spend(play, actor)
        return cls.made(play, actor, {given["skill"]: second, given["other"]: first})
