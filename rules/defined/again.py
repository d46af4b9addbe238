"""What an option does to dice that have fallen: it throws some again, or adds some."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.defined.made import Made
from rules.defined.reading import RollValues
from rules.defined.rolls import RollRules
from rules.defined.throwing import Die, Handful, Kept, Thrown, rank
from rules.definitions.roll_names import TOTAL
from rules.definitions.rolls import Option
from rules.dice import Dice

Position = tuple[str, int]  # a group, and one of its dice


@dataclass
class Again:
    """`made` has taken the option already."""

    rules: RollRules
    made: Made
    option: Option

    @property
    def throws(self) -> bool:
        return self.option.reroll is not False or self.option.key in self.rules.names.before_dice

    @cached_property
    def open_to_it(self) -> dict[Position, Die]:
        tests = {key: self._values.rerolled_by(self.option, key) for key in self.rules.names.groups}
        dice = (((key, at), die) for key in tests for at, die in enumerate(self._before[key].dice))
        return {position: die for position, die in dice if tests[position[0]](die)}

    @property
    def usual(self) -> list[Position]:
        """Where the roller has a choice, the lowest."""
        lowest_first = sorted(self.open_to_it, key=lambda position: rank(self.open_to_it[position].faces))
        return lowest_first[: self.option.choose or None]

    def held(self, chosen: Collection[Position]) -> dict[str, Kept]:
        return {
            key: tuple(die.faces for die in self._staying(key, chosen).values())
            for key in self.rules.names.groups
        }

    def throw(self, chosen: Collection[Position], dice: Dice) -> tuple[dict[str, Thrown], dict[str, Thrown]]:
        """The dice that stand, and those that are set aside."""
        staying = {key: self._staying(key, chosen) for key in self._handfuls}
        after = {key: each.throw_beside(staying[key], dice) for key, each in self._handfuls.items()}
        stands, lost = (self._before, after) if self._is_worse(after) else (after, self._before)
        return stands, {key: self._without(each, staying[key]) for key, each in lost.items()}

    @cached_property
    def _values(self) -> RollValues:
        return self.rules.values(self.made)

    @cached_property
    def _handfuls(self) -> dict[str, Handful]:
        return {key: self._values.handful(key) for key in self.rules.names.groups}

    @property
    def _before(self) -> dict[str, Thrown]:
        return self.made.thrown or {}

    def _staying(self, key: str, chosen: Collection[Position]) -> dict[int, Die]:
        dice = self._before[key].dice[: self._handfuls[key].count]
        return {at: die for at, die in enumerate(dice) if (key, at) not in chosen}

    def _is_worse(self, after: dict[str, Thrown]) -> bool:
        if self.option.keep == "new":
            return False
        old, new = (
            self.rules.values(replace(self.made, thrown=each))[TOTAL] for each in (self._before, after)
        )
        return bool(new < old if self.option.keep == "higher" else new > old)

    @staticmethod
    def _without(thrown: Thrown, staying: Mapping[int, Die]) -> Thrown:
        return replace(thrown, dice=tuple(die for at, die in enumerate(thrown.dice) if at not in staying))
