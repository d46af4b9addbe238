"""Dice before and after they are thrown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.functional import cached_property

from rules.dice.sources import Dice

FUDGE: Literal["F"] = "F"

Sides = int | Literal["F"]


@dataclass(frozen=True)
class Throw:
    """The faces that one pool showed."""

    sides: Sides
    faces: tuple[int, ...]
    sign: int = 1
    dropped: frozenset[int] = frozenset()  # positions in `faces`
    as_fudge: bool = False  # the lowest third of the faces is a minus, and the highest a plus

    @property
    def values(self) -> tuple[int, ...]:
        if self.as_fudge and isinstance(self.sides, int):
            return tuple((face - 1) * 3 // self.sides - 1 for face in self.faces)
        return self.faces

    @property
    def total(self) -> int:
        kept: Sequence[int] = self.values
        if self.dropped:
            kept = [value for at, value in enumerate(kept) if at not in self.dropped]
        return self.sign * sum(kept)


@dataclass(frozen=True)
class Pool:
    """Dice of one shape, added or taken away together."""

    count: int
    sides: Sides
    sign: int = 1
    keep: int | None = None
    keep_highest: bool = True
    as_fudge: bool = False

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if isinstance(self.sides, int) else range(-1, 2)

    def throw(self, dice: Dice) -> Throw:
        faces = tuple(dice.roll(self.faces) for _ in range(self.count))
        best_first = sorted(range(self.count), key=faces.__getitem__, reverse=self.keep_highest)
        dropped = frozenset(() if self.keep is None else best_first[self.keep :])
        return Throw(self.sides, faces, self.sign, dropped, self.as_fudge)

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'h' if self.keep_highest else 'l'}{self.keep}"
        return f"{self.count}d{FUDGE if self.as_fudge else self.sides}{keep}"


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...]
    bonus: int = 0

    def plus(self, bonus: int) -> "Expression":
        return replace(self, bonus=self.bonus + bonus)

    def throw(self, dice: Dice) -> tuple[Throw, ...]:
        return tuple(pool.throw(dice) for pool in self.pools)

    def __str__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        pools = "".join(f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools)
        return pools.removeprefix("+") + (f"{self.bonus:+d}" if self.bonus else "")
