"""What one action grants and a later one turns into something else, after which the grant must stand."""

from dataclasses import dataclass

from rules.sheets.gauges import Pool
from rules.sheets.states import State


@dataclass(frozen=True, kw_only=True)
class Due(Pool):
    """Points that wait to be paid into another pool."""

    on_card: bool = False

    def copied(self, stored: int | None) -> None:
        return None


@dataclass(frozen=True, kw_only=True)
class Credit(State):
    """A number or a flag: how many times the character may still do something."""

    saves_up: bool = False  # else a new grant takes the place of one that is left

    def without(self, value: int, before: int, after: int) -> int:
        """What it would be had that change not been made."""
        back = max(value - (after - before), 0)
        return type(value)(back if self.saves_up else min(back, max(value, before)))
