"""The exact odds of a defined roll.

Throws that no formula can tell apart are counted as one, and the roll is read once for each such class.
"""

import ast
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import Any

import icepool
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from rules.defined.reading import RollValues
from rules.defined.throwing import Handful, Kept, rank
from rules.definitions import limits
from rules.definitions.roll_names import OUTCOME, TOTAL
from rules.dice.chances import added_up, work_to_keep
from rules.formulas import Formula, evaluate
from rules.odds import Odds, OutcomeOdds

TOO_MANY = _("That is too many dice for exact odds.")
# In steps of a formula.
MAX_WORK = 100_000
ADDING, READING, REPORTING = 6, 6, 20
PAIR = 0.5  # of the unit in which typed dice reckon their work

COMBINED: dict[str, Callable[[Any, Any], Any]] = {"highest": max, "lowest": min}


class TooMuchWork(Exception):
    pass


class Budget:
    def __init__(self) -> None:
        self.left: float = MAX_WORK

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork


def odds_of(values: RollValues, wanted: Sequence[str], held: Mapping[str, Kept] | None = None) -> Odds:
    """Of the `wanted` among the total and the outcome. The `held` dice of each group are not thrown."""
    try:
        ways = _ways(values, wanted, held or {}, Budget())
    except TooMuchWork:
        return Odds({}, why_none=TOO_MANY)
    outcomes, everything = values.names.outcomes, ways.total()
    by_total: Counter[int] = Counter()
    by_outcome: Counter[str] = Counter()
    good_totals = set()
    for (total, outcome), count in ways.items():
        by_total[total] += count
        by_outcome[outcome] += count
        if outcome not in outcomes or outcomes[outcome].tone != "bad":
            good_totals.add(total)
    totals = {total: Fraction(by_total[total], everything) for total in sorted(by_total) if TOTAL in wanted}
    named = tuple(
        OutcomeOdds(key, each.name, each.tone, Fraction(by_outcome[key], everything))
        for key, each in outcomes.items()
        if by_outcome[key]
    )
    can_fail = OUTCOME in wanted and any(each.tone == "bad" for each in outcomes.values())
    chance = sum((each.chance for each in named if each.tone != "bad"), Fraction()) if can_fail else None
    return Odds(totals, chance=chance, failing=frozenset(totals.keys() - good_totals), outcomes=named)


def _ways(
    values: RollValues, wanted: Sequence[str], held: Mapping[str, Kept], budget: Budget
) -> Counter[tuple[int, str]]:
    names = values.names
    needed = frozenset[str]().union(*(names.sources[each] for each in wanted))
    groups = [key for key in names.groups if key in needed]
    # In an order in which each follows from those before it.
    steps = [
        k for k, made_of in names.sources.items() if k in needed and k not in groups and made_of & {*groups}
    ]
    varying = {*groups, *steps}
    formulas = [formula for name in steps for formula in names.formulas[name]]
    classes = [_Classes(key, formulas, varying, values, budget).of(held.get(key, ())) for key in groups]
    budget.spend(math.prod(map(len, classes)) * (READING + 2 * len(formulas)))
    remembered = _Remembered(formulas, varying, values, budget)
    ways: Counter[tuple[int, str]] = Counter()
    now = values.values
    for throws in product(*classes):
        now.update(zip(groups, (kept for kept, _count in throws), strict=True))
        for name in steps:
            now[name] = values.work_out(name, remembered.value_of)
        result = values[TOTAL] if TOTAL in wanted else 0, values[OUTCOME] if OUTCOME in wanted else ""
        ways[result] += math.prod(count for _kept, count in throws)
    budget.spend(len(ways) * REPORTING)
    return ways


class _Remembered:
    """Most of a roll's tests read only its total, which many throws share."""

    def __init__(
        self, formulas: Sequence[Formula], varying: set[str], values: RollValues, budget: Budget
    ) -> None:
        self.now, self.budget = values.values, budget
        self.reads = {each: [name for name in each.reads if name in varying] for each in formulas}
        self.known: dict[tuple[Any, ...], Any] = {}

    def value_of(self, formula: Formula, values: RollValues) -> Any:
        if (asked := (formula, *map(self.now.__getitem__, self.reads[formula]))) not in self.known:
            self.budget.spend(_work(formula, self.now))
            self.known[asked] = evaluate(formula, values)
        return self.known[asked]


def _work(formula: Formula, now: Mapping[str, Any]) -> int:
    """A formula's own figure is for the most dice that there could be."""
    work = formula.work + 2
    for tally in formula.tallies:
        work += tally.work_on(sum(map(len, now[tally.dice]))) - tally.formula.work
    return work


class _Class(Struct, frozen=True, order=True):
    rank: Any  # of a single die that may be dropped
    readings: tuple[Any, ...]


class _Classes:
    """The throws of one group that differ to its roll: an example of each, and in how many ways it falls."""

    def __init__(
        self, key: str, formulas: Sequence[Formula], varying: set[str], values: RollValues, budget: Budget
    ) -> None:
        self.key, self.values, self.budget = key, values, budget
        self.handful = values.handful(key)
        found = {
            each.formula.source: each for formula in formulas for each in formula.tallies if each.dice == key
        }
        self.tallies = list(found.values())
        # A test of each face against other dice can tell any two throws apart.
        self.by_faces = any(varying & {*each.formula.reads} != {key} for each in self.tallies)
        self.combine = [COMBINED.get(_function(each.formula), operator.add) for each in self.tallies]
        self.examples: dict[_Class, Kept] = {}

    def of(self, held: Kept) -> list[tuple[Kept, int]]:
        if not self.handful.count:
            return [((), 1)]
        if all(each.is_plain_sum for each in self.tallies) and not (held and self.handful.keep):
            return [(((total + sum(map(sum, held)),),), count) for total, count in self._totals(held).items()]
        dice: list[Any] = [icepool.Die([self._single(faces)]) for faces in held]
        dice += [self._die()] * (self.handful.count - len(held))
        together = self._best_of(dice) if self.handful.keep else reduce(self._sum, dice)
        return [(self.examples[each], count) for each, count in together.items()]

    def _totals(self, held: Kept) -> Any:
        """Where only their sum is read, one die that shows it is as good an example as any."""
        count, keep = self.handful.count - len(held), self.handful.keep
        worths: Counter[int] = Counter()
        for faces, ways in _falls(self.handful):
            self.budget.spend(ADDING)
            worths[sum(faces)] += ways
        die: Any = icepool.Die(worths).simplify()
        totals, bits = (max(worths) - min(worths)) * (keep or count) + 1, count * math.log2(die.denominator())
        self.budget.spend(totals * (ADDING + bits * PAIR / 8))
        if not keep:
            return added_up([(dict(die.items()), count)])
        self.budget.spend(PAIR * work_to_keep(keep, count, len(die), totals, bits) if keep > 1 else 0)
        return (die.highest if self.handful.keep_highest else die.lowest)(count, keep)

    def _die(self) -> Any:
        ways: Counter[_Class] = Counter()
        for faces, count in _falls(self.handful):
            self.budget.spend(ADDING + sum(each.work_on(len(faces)) for each in self.tallies))
            ways[self._single(faces)] += count
        return icepool.Die(ways)

    def _single(self, faces: tuple[int, ...]) -> _Class:
        readings: tuple[Any, ...] = (faces,)
        if not self.by_faces:
            self.values.values[self.key] = (faces,)
            readings = tuple(evaluate(each.formula, self.values) for each in self.tallies)
        found = _Class(rank(faces) if self.handful.keep else (), readings)
        self.examples.setdefault(found, (faces,))
        return found

    def _both(self, one: _Class, other: _Class) -> _Class:
        if self.by_faces:
            found = _Class((), tuple(sorted(one.readings + other.readings)))
        else:
            found = _Class((), tuple(map(operator.call, self.combine, one.readings, other.readings)))
        if found not in self.examples:
            self.examples[found] = self.examples[one] + self.examples[other]
        return found

    def _sum(self, some: Any, die: Any) -> Any:
        self.budget.spend(len(some) * len(die) * (ADDING + len(self.tallies)))
        return some.binary_operator(die, self._both)

    def _best_of(self, dice: list[Any]) -> Any:
        keep, sides = self.handful.keep, len({each for die in dice for each in die})
        self.budget.spend(
            math.comb(keep + sides - 1, keep) * (ADDING + len(self.tallies)) * (keep + len(dice))
        )
        self.budget.spend(sides * len(dice) * (len(dice) + 10 * ADDING))
        pool: Any = icepool.Pool(dice)
        ways: Counter[_Class] = Counter()
        for kept, count in (
            (pool.highest(keep) if self.handful.keep_highest else pool.lowest(keep)).expand().items()
        ):
            ways[reduce(self._both, kept)] += count
        return ways


def _function(tally: Formula) -> str:
    assert isinstance(tally.tree, ast.Call)
    return ast.unparse(tally.tree.func)


def _falls(handful: Handful) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every way that one die can fall, with its weight."""
    faces, sides = handful.faces, len(handful.faces)
    most = limits.EXPLOSIONS if handful.explodes else 0

    def onwards(so_far: tuple[int, ...], weight: int) -> Iterator[tuple[tuple[int, ...], int]]:
        if len(so_far) > most or so_far[-1] not in handful.explodes:
            yield so_far, weight * sides ** (most + 1 - len(so_far))
            return
        for face in faces:
            yield from onwards((*so_far, face), weight)

    for face in faces:
        yield from onwards((face,), (face not in handful.rerolls) * sides + len(handful.rerolls))
