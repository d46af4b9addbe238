"""Active − passive + 5, on a d10."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.dice import Expression, Pool
from rules.odds import Odds, odds_among, odds_of

D10 = Expression((Pool(1, 10),))
EVEN = 5  # the target between equals
USUAL_PASSIVE = 4  # an average human's attribute, doubled
UNKNOWN_ODDS = replace(odds_of(D10), failing=frozenset({10}))


def damage_bonus(attribute: int) -> int:
    return attribute // 4


def hit_points(attributes: Mapping[str, int]) -> int:
    return attributes["strength"] + attributes["constitution"]


def skill_points(attributes: Mapping[str, int]) -> int:
    return 10 + attributes["intelligence"]


def passive_value(value: int, *, bare_attribute: bool, combat: bool) -> int:
    """A bare attribute counts twice against a skill, except in combat."""
    return value * 2 if bare_attribute and not combat else value


@dataclass
class Target:
    active: int
    passive: int
    strictly_under: bool = False
    impossible: bool = False

    @property
    def number(self) -> int:
        return self.active - self.passive + EVEN

    def is_met_by(self, face: int) -> bool:
        if self.impossible or face == 10:
            return False
        return face == 1 or (face < self.number if self.strictly_under else face <= self.number)

    @property
    def odds(self) -> Odds:
        return odds_among(D10, self.is_met_by)
