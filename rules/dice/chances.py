"""In how many ways typed dice come to each total, and what it would cost to find out."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from icepool import Die

from rules.dice.arithmetic import OPERATORS, Node, Operation, PoolAt, span_of, work_out
from rules.dice.limits import MAX_EXPLOSIONS
from rules.dice.pools import Pool, Throw

MAX_TOTALS = 1200
MAX_BITS = 300_000  # of all the totals' counts of ways together
MAX_WORK = 150_000  # in pairs of totals that are combined
STEP = 300  # what icepool takes to make one more die, in the same pairs

Alike = tuple[Mapping[int, int], int]  # the ways of each total of one die, and how many such dice there are


def ways(pools: tuple[Pool, ...], arithmetic: Node | None) -> Any:
    """As a die of icepool."""
    groups = [_alike(pool) for pool in pools]
    return work_out(arithmetic, [added_up([each]) for each in groups]) if arithmetic else added_up(groups)


def is_affordable(pools: tuple[Pool, ...], arithmetic: Node | None) -> bool:
    cost: _Cost = work_out(arithmetic or _sum_of(pools), [_Cost.of(pool) for pool in pools], _Cost.of_both)
    return cost.work <= MAX_WORK


def _sum_of(pools: tuple[Pool, ...]) -> Node:
    terms: list[Node] = [PoolAt(index) for index in range(len(pools))]
    return reduce(lambda left, right: Operation("+", left, right), terms)


def _alike(pool: Pool) -> Alike:
    falls = _falls(pool)
    worths: Counter[int] = Counter()
    for (total, hits), count in falls.items():
        worths[hits if pool.counts else total] += count
    if pool.keep in (None, pool.count):
        return {pool.sign * worth: count for worth, count in worths.items()}, pool.count
    die: Any = Die(falls if pool.counts else worths)
    if pool.counts:
        dice = die.pool(pool.count)
        kept = (dice.highest if pool.keep_highest else dice.lowest)(pool.keep).sum(lambda fall: fall[1])
    else:
        kept = (die.highest if pool.keep_highest else die.lowest)(pool.count, pool.keep)
    return kept * pool.sign, 1


def _falls(pool: Pool) -> Counter[tuple[int, int]]:
    """The ways in which one die comes to each sum, with so many faces that count."""
    faces, sides = pool.faces, len(pool.faces)
    again, hits = (test.among(faces) if test else () for test in (pool.rerolls, pool.counts))
    weights = [
        (face not in again) * sides + len(again) if again and pool.rerolls_once else int(face not in again)
        for face in faces
    ]
    values = Throw(pool.sides, tuple(faces), as_fudge=pool.as_fudge).values
    falls: Counter[tuple[int, int]] = Counter()
    top, depth = faces[-1], MAX_EXPLOSIONS * pool.explodes
    for explosions in range(depth + 1):
        for value, weight in zip(values, weights, strict=True):
            if weight and (value != top or explosions == depth):
                fall = explosions * top + value, explosions * (top in hits) + (value in hits)
                falls[fall] += weight * sides ** (depth - explosions)
        weights = [weights[-1]] * sides
    return falls


def added_up(groups: Sequence[Alike]) -> Any:
    """icepool adds one die at a time. This multiplies long numbers that have a total's ways in each digit."""
    width = math.ceil(math.prod(sum(die.values()) ** count for die, count in groups).bit_length() / 8)
    product, least, most = 1, 0, 0
    for die, count in groups:
        low = min(die)
        product *= sum(ways << 8 * width * (total - low) for total, ways in die.items()) ** count
        least, most = least + low * count, most + max(die) * count
    digits = product.to_bytes(width * (most - least + 1), "little")
    found = (int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width))
    return Die({total: ways for total, ways in enumerate(found, start=least) if ways})


def work_to_keep(
    keep: int, dice: int, falls: int, totals: int, bits: float, *, counts: bool = False
) -> float:
    """The square of the falls also keeps icepool, which recurses once for each, within the stack."""
    of_each = dice * (40 * keep + bits) * (1 if counts else 0.4)
    return falls * (2 * falls + totals * keep * 0.6 + of_each)


@dataclass(frozen=True)
class _Cost:
    span: range
    totals: int
    bits: float = 0
    steps: float = 0

    @property
    def work(self) -> float:
        return self.steps if self.totals <= MAX_TOTALS and self.totals * self.bits <= MAX_BITS else math.inf

    @classmethod
    def of(cls, pool: Pool) -> "_Cost":
        throws = 1 + MAX_EXPLOSIONS * pool.explodes
        falls, totals = len(pool.faces) * throws, len(pool.span)
        bits = pool.count * (throws + pool.rerolls_once) * math.log2(len(pool.faces))
        steps = STEP + 10 * falls + 10 * totals + totals * bits / 8
        if pool.keep and pool.keep < pool.count and (pool.keep > 1 or pool.counts):
            steps += work_to_keep(pool.keep, pool.count, falls, totals, bits, counts=bool(pool.counts))
        if pool.keep:
            steps += falls * bits / 8
        return cls(span_of("*", pool.span, pool.sign), totals, bits, steps)

    @classmethod
    def of_both(cls, sign: str, left: "_Cost | int", right: "_Cost | int") -> "_Cost | int":
        if isinstance(left, int) and isinstance(right, int):
            return int(OPERATORS[sign](left, right))
        one, other = (
            cls(range(each, each + 1), 1) if isinstance(each, int) else each for each in (left, right)
        )
        span, pairs = span_of(sign, one.span, other.span), one.totals * other.totals
        both = cls(span, min(len(span), pairs), one.bits + other.bits)
        steps = STEP + pairs * (1 + both.bits / 400) + 3 * both.totals
        return replace(both, steps=one.work + other.work + steps)
