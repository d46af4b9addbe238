"""How much of one roll one reader is told. What is worked out is as secret as all that it is made from."""

from collections.abc import Iterable
from functools import cached_property

from rules.defined.made import Made, Need
from rules.defined.rolls import RollRules
from rules.definitions.roll_names import OUTCOME, TOTAL
from rules.play import Table
from rules.sheets import Sight


class Reader:
    def __init__(self, table: Table, rules: RollRules, made: Made) -> None:
        self.table, self.rules, self.made = table, rules, made
        self.names = rules.names

    def can_foresee(self, name: str) -> bool:
        """Whether they may have its odds."""
        return self._knows(self.names.sources[name])

    @property
    def knows_which_dice(self) -> bool:
        return self._knows(self.rules.behind(self.names.groups))

    def is_told_of(self, source: str | int) -> bool:
        """Whether they may know what a formula comes to."""
        return all(map(self.is_told, self.names.scope.value(source).reads))

    @cached_property
    def groups_seen(self) -> set[str]:
        """Of one whose sheet they cannot read, they get the total. The dice would give the rest away."""
        may_see = self.table[self.made.who].readable or self._knows(self.rules.behind(self._results))
        if self.made.thrown is None or not may_see:
            return set()
        return {key for key in self.names.groups if self._knows(self.rules.behind([key]))}

    def is_told(self, name: str) -> bool:
        behind = self.rules.behind([name])
        if name == OUTCOME or name in self.names.flags:
            return self.is_decided
        if self.groups_seen >= behind & self.names.groups.keys():
            return self._knows(behind)
        if name not in self._results or self.made.thrown is None or not behind.isdisjoint(self.made.missing):
            return False
        return all(self._has(need) or need[1] <= Sight.SHEET for need in needs_of(self.made, behind))

    @property
    def is_decided(self) -> bool:
        return self.made.thrown is not None and not self.made.missing

    @cached_property
    def _results(self) -> list[str]:
        """What the dice come to: the total, or else the readings that are shown."""
        shown = [key for key, each in self.names.readings.items() if each.label]
        results = [TOTAL] if TOTAL in self.names.formulas else shown
        return [name for name in results if name in self.names.after_dice]

    def _knows(self, names: frozenset[str]) -> bool:
        return names.isdisjoint(self.made.missing) and all(map(self._has, needs_of(self.made, names)))

    def _has(self, need: Need) -> bool:
        return self.table[need[0]].sight >= need[1]


def needs_of(made: Made, names: Iterable[str]) -> list[Need]:
    return sorted({need for name in names for need in made.needs.get(name, ())})


def are_dice_on_sheet(rules: RollRules, made: Made) -> bool:
    """Whether whoever reads the roller's sheet knows which dice are thrown."""
    needs = needs_of(made, rules.behind(rules.names.groups))
    return all(who == made.who and sight <= Sight.SHEET for who, sight in needs)
