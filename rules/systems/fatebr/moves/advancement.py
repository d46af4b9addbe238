"""There are no experience points: skills are swapped or awarded, aspects rewritten, extras exchanged."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.advancing import check_not_added, without_added
from rules.fate_mechanics.rolls import rank
from rules.inputs import Choice, Input, Text
from rules.play import GM, Actor, Aspect, Option, Play, Prompt, Report, Table
from rules.play.effects import AddRow, Write
from rules.play.moves import DicelessMove
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.refusals import Invalid, Refused
from rules.systems.fatebr import ladder
from rules.systems.fatebr.extras import extra_of
from rules.systems.fatebr.layout import EXTRAS
from rules.systems.fatebr.rolling import skill_input
from rules.vocabulary import quoted, signed


@dataclass
class Advance(DicelessMove):
    group = _("Advancement")
    advances = True

    def title(self, table: Table) -> str:
        return f"{table.name(self.who)} · {self.label}"


@dataclass
class SkillChange(Advance):
    needs_fields = ("skills",)

    ranks: dict[str, tuple[int, int]]  # before and after

    def write(self, play: Play) -> Self:
        check_not_added(play.table[self.who], self.ranks)
        play.do(Write(self.who, "skills", {skill: after for skill, (_before, after) in self.ranks.items()}))
        return self

    def report(self, table: Table) -> Report:
        lines = [
            f"{table.term(skill)}: {ladder.name(before)} → {ladder.name(after)}"
            for skill, (before, after) in self.ranks.items()
        ]
        return Report(self.title(table), lines=lines)


class Swap(SkillChange):
    """Swapping with a skill that is not on the sheet replaces the first with it."""

    key = "swap"
    label = _("Swap two skills")
    verb = _("Swap")

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        skill = without_added(skill_input(actor), actor)
        return [skill, replace(skill, key="other", label=_("Trades ranks with"))]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        if play.table.in_session and not play.table.is_gm:
            raise Refused(_("Skills are swapped between sessions."), code="in_session")
        one, other = rank(actor, given["skill"]), rank(actor, given["other"])
        if one == other:
            raise Invalid(_("Those two have the same rank."), field="other")
        return cls(actor.key, {given["skill"]: (one, other), given["other"]: (other, one)}).write(play)


class Award(SkillChange):
    key = "award"
    label = _("Award a skill")
    verb = _("Raise it one step")
    gm_only = True

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [without_added(skill_input(actor), actor)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        before = rank(actor, given["skill"])
        if before >= ladder.TOP:
            raise Refused(_("That skill is at the top of the ladder."), code="at_the_top", field="skill")
        return cls(actor.key, {given["skill"]: (before, before + 1)}).write(play)


@dataclass(kw_only=True)
class Proposal(Advance):
    """Done at once by a GM; a player's waits for the GM's word."""

    verb = _("Propose")

    ruling: str = ""

    @abstractmethod
    def carry_out(self, play: Play) -> None: ...

    @abstractmethod
    def change(self) -> str: ...

    @abstractmethod
    def still_applies(self, table: Table) -> bool:
        """What it would replace may have left the sheet while the GM was thinking."""

    def propose(self, play: Play) -> Self:
        if play.table.is_gm:
            self._allow(play, {})
        return self

    @property
    def finished(self) -> bool:
        return bool(self.ruling)

    def prompts(self, table: Table) -> Iterator[Prompt]:
        if not self.finished:
            deny = Option("deny", _("No"), lambda play, given: setattr(self, "ruling", "refused"))
            allow = [Option("allow", _("Allow"), self._allow)] if self.still_applies(table) else []
            yield Prompt("approve", GM, [*allow, deny], self.title(table), self.change())

    def report(self, table: Table) -> Report:
        return Report(self.title(table), verdict=self.ruling, lines=[self.change()])

    def _allow(self, play: Play, given: Given) -> None:
        self.ruling = "accepted"
        self.carry_out(play)


@dataclass
class Rewrite(Proposal):
    """The words change and the number of aspects does not."""

    key = "rewrite"
    label = _("Rewrite an aspect")

    aspect: Aspect
    text: str

    @classmethod
    def own(cls, table: Table, actor: Actor) -> list[Aspect]:
        fields = tuple(f"{actor.key}.{field}." for field in ("concept", "motivation", "aspects", "gear"))
        return [each for each in actor.aspects if each.ref.startswith(fields)]

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return bool(cls.own(table, actor))

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [pick_aspect(table, cls.own(table, actor)), Text("text", _("Its new words"), required=True)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        return cls(actor.key, given["aspect"], given["text"]).propose(play)

    def change(self) -> str:
        return f"{quoted(self.aspect.text)} → {quoted(self.text)}"

    def still_applies(self, table: Table) -> bool:
        return table.aspect(self.aspect.ref) is not None

    def carry_out(self, play: Play) -> None:
        _who, field, row = self.aspect.ref.split(".")
        play.do(Write(self.who, field, {row: {"text": self.text}} if row else self.text))


@dataclass
class NewExtra(Proposal):
    key = "new-extra"
    label = _("Gain or swap an extra")
    needs_fields = ("extras",)

    cells: dict[str, str | bool | int | None]
    replaces: str
    replaced_name: str

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        held = {
            "": _("Nothing: it is an award"),
            **{extra["id"]: extra["name"] for extra in actor.sheet["extras"]},
        }
        columns = [each for each in EXTRAS.columns if each.key not in ("used", "raised")]
        return [*columns, Choice("replaces", _("In place of"), choices=held)]

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        cells = {key: value for key, value in given.items() if key != "replaces"}
        name = next(
            (extra["name"] for extra in actor.sheet["extras"] if extra["id"] == given["replaces"]), ""
        )
        return cls(actor.key, cells, given["replaces"], name).propose(play)

    def change(self) -> str:
        cells, labels = self.cells, {each.key: each.label for each in EXTRAS.columns}
        parts = [
            *(cells[key] for key in ("name", "effect", "scope")),
            cells["bonus"] and f"{labels['bonus']} {signed(int(cells['bonus']))}",
            cells["uses"] and f"{labels['uses']}: {cells['uses']}",
            cells["consequence"] and labels["consequence"],
        ]
        new = " · ".join(str(part) for part in parts if part)
        return f"{self.replaced_name} → {new}" if self.replaces else new

    def still_applies(self, table: Table) -> bool:
        return not self.replaces or extra_of(table[self.who], self.replaces) is not None

    def carry_out(self, play: Play) -> None:
        if self.replaces:
            play.do(Write(self.who, "extras", {self.replaces: None}))
        play.do(AddRow(self.who, "extras", self.cells))
