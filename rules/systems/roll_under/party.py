from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.inputs import Choice, Input
from rules.play import GM, Actor, Option, Play, Prompt, Report, Table
from rules.play.moves import Instant
from rules.play.prompts import Given
from rules.refusals import Refused
from rules.sheets import Sight
from rules.sheets.added import added_ratings
from rules.systems.roll_under import trial as trials
from rules.systems.roll_under.traits import ATTRIBUTES, SAMPLES, SKILLS
from rules.systems.roll_under.trial import MODIFIER, PASSIVE, Trial


def _party(table: Table) -> list[Actor]:
    return [each for each in table.near(None) if each.is_pc]


def _bases(table: Table) -> dict[str, str]:
    """Of the party's skills. Whoever lacks an invented one tries it on its inventor's attribute."""
    return {skill.name: skill.base for each in _party(table) for skill in trials.skills_of(each)}


@dataclass
class PartyTest(Instant):
    """Everyone tests the same thing, each against a target of their own, and only the GM knows of it."""

    key = "party-test"
    label = _("Test the party in secret")
    verb = _("Roll")
    group = _("Act")
    needs_actor = False
    gm_only = True
    sight = Sight.GM

    trials: list[Trial]
    untrained: list[str] = field(default_factory=list)  # who could not try

    @classmethod
    def offered(cls, table: Table, actor: Actor | None) -> bool:
        return actor is None and bool(_party(table))

    @classmethod
    def inputs(cls, table: Table, actor: None) -> list[Input]:
        skills = SKILLS.in_order({*SAMPLES, *_bases(table)})
        added = [key for each in _party(table) for key in added_ratings(each.sheet, "attributes")]
        choices = {key: table.term(key) for key in [*ATTRIBUTES, *added, *skills]}
        return [
            Choice("trait", _("Skill or attribute"), choices=choices, default="perception"),
            MODIFIER,
            PASSIVE,
        ]

    @classmethod
    def start(cls, play: Play, actor: None, given: Given) -> Self:
        name: str = given["trait"]
        base = "" if name in SAMPLES else _bases(play.table).get(name, name)
        tried = [(each, trials.trait_of(each, name, untrained_base=base)) for each in _party(play.table)]
        able = [(each, trait) for each, trait in tried if trials.may_try(each, trait)]
        if not able:
            raise Refused(_("That skill cannot be tried untrained."), code="untrained", field="trait")
        untrained = [each.key for each, trait in tried if not trials.may_try(each, trait)]
        return cls(
            [Trial.roll(play, each, trait, given["passive"], given) for each, trait in able], untrained
        )

    @property
    def involved(self) -> list[str]:
        return [trial.who for trial in self.trials]

    def prompts(self, table: Table) -> Iterator[Prompt]:
        first = self.trials[0]
        inputs = [replace(MODIFIER, default=first.modifier), replace(PASSIVE, default=first.target.passive)]
        yield Prompt("gm", GM, [Option("amend", _("Amend"), self._amend, inputs, minor=True)])

    def _amend(self, play: Play, given: Given) -> None:
        for trial in self.trials:
            trial.amend(given["modifier"], given["passive"])

    def report(self, table: Table) -> Report:
        rolls = [
            trial.told(table) | {"total_name": table.term(trial.verdict), "sum": trial.sum(table)}
            for trial in self.trials
        ]
        results = [
            {"character": table[each.who].id, "target": each.target.number, "success": each.succeeds}
            for each in self.trials
        ]
        lines = [_("%s cannot try it untrained.") % table.name(who) for who in self.untrained]
        return Report(str(self.label), rolls=rolls, lines=lines, facts={"results": results})
