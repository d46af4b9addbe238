"""Treating a consequence or a condition, after which it only needs time."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.harm import FIELD
from rules.inputs import Input
from rules.odds import Odds
from rules.play import Actor, Aspect, Play, Report, Table
from rules.play.effects import Write
from rules.play.picks import pick_aspect
from rules.play.prompts import Given
from rules.play.words import Aloud
from rules.refusals import Words
from rules.systems.fate import aspects, conditions, rolling
from rules.systems.fate.condition_lists import LASTING
from rules.systems.fate.consequences import ABSORBS
from rules.systems.fate.editions import edition
from rules.systems.fate.injuries import injuries
from rules.systems.fate.mending import once_treated
from rules.systems.fate.moves.staged import StagedAction

ON_ONESELF = 2
OF_A_LASTING_CONDITION = 4  # whoever treats it
HEALING = ("academics", "lore", "empathy")
RENAMED = Aloud("text", _("Its wording once treated"), hint=_("Empty to keep it as it is."))


def difficulty(level: str, *, on_oneself: bool) -> int:
    return OF_A_LASTING_CONDITION if level == LASTING else ABSORBS[level] + ON_ONESELF * on_oneself


def _slot(consequence: Aspect) -> str:
    return consequence.ref.rpartition(".")[2]


def _untreated(table: Table, actor: Actor, field: str) -> list[Aspect]:
    """Where a game's consequences mend by themselves, only a lasting condition needs anyone's care."""
    needs_treatment = edition(table.options).needs_treatment
    refs = [
        f"{patient.key}.{field}.{slot}"
        for patient in table.near(actor)
        if field in patient.sheet.fields
        for slot, injury in injuries(patient.sheet).items()
        if injury.awaits_treatment and (needs_treatment or injury.level == LASTING)
    ]
    return [aspect for aspect in map(table.aspect, refs) if aspect]


def _with_difficulty(table: Table, actor: Actor, given: Given) -> Given:
    if not (treated := given["aspect"]):
        return given
    level = injuries(table[treated.on].sheet)[_slot(treated)].level
    return {**given, "difficulty": difficulty(level, on_oneself=treated.on == actor.key)}


@dataclass(kw_only=True)
class Treat(StagedAction):
    key = "treat"
    label = _("Treat a consequence")
    verb = _("Roll")
    action = "overcome"
    field: ClassVar[str] = FIELD

    consequence: Aspect
    renamed: str
    mending: bool = False

    @classmethod
    def offered(cls, table: Table, actor: Actor) -> bool:
        is_in_use = cls.field == FIELD or conditions.are_on(table.options)  # a ship keeps its consequences
        is_needed = is_in_use and bool(_untreated(table, actor, cls.field))
        return is_needed and super().offered(table, actor)

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [
            *rolling.roll_inputs(table, actor, HEALING),
            RENAMED,
            cls.pick(table, actor, _("Consequence")),
        ]

    @classmethod
    def pick(cls, table: Table, actor: Actor, label: Words) -> Input:
        return replace(pick_aspect(table, _untreated(table, actor, cls.field), as_buttons=True), label=label)

    @classmethod
    def odds(cls, table: Table, actor: Actor, given: Given) -> Odds:
        return super().odds(table, actor, _with_difficulty(table, actor, given))

    @classmethod
    def margin_needed(cls, table: Table) -> int:
        return 0

    @classmethod
    def start(cls, play: Play, actor: Actor, given: Given) -> Self:
        given, renamed = _with_difficulty(play.table, actor, given), given.get(RENAMED.key, "")
        return cls.rolled(play, actor, given, consequence=given["aspect"], renamed=renamed).begun(play)

    def title(self, table: Table) -> str:
        names = {"name": table.name(self.effort.who), "other": table.name(self.consequence.on)}
        return _("%(name)s treats %(other)s") % names

    def resolve(self, play: Play) -> None:
        table, slot = play.table, _slot(self.consequence)
        if self.verdict == "stylish_success":
            play.do(aspects.boost(table[self.effort.who]))
        now = table.aspect(self.consequence.ref)
        self.mending = self.verdict != "failure" and now is not None and self.is_the_same(now)
        if self.mending:
            patient = table[self.consequence.on]
            cells = once_treated(table, patient, injuries(patient.sheet)[slot])
            renamed = {"text": self.renamed} if self.renamed else {}
            play.do(Write(patient.key, self.field, {slot: {**renamed, **cells}}))

    def is_the_same(self, now: Aspect) -> bool:
        """Another may have taken its slot while the roll waited."""
        return now.text == self.consequence.text

    def forget(self) -> None:
        self.mending = False

    def report(self, table: Table) -> Report:
        lines = [str(_("It begins to mend"))] if self.mending else []
        lines += self.boost_lines(table, for_actor=self.verdict == "stylish_success")
        return self.told(table, self.title(table), lines, table.wording(self.consequence))


@dataclass(kw_only=True)
class TreatCondition(Treat):
    key = "treat_condition"
    label = _("Treat a condition")
    field = conditions.FIELD

    @classmethod
    def inputs(cls, table: Table, actor: Actor) -> list[Input]:
        return [*rolling.roll_inputs(table, actor, HEALING), cls.pick(table, actor, conditions.LABEL)]

    def is_the_same(self, now: Aspect) -> bool:
        """Whatever it is called by now, and in whichever language."""
        return True
