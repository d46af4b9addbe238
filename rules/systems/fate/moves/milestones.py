"""The GM calls a milestone, which is noted on every sheet. Each player spends it when they are ready."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from rules.fate_mechanics import rolls
from rules.fate_mechanics.harm import FIELD
from rules.inputs import Choice, Input, Number, Text
from rules.play import Actor, Aspect, Play, Report, Table
from rules.play.effects import AddRow, Effect, Write
from rules.play.moves import DicelessMove, Instant
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import List, Sheet
from rules.systems.fate import consequences, creation, mending, rolling, stunts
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
    mended: list[tuple[str, str, bool]] = field(default_factory=list)  # whose, which, and whether it cleared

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
        table, milestone = play.table, edition(play.table.options).milestones[given["kind"]]
        move = cls([hero.key for hero in cls.heroes(table)], given["kind"])
        for hero in cls.heroes(table):
            # The milestone is noted last: a sheet that has never stored `new_concept` reads it from there.
            play.do(*_rewards(hero, milestone), *_scar(hero, milestone))
            play.do(Write(hero.key, "milestone", move.kind))
        for each in table.near(None):
            move._mend(play, each, milestone)
        return move

    def _mend(self, play: Play, patient: Actor, milestone: Milestone) -> None:
        for slot, cells in mending.at_milestone(play.table, patient, milestone).items():
            play.do(Write(patient.key, FIELD, {slot: cells}))
            row = patient.sheet[FIELD][slot]
            if patient.key in self.party and patient.common_sight and not (cells and row["left"]):
                self.mended.append((patient.key, row["text"], cells is None))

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
        lines = [f"{label} {signed(count)}" for label, count in gains if count]
        for who, wording, cleared in self.mended:
            if table[who].sight:
                sentence = _("“%s” clears") if cleared else _("“%s” begins to mend")
                lines.append(f"{table.name(who)}: {sentence % wording}")
        return Report(str(milestone.label), lines=lines)


def _rewards(hero: Actor, milestone: Milestone) -> Iterator[Effect]:
    """Raises can be saved up. A change cannot."""
    yield Write(hero.key, "changes", max(hero.sheet["changes"], 1))
    yield Write(hero.key, "skill_points", hero.sheet["skill_points"] + milestone.skill_points)
    yield Write(hero.key, "refresh", hero.sheet["refresh"] + milestone.refresh)
    yield Write(hero.key, "new_concept", milestone.major)
    yield Write(hero.key, "new_stunt", milestone.refresh > 0)


def _scar(hero: Actor, milestone: Milestone) -> Iterator[Effect]:
    """An extreme consequence frees its slot, and stays as an aspect that may be reworded once."""
    taken = consequences.taken(hero.sheet)
    scar = taken["extreme"]["text"] if milestone.major and "extreme" in taken else ""
    yield Write(hero.key, "scar", scar)
    if scar:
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
class Growth(DicelessMove):
    group = GROUP
    verb = _("Confirm")
    advances = True

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and actor.sheet["changes"] > 0

    @staticmethod
    def spend(play: Play, actor: Actor, credit: str = "changes", count: int = 1) -> None:
        play.do(Write(actor.key, credit, actor.sheet[credit] - count))


@dataclass
class Rerank(Growth):
    ranks: list[tuple[str, int, int]]  # skill, before, after

    def report(self, table: Table) -> Report:
        lines = [f"{table.term(skill)} {signed(was)} → {signed(now)}" for skill, was, now in self.ranks]
        return Report(f"{table.name(self.who)} · {self.label}", lines=lines)

    @classmethod
    def made(cls, play: Play, actor: Actor, ranks: dict[str, int]) -> Self:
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
        skill = rolling.skill_input(actor)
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
        held = [rank for each in [actor, *Reach.heroes(table)] for rank in each.sheet["skills"].values()]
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
        skill = rolling.skill_input(actor)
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
        return not actor.is_npc and bool(cls.rewritable(actor))

    @classmethod
    def rewritable(cls, actor: Actor) -> list[Aspect]:
        return [each for each in actor.aspects if cls.payment(actor, each)]

    @staticmethod
    def payment(actor: Actor, aspect: Aspect) -> Effect | None:
        """What rewriting it uses up, if the character has that."""
        sheet, key = actor.sheet, aspect.ref.split(".")[1]
        if key == "high_concept":
            return Write(actor.key, "new_concept", False) if sheet["new_concept"] else None
        if key not in ("trouble", "aspects"):
            return None
        if aspect.text == sheet["scar"]:
            return Write(actor.key, "scar", "")
        return Write(actor.key, "changes", sheet["changes"] - 1) if sheet["changes"] else None

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_aspect(table, cls.rewritable(actor)), Text("text", _("New wording"), required=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        _who, key, row = given["aspect"].ref.split(".")
        if given["text"] == given["aspect"].text:
            raise Refused(_("That is how it reads already."), code="same_wording", field="text")
        payment = cls.payment(actor, given["aspect"])
        assert payment, "only those are offered"
        play.do(payment, Write(actor.key, key, {row: {"text": given["text"]}} if row else given["text"]))
        return cls(actor.key, given["aspect"].text, given["text"])


@dataclass
class NewStunt(Reword):
    key = "stunt"
    label = _("Take a new stunt")

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return super().offered(table, actor) or (not actor.is_npc and actor.sheet["new_stunt"])

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        held = {
            "": _("None: pay refresh for it"),
            **{each["id"]: each["name"] for each in actor.sheet["stunts"] if actor.sheet["changes"]},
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
        if sheet["new_stunt"] and not old:
            play.do(Write(actor.key, "new_stunt", False))
        else:
            cls.spend(play, actor)
        if old:
            play.do(Write(actor.key, "stunts", {old["id"]: None}))
        play.do(AddRow(actor.key, "stunts", cells))
        return cls(actor.key, old["name"] if old else "", cells["name"])
