"""Exact odds, by enumeration."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from icepool import Die

from rules.dice import Expression, Pool, Throw
from rules.refusals import Words

# Exact sums grow with the square of the number of totals, and keeping some of the dice costs far more.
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
    def spread(pools: list[Pool]) -> int:
        return sum(pool.count * len(pool.faces) for pool in pools)

    kept = [pool for pool in roll.pools if pool.keep is not None]
    return spread(list(roll.pools)) <= MAX_SPREAD and spread(kept) <= MAX_KEPT_SPREAD


def _share(totals: dict[int, Fraction], at_least: int) -> Fraction:
    return sum((share for total, share in totals.items() if total >= at_least), Fraction())


def _totals(roll: Expression) -> dict[int, Fraction]:
    return {total + roll.bonus: share for total, share in _dice_totals(roll.pools)}


@lru_cache(maxsize=256)
def _dice_totals(pools: tuple[Pool, ...]) -> tuple[tuple[int, Fraction], ...]:
    total: Any = Die([0])
    for pool in pools:
        die: Any = Die(Throw(pool.sides, tuple(pool.faces), as_fudge=pool.as_fudge).values)
        if pool.keep is None:
            total += (pool.count @ die) * pool.sign
        else:
            total += (die.highest if pool.keep_highest else die.lowest)(pool.count, pool.keep) * pool.sign
    return tuple((outcome, Fraction(ways, total.denominator())) for outcome, ways in total.items())
