"""The GM calls a milestone, which is noted on every sheet. Each player spends it when they are ready."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.fate_mechanics.harm import FIELD
from rules.inputs import Choice, Input
from rules.play import Actor, Play, Report, Table
from rules.play.effects import AddRow, Effect, Write
from rules.play.moves import DicelessMove, Instant
from rules.play.prompts import Given
from rules.refusals import Words
from rules.sheets import Sheet
from rules.systems.fate import consequences, mending
from rules.systems.fate.condition_lists import NAMED
from rules.systems.fate.editions import Milestone, edition
from rules.systems.fate.injuries import injuries
from rules.vocabulary import signed

GROUP = _("Milestones")


@dataclass
class CallMilestone(Instant):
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
        return [each for each in table.near(None) if each.is_pc]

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
            injury = injuries(patient.sheet)[slot]
            play.do(Write(patient.key, injury.field, {slot: cells}))
            if patient.key in self.party and patient.common_sight and not (cells and injury.row["left"]):
                self.mended.append((patient.key, injury.term or injury.wording, cells is None))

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
                lines.append(f"{table.name(who)}: {sentence % NAMED.get(wording, wording)}")
        return Report(str(milestone.label), lines=lines)


def unspent(sheet: Sheet) -> list[tuple[Words, int]]:
    """A new high concept, or a stunt for the new refresh, may well be passed up, so neither counts."""
    counts = [(_("Changes to make"), sheet["changes"]), (_("Raises to spend"), sheet["skill_points"])]
    return [(label, count) for label, count in counts if count]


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


@dataclass
class Advancement(DicelessMove):
    """A move that spends what a milestone gave."""

    group = GROUP
    verb = _("Confirm")
    advances = True

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        return not actor.is_npc and actor.sheet["changes"] > 0

    @staticmethod
    def spend(play: Play, actor: Actor, credit: str = "changes", count: int = 1) -> None:
        play.do(Write(actor.key, credit, actor.sheet[credit] - count))
