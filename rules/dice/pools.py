"""Dice before and after they are thrown."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from django.utils.functional import cached_property

from rules.dice.arithmetic import Node, Number, pieces, work_out
from rules.dice.faces import FaceTest
from rules.dice.limits import MAX_EXPLOSIONS, MAX_REROLLS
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
    # Each of these two led to one more face. Those come last, in the order of their causes.
    rerolled: frozenset[int] = frozenset()  # among the dropped
    exploded: frozenset[int] = frozenset()
    counted: frozenset[int] | None = None  # where faces are counted instead of added up
    label: str = ""

    @property
    def values(self) -> tuple[int, ...]:
        if self.as_fudge and isinstance(self.sides, int):
            return tuple((face - 1) * 3 // self.sides - 1 for face in self.faces)
        return self.faces

    @property
    def total(self) -> int:
        if self.counted is not None:
            return self.sign * len(self.counted)
        kept: Sequence[int] = self.values
        if self.dropped:
            kept = [value for at, value in enumerate(kept) if at not in self.dropped]
        return self.sign * sum(kept)


@dataclass
class _Die:
    """Positions among the faces of a throw."""

    standing: list[int]  # its own face, and those that it exploded into
    rerolled: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Pool:
    """Dice of one shape, added or taken away together."""

    count: int
    sides: Sides
    sign: int = 1
    keep: int | None = None
    keep_highest: bool = True
    as_fudge: bool = False
    says_drop: bool = False  # it is written by the dice that are not kept
    rerolls: FaceTest | None = None
    rerolls_once: bool = False
    explodes: bool = False
    counts: FaceTest | None = None
    label: str = ""

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if isinstance(self.sides, int) else range(-1, 2)

    @property
    def is_open(self) -> bool:
        """Whether it may take more faces than it has dice."""
        return self.explodes or self.rerolls is not None

    @property
    def span(self) -> range:
        """From the least to the most that it can come to, before its sign."""
        faces = self.rerolls.others(self.faces) if self.rerolls and not self.rerolls_once else self.faces
        low, high = (0, 1) if self.counts else (faces[0], faces[-1])
        kept = self.keep or self.count
        return range(kept * low, kept * high * (1 + MAX_EXPLOSIONS * self.explodes) + 1)

    def throw(self, dice: Dice) -> Throw:
        sides = self.faces
        faces = [dice.roll(sides) for _ in range(self.count)]
        if self.is_open or self.counts:
            return self._followed_up(faces, dice)
        return Throw(
            self.sides, tuple(faces), self.sign, self._dropped(faces), self.as_fudge, label=self.label
        )

    def _dropped(self, ranks: Sequence[int] | Sequence[tuple[int, int]]) -> frozenset[int]:
        if self.keep is None:
            return frozenset()
        return frozenset(
            sorted(range(self.count), key=ranks.__getitem__, reverse=self.keep_highest)[self.keep :]
        )

    def _followed_up(self, faces: list[int], dice: Dice) -> Throw:
        """A die is kept or dropped with all that it exploded into."""
        thrown = self._roll_on(faces, dice)
        hits = self.counts.among(self.faces) if self.counts else ()
        shown = [[faces[at] for at in die.standing] for die in thrown]
        left_out = self._dropped([(sum(each), sum(face in hits for face in each)) for each in shown])
        rerolled = frozenset(at for die in thrown for at in die.rerolled)
        dropped = rerolled.union(*(thrown[index].standing for index in left_out))
        counted = frozenset(at for at, face in enumerate(faces) if face in hits) - dropped
        return Throw(
            self.sides,
            tuple(faces),
            self.sign,
            dropped,
            rerolled=rerolled,
            exploded=frozenset(at for die in thrown for at in die.standing[:-1]),
            counted=counted if self.counts else None,
            label=self.label,
        )

    def _roll_on(self, faces: list[int], dice: Dice) -> list[_Die]:
        """Adds rerolls and explosions to the faces, in the order in which they arise."""
        thrown = [_Die([at]) for at in range(self.count)]
        waiting = deque(thrown)
        while waiting:
            die = waiting.popleft()
            face, sides = faces[die.standing[-1]], self.faces
            may_reroll = len(die.standing) == 1 and not (self.rerolls_once and die.rerolled)
            if self.rerolls and may_reroll and face in self.rerolls.among(sides):
                die.rerolled.append(die.standing.pop())
                if len(die.rerolled) >= MAX_REROLLS:  # which ends it, and leaves the odds as they are
                    sides = self.rerolls.others(sides)
            elif not (self.explodes and face == sides[-1] and len(die.standing) <= MAX_EXPLOSIONS):
                continue
            die.standing.append(len(faces))
            faces.append(dice.roll(sides))
            waiting.append(die)
        return thrown

    def __str__(self) -> str:
        written = f"{self.count}d{FUDGE if self.as_fudge else self.sides}"
        if self.rerolls:
            written += f"r{'o' if self.rerolls_once else 'r'}{str(self.rerolls).removeprefix('=')}"
        if self.explodes:
            written += "!"
        if self.keep is not None and self.says_drop:
            written += f"d{'l' if self.keep_highest else 'h'}{self.count - self.keep}"
        elif self.keep is not None:
            written += f"k{'h' if self.keep_highest else 'l'}{self.keep}"
        return f"{written}{self.counts or ''}{f'[{self.label}]' if self.label else ''}"


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...]
    bonus: int = 0
    labelled: tuple[Number, ...] = ()  # added, like the bonus
    arithmetic: Node | None = None  # how the pools are combined, where they are not just added up
    repeats: int = 1
    note: str = ""
    typed: str = ""  # as it was written, where it names a sheet's values
    sight: int = 0  # what it takes to see the most secret of the sheet's values in it

    @property
    def added(self) -> int:
        return self.bonus + sum(each.value for each in self.labelled)

    def plus(self, bonus: int) -> "Expression":
        return replace(self, bonus=self.bonus + bonus)

    def throw(self, dice: Dice) -> tuple[Throw, ...]:
        """Once, however often it repeats."""
        return tuple(pool.throw(dice) for pool in self.pools)

    def total(self, throws: Sequence[Throw]) -> int:
        totals = [throw.total for throw in throws]
        return self.added + (int(work_out(self.arithmetic, totals)) if self.arithmetic else sum(totals))

    def __str__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        if self.arithmetic:
            parts = [
                each if isinstance(each, str) else str(self.pools[each]) for each in pieces(self.arithmetic)
            ]
        else:
            parts = [f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools]
        parts += [f"{each.value:+d}[{each.label}]" for each in self.labelled]
        once = "".join(parts).removeprefix("+") + (f"{self.bonus:+d}" if self.bonus else "")
        return f"{self.repeats}x {once}" if self.repeats > 1 else once
