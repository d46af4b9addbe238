"""The roll that answers an action, and what a full defence adds to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _

from rules.fate_mechanics.rolls import skills_option
from rules.inputs import Flag
from rules.odds import Odds
from rules.play import Option, Play, Table
from rules.play.prompts import Given
from rules.systems.fate import full_defence
from rules.systems.fate.full_defence import BONUS, FullDefence
from rules.systems.fate.rolling import Addition

APPLIES = Flag("full_defence", _("Full defence +2"), hint=_("Only if this is what it was meant for."))


@dataclass(frozen=True)
class Defending:
    table: Table
    who: str
    against: str  # an action
    target: str  # whom that is aimed at
    action: str = "defend"  # in a contest, nobody does

    @property
    def held(self) -> FullDefence | None:
        return full_defence.held_by(self.table, self.who) if self.action == "defend" else None

    def has_bonus(self, given: Given) -> bool:
        held = self.held
        return bool(
            held and given.get(APPLIES.key, held.covers(self.table.options, self.against, self.target))
        )

    @property
    def expected(self) -> int:
        """The bonus that the reader can foresee."""
        held = self.held
        return BONUS.value if held and self.table.may_read(held.marker) and self.has_bonus({}) else 0

    @property
    def note(self) -> str:
        """For whoever sees that they are on full defence."""
        return str(APPLIES.label) if self.expected else ""

    def offer(self, roll: Option) -> Option:
        """The same roll, with a box for the bonus, which its odds follow."""
        if not (self.held and (usual := roll.odds)):
            return roll

        def odds(given: Given) -> Odds:
            modifier = given.get("modifier", 0) + BONUS.value * self.has_bonus(given)
            found = usual({**given, "modifier": modifier})
            assert found, "Fate dice always have odds"
            return found

        skills = [each.given["skill"] for each in roll.shortcuts]
        inputs = [*roll.inputs, replace(APPLIES, default=self.has_bonus({}))]
        return skills_option(self.table, self.table[self.who], skills, inputs, odds, roll.then)

    def spend(self, play: Play, given: Given) -> Sequence[Addition]:
        """What a roll that is made now starts with."""
        if held := self.held:
            play.do(*held.used())
        return [Addition(BONUS)] if self.has_bonus(given) else []
