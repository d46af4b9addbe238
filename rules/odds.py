"""Exact odds, by enumeration."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules.dice import Expression, Pool, chances
from rules.dice.arithmetic import Node
from rules.refusals import Words

# Dice times sides: a plain sum within these always has odds. For any other roll the work is reckoned.
MAX_SPREAD = 600
MAX_KEPT_SPREAD = 120


@dataclass(frozen=True)
class OutcomeOdds:
    key: str
    label: Words
    tone: str  # good, mixed or bad
    chance: Fraction

    @property
    def percent(self) -> str:
        return as_percent(self.chance)


@dataclass(frozen=True)
class Odds:
    totals: dict[int, Fraction]
    target: int | None = None  # the total to reach, where it is known
    chance: Fraction | None = None
    failing: frozenset[int] = frozenset()  # the totals that are known to fail
    outcomes: tuple[OutcomeOdds, ...] = ()  # those that can happen, where the game names them
    why_none: Words = ""

    @property
    def percent(self) -> str:
        return "" if self.chance is None else as_percent(self.chance)

    def as_json(self) -> dict[str, Any]:
        return {
            "chance": None if self.chance is None else float(self.chance),
            "target": self.target,
            "totals": [{"total": total, "chance": float(share)} for total, share in self.totals.items()],
            "outcomes": {each.key: float(each.chance) for each in self.outcomes},
            "why_none": str(self.why_none),
        }


def as_percent(chance: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    rounded = round(chance * 100)
    if chance not in (0, 1) and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def odds_of(roll: Expression, *, target: int | None = None) -> Odds:
    if target is None:
        return Odds(_totals(roll))
    return replace(odds_among(roll, lambda total: total >= target), target=target)


def odds_among(roll: Expression, succeeds: Callable[[int], bool]) -> Odds:
    totals = _totals(roll)
    chance = sum((share for total, share in totals.items() if succeeds(total)), Fraction())
    return Odds(totals, chance=chance, failing=frozenset(total for total in totals if not succeeds(total)))


def odds_against(roll: Expression, opposition: Expression, *, by: int) -> Odds:
    """The chance of beating another roll by at least so much."""
    totals = _totals(roll)
    chance = sum(
        (share * _share(totals, theirs + by) for theirs, share in _totals(opposition).items()), Fraction()
    )
    return Odds(totals, chance=chance)


def can_enumerate(roll: Expression) -> bool:
    return _is_small_sum(roll) or chances.is_affordable(roll.pools, roll.arithmetic)


def _is_small_sum(roll: Expression) -> bool:
    def spread(pools: Iterable[Pool]) -> int:
        return sum(pool.count * len(pool.faces) for pool in pools)

    if roll.arithmetic or any(pool.is_open or pool.counts for pool in roll.pools):
        return False
    kept = [pool for pool in roll.pools if pool.keep is not None]
    return spread(roll.pools) <= MAX_SPREAD and spread(kept) <= MAX_KEPT_SPREAD


def _share(totals: dict[int, Fraction], at_least: int) -> Fraction:
    return sum((share for total, share in totals.items() if total >= at_least), Fraction())


def _totals(roll: Expression) -> dict[int, Fraction]:
    """Of one roll, however often it repeats."""
    added = roll.added
    return {total + added: share for total, share in _dice_totals(roll.pools, roll.arithmetic)}


@lru_cache(maxsize=256)
def _dice_totals(pools: tuple[Pool, ...], arithmetic: Node | None) -> tuple[tuple[int, Fraction], ...]:
    die = chances.ways(pools, arithmetic)
    return tuple((outcome, Fraction(ways, die.denominator())) for outcome, ways in die.items())
