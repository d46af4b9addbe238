"""A bout is one roll against a difficulty or a Defence, and its outcome. A batch has one for each roller."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.play import Table
from rules.systems.squad.outcomes import verdict
from rules.systems.squad.rolls import Roll
from rules.systems.squad.wounds import Wound
from rules.vocabulary import minus


@dataclass
class Bout:
    act: Roll
    defence: Roll | None = None
    difficulty: int | None = None
    settled: int | None = None  # the margin that its effects follow from
    placed: list[str] = field(default_factory=list)  # Boosts and aspects among those effects
    wound: Wound | None = None
    prize: str = ""  # the GM's words, in place of a tie's Boost

    @property
    def rolls(self) -> list[Roll]:
        return [self.act, self.defence] if self.defence else [self.act]

    @property
    def margin(self) -> int | None:
        """As the dice lie, whether or not both sides stand by them."""
        if self.defence:
            return self.act.total - self.defence.total if self.defence.throws else None
        return None if self.difficulty is None else self.act.total - self.difficulty

    @property
    def final_margin(self) -> int | None:
        return self.margin if all(roll.locked for roll in self.rolls) else None

    @property
    def verdict(self) -> str:
        return "" if self.settled is None else verdict(self.settled)

    @property
    def uses_its_outcome(self) -> bool:
        """Whether a roll leans on an aspect or a consequence that would go if its margin changed."""
        wound = self.wound
        taken = [f"{wound.who}.consequences.{slot}" for slot in wound.taken] if wound else []
        parts = [part for roll in self.rolls for part in roll.parts if not part.modifier.vetoed]
        return any(part.ref in (*self.placed, *taken) for part in parts)

    def other(self, roll: Roll) -> Roll | None:
        return self.defence if roll is self.act else self.act

    def shown(self, table: Table) -> list[Roll]:
        return [
            roll
            for roll in self.rolls
            if roll.throws and (table.is_gm or self.settled is not None or not roll.veiled)
        ]

    def is_shown(self, table: Table, roll: Roll) -> bool:
        return any(each is roll for each in self.shown(table))

    def is_seen(self, table: Table) -> bool:
        return any(table[roll.who].sight for roll in self.rolls)

    def side(self, table: Table, roll: Roll) -> str:
        name = table.name(roll.who)
        return f"{name} ({minus(roll.total)})" if self.is_shown(table, roll) else name

    def line(self, table: Table) -> str:
        if self.defence:
            return f"{self.side(table, self.act)} → {self.side(table, self.defence)}"
        against = "" if self.difficulty is None else _("against %s") % minus(self.difficulty)
        return f"{self.side(table, self.act)} {against}".strip()
