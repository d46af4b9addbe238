"""The GM calls a milestone, which is noted on every sheet. Each player spends it when they are ready."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.inputs import Choice, Input, Text
from rules.play import Actor, Aspect, Play, Report, Table
from rules.play.effects import AddRow, Effect, Write
from rules.play.moves import Deed, Instant
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import List, Sheet
from rules.systems.fate import consequences, creation, rolling, stunts
from rules.systems.fate.consequences import FIELD
from rules.systems.fate.editions import Milestone, edition
from rules.systems.fate.traits import TOP
from rules.vocabulary import quoted, signed

GROUP = _("Milestones")


@dataclass
class Reach(Instant):
    key = "milestone"
    label = verb = pgettext_lazy("move", "Milestone")
    group = GROUP
    gm_only = advances = True
    needs_actor = False

    party: list[str]
    kind: str

    @staticmethod
    def heroes(table: Table) -> list[Actor]:
        return [each for each in table.near(None) if not each.is_npc]

    @classmethod
    def offered(cls, table: Table, actor: Actor | None) -> bool:
        return actor is None and bool(cls.heroes(table))

    @classmethod
    def inputs(cls, table: Table, actor: Actor | None) -> list[Input]:
        kinds = {key: each.label for key, each in edition(table.options).milestones.items()}
        hint = _("Every player character gets it, and spends it under Moves.")
        return [Choice("kind", _("Kind"), hint=hint, choices=kinds, required=True, as_buttons=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor | None, given: Given) -> Self:
        milestone, party = edition(play.table.options).milestones[given["kind"]], cls.heroes(play.table)
        for hero in party:
            play.do(
                Write(hero.key, "milestone", given["kind"]),
                *_rewards(hero, milestone),
                *_healing(hero, milestone),
            )
        return cls([hero.key for hero in party], given["kind"])

    @property
    def involved(self) -> list[str]:
        return self.party

    def report(self, table: Table) -> Report:
        milestone = edition(table.options).milestones[self.kind]
        gains = [
            (_("Changes to make"), 1),
            (_("Raises to spend"), milestone.skill_points),
            (_("Refresh"), milestone.refresh),
        ]
        return Report(
            str(milestone.label), lines=[f"{label} {signed(count)}" for label, count in gains if count]
        )


def _rewards(hero: Actor, milestone: Milestone) -> Iterator[Effect]:
    """Raises can be saved up. A change cannot."""
    yield Write(hero.key, "changes", max(hero.sheet["changes"], 1))
    yield Write(hero.key, "skill_points", hero.sheet["skill_points"] + milestone.skill_points)
    yield Write(hero.key, "refresh", hero.sheet["refresh"] + milestone.refresh)


def _healing(hero: Actor, milestone: Milestone) -> Iterator[Effect]:
    taken = consequences.taken(hero.sheet)
    if milestone.heals and (left := taken.get("severe", {}).get("left")):
        yield Write(hero.key, FIELD, {"severe": {"left": left - 1} if left > 1 else None})
    if milestone.major and "extreme" in taken:  # it frees its slot, and stays as the aspect that it replaced
        scar = taken["extreme"]["text"]
        yield Write(hero.key, FIELD, {"extreme": None})
        yield (
            AddRow(hero.key, "aspects", {"text": scar})
            if hero.sheet["trouble"]
            else Write(hero.key, "trouble", scar)
        )


def _after_major(sheet: Sheet) -> bool:
    last = edition(sheet.options).milestones.get(sheet["milestone"])
    return last is not None and last.major


@dataclass
class Growth(Deed):
    group = GROUP
    verb = _("Confirm")
    advances = True

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and actor.sheet["changes"] > 0

    @staticmethod
    def spend(play: Play, actor: Actor, credit: str = "changes") -> None:
        play.do(Write(actor.key, credit, actor.sheet[credit] - 1))


@dataclass
class Rerank(Growth):
    ranks: list[tuple[str, int, int]]  # skill, before, after

    def report(self, table: Table) -> Report:
        lines = [f"{table.term(skill)} {signed(was)} → {signed(now)}" for skill, was, now in self.ranks]
        return Report(f"{table.name(self.who)} · {self.label}", lines=lines)

    @classmethod
    def made(cls, play: Play, actor: Actor, ranks: dict[str, int]) -> Self:
        play.do(Write(actor.key, "skills", ranks))
        return cls(actor.key, [(skill, rolling.rank(actor, skill), now) for skill, now in ranks.items()])


@dataclass
class Raise(Rerank):
    key = "raise"
    label = _("Raise a rank")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and actor.sheet["skill_points"] > 0

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [rolling.skill_input(actor)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        game, held = edition(play.table.options), actor.sheet["skills"]
        raised = {given["skill"]: rolling.rank(actor, given["skill"]) + 1}
        cap = game.cap or TOP
        if game.cap_gives_way and not _after_major(actor.sheet):
            cap = max([play.table.options["pyramid_top"], *held.values()])
        if raised[given["skill"]] > cap:
            raise Refused(
                _("For now nothing rises above %s.") % game.rank_name(cap), code="over_cap", field="skill"
            )
        # A sheet that came with a crooked column may still grow, so long as it gets no worse.
        before, after = creation.overhang(held.values()), creation.overhang((held | raised).values())
        if not game.has_approaches and (
            rank := next((each for each in after if after[each] > before.get(each, 0)), 0)
        ):
            sentence = _("That would leave more skills at %s than one step below.") % game.rank_name(rank)
            raise Refused(sentence, code="broken_column", field="skill")
        cls.spend(play, actor, "skill_points")
        return cls.made(play, actor, raised)


@dataclass
class Swap(Rerank):
    key = "swap"
    label = _("Swap two ranks")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        skill = rolling.skill_input(actor)
        return [skill, replace(skill, key="other", label=_("Swap it with"))]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        first, second = (rolling.rank(actor, given[key]) for key in ("skill", "other"))
        if first == second:
            raise Refused(_("Those two have the same rank."), code="same_rank", field="other")
        if not edition(play.table.options).has_approaches and 0 in (first, second) and first + second > 1:
            raise Refused(
                _("A new skill can take the place only of one at +1."), code="too_new", field="other"
            )
        cls.spend(play, actor)
        return cls.made(play, actor, {given["skill"]: second, given["other"]: first})


@dataclass
class Reword(Growth):
    was: str
    now: str

    def report(self, table: Table) -> Report:
        words = [quoted(each) for each in (self.was, self.now) if each]
        return Report(f"{table.name(self.who)} · {self.label}", lines=[" → ".join(words)])


@dataclass
class Rewrite(Reword):
    key = "rewrite"
    label = _("Rewrite an aspect")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) and bool(cls.rewritable(actor))

    @staticmethod
    def rewritable(actor: Actor) -> list[Aspect]:
        fields = ["trouble", "aspects", *(["high_concept"] if _after_major(actor.sheet) else [])]
        return [each for each in actor.aspects if each.ref.split(".")[1] in fields]

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_aspect(table, cls.rewritable(actor)), Text("text", _("New wording"), required=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        _who, field, row = given["aspect"].ref.split(".")
        if field != "high_concept":  # which a major milestone gives besides its change
            cls.spend(play, actor)
        play.do(Write(actor.key, field, {row: {"text": given["text"]}} if row else given["text"]))
        return cls(actor.key, given["aspect"].text, given["text"])


@dataclass
class NewStunt(Reword):
    key = "stunt"
    label = _("Take a new stunt")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        held = {
            "": _("None: pay refresh for it"),
            **{each["id"]: each["name"] for each in actor.sheet["stunts"]},
        }
        columns = actor.sheet.field("stunts", List).columns
        described = [
            replace(each, folded=False) for each in columns if each.key in ("name", "text", "skill", "action")
        ]
        return [*described, Choice("replaces", _("In place of"), choices=held)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        sheet, cells = actor.sheet, dict(given)
        old = next((each for each in sheet["stunts"] if each["id"] == cells["replaces"]), None)
        del cells["replaces"]
        before = stunts.cost_of(sheet["stunts"])
        after = before + 1 - (old["cost"] if old else 0)
        drop = stunts.refresh_with(before, sheet.options) - stunts.refresh_with(after, sheet.options)
        if drop > 0 and sheet["refresh"] - drop < stunts.LEAST_REFRESH:
            raise Refused(_("So many stunts leave no refresh: it is at least 1."), code="no_refresh")
        cls.spend(play, actor)
        if old:
            play.do(Write(actor.key, "stunts", {old["id"]: None}))
        play.do(AddRow(actor.key, "stunts", cells))
        return cls(actor.key, old["name"] if old else "", cells["name"])
