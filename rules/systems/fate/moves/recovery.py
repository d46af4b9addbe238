"""Treating a consequence, after which it only needs time."""

from dataclasses import dataclass, replace
from typing import Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.harm import FIELD, level_of
from rules.inputs import Input
from rules.odds import Odds
from rules.play import Actor, Aspect, Play, Report, Table
from rules.play.effects import Write
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.systems.fate import aspects, consequences, rolling
from rules.systems.fate.consequences import ABSORBS, WAITS
from rules.systems.fate.editions import edition
from rules.systems.fate.mending import wait_after_treatment
from rules.systems.fate.moves.staged import StagedAction

ON_ONESELF = 2
HEALING = ("academics", "lore", "empathy")
RENAMED = Aloud("text", _("Its wording once treated"), hint=_("Empty to keep it as it is."))


def difficulty(level: str, *, on_oneself: bool) -> int:
    return ABSORBS[level] + ON_ONESELF * on_oneself


def _slot(consequence: Aspect) -> str:
    return consequence.ref.rpartition(".")[2]


def _untreated(table: Table, actor: Actor) -> list[Aspect]:
    refs = [
        f"{patient.key}.{FIELD}.{slot}"
        for patient in table.near(actor)
        for slot, row in consequences.taken(patient.sheet).items()
        if level_of(slot) in WAITS and not row["left"]
    ]
    return [aspect for aspect in map(table.aspect, refs) if aspect]


def _with_difficulty(actor: Actor, given: Given) -> Given:
    if not (treated := given["aspect"]):
        return given
    return {**given, "difficulty": difficulty(level_of(_slot(treated)), on_oneself=treated.on == actor.key)}


@dataclass(kw_only=True)
class Treat(StagedAction):
    key = "treat"
    label = _("Treat a consequence")
    verb = _("Roll")
    action = "overcome"

    consequence: Aspect
    renamed: str
    mending: bool = False

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        is_needed = edition(table.options).needs_treatment and bool(_untreated(table, actor))
        return is_needed and super().offered(table, actor)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        pick = replace(pick_aspect(table, _untreated(table, actor), as_buttons=True), label=_("Consequence"))
        return [*rolling.roll_inputs(table, actor, HEALING), RENAMED, pick]

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        return super().odds(table, actor, _with_difficulty(actor, given))

    @classmethod
    def margin_needed(cls, table: Table) -> int:
        return 0

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        rolled = cls.rolled(
            play, actor, _with_difficulty(actor, given), consequence=given["aspect"], renamed=given["text"]
        )
        return rolled.begun(play)

    def title(self, table: Table) -> str:
        names = {"name": table.name(self.effort.who), "other": table.name(self.consequence.on)}
        return _("%(name)s treats %(other)s") % names

    def resolve(self, play: Play) -> None:
        table, slot = play.table, _slot(self.consequence)
        if self.verdict == "stylish_success":
            play.do(aspects.boost(table[self.effort.who]))
        now = table.aspect(self.consequence.ref)
        self.mending = self.verdict != "failure" and now is not None and now.text == self.consequence.text
        if self.mending:
            patient = table[self.consequence.on]
            # A milestone may have begun its recovery while the roll waited.
            left = patient.sheet[FIELD][slot]["left"] or wait_after_treatment(table, patient, slot)
            cells = {"text": self.renamed or self.consequence.text, "left": left}
            play.do(Write(self.consequence.on, FIELD, {slot: cells}))

    def forget(self) -> None:
        self.mending = False

    def report(self, table: Table) -> Report:
        lines = [str(_("It begins to mend"))] if self.mending else []
        lines += self.boost_lines(table, for_actor=self.verdict == "stylish_success")
        return self.told(table, self.title(table), lines, table.wording(self.consequence))
