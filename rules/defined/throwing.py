"""One group of a defined roll's dice, before and after it is thrown."""

from collections import deque
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.definitions import limits
from rules.dice import FUDGE, Dice, Pool, Throw
from rules.dice.pools import Sides
from rules.refusals import Refused

Kept = tuple[tuple[int, ...], ...]  # as formulas read a group


@dataclass(frozen=True)
class Die:
    faces: tuple[int, ...]  # its own, and those that it exploded into
    replaced: int | None = None  # the face that was rolled again at once
    dropped: bool = False


@dataclass(frozen=True)
class Thrown:
    sides: Sides
    dice: tuple[Die, ...]

    @property
    def kept(self) -> Kept:
        return tuple(die.faces for die in self.dice if not die.dropped)

    def as_throw(self, hits: Container[int] | None = None) -> Throw:
        """Its faces in the order that they fell. `hits` are those that count, where faces are counted."""
        falls = [die.faces if die.replaced is None else (die.replaced, *die.faces) for die in self.dice]
        order, waiting = [], deque((at, 0) for at in range(len(falls)))
        while waiting:
            at, nth = waiting.popleft()
            order.append((at, nth))
            waiting += [(at, nth + 1)] if nth + 1 < len(falls[at]) else []

        def where(holds: Callable[[int, int], bool]) -> frozenset[int]:
            return frozenset(position for position, each in enumerate(order) if holds(*each))

        rerolled = where(lambda at, nth: nth == 0 and self.dice[at].replaced is not None)
        dropped = rerolled | where(lambda at, nth: self.dice[at].dropped)
        return Throw(
            self.sides,
            tuple(falls[at][nth] for at, nth in order),
            dropped=dropped,
            rerolled=rerolled,
            exploded=where(lambda at, nth: nth + 1 < len(falls[at])) - rerolled,
            counted=None if hits is None else where(lambda at, nth: falls[at][nth] in hits) - dropped,
        )


@dataclass(frozen=True)
class Handful:
    count: int
    sides: Sides
    keep: int = 0  # or all of them
    keep_highest: bool = True
    rerolls: frozenset[int] = frozenset()
    explodes: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        if self.count > limits.DICE or (self.sides != FUDGE and self.sides > limits.SIDES):
            sentence = _(
                "That would be %(dice)s. A group has up to %(count)d dice, of up to %(sides)d sides."
            )
            words = {"dice": f"{self.count}d{self.sides}", "count": limits.DICE, "sides": limits.SIDES}
            raise Refused(sentence % words, code="too_many_dice")

    def __str__(self) -> str:
        return str(Pool(self.count, self.sides, keep=self.keep or None, keep_highest=self.keep_highest))

    @property
    def faces(self) -> range:
        return Pool(self.count, self.sides).faces

    def throw(self, dice: Dice) -> Thrown:
        return self._kept(self._roll(dice, self.count))

    def throw_beside(self, staying: Mapping[int, Die], dice: Dice) -> Thrown:
        """All but the dice that stay, by their positions."""
        fresh = iter(self._roll(dice, self.count - len(staying)))
        return self._kept([staying.get(at) or next(fresh) for at in range(self.count)])

    def _roll(self, dice: Dice, count: int) -> list[Die]:
        """All of the first throw, then the rerolls, then each wave of explosions."""
        first = [dice.roll(self.faces) for _ in range(count)]
        chains = [[dice.roll(self.faces) if face in self.rerolls else face] for face in first]
        for length in range(1, limits.EXPLOSIONS + 1 if self.explodes else 0):
            for chain in chains:
                if len(chain) == length and chain[-1] in self.explodes:
                    chain.append(dice.roll(self.faces))
        pairs = zip(first, chains, strict=True)
        return [Die(tuple(chain), face if face in self.rerolls else None) for face, chain in pairs]

    def _kept(self, dice: Sequence[Die]) -> Thrown:
        best_first = sorted(range(len(dice)), key=lambda at: rank(dice[at].faces), reverse=self.keep_highest)
        dropped = best_first[self.keep or len(dice) :]
        return Thrown(self.sides, tuple(replace(die, dropped=at in dropped) for at, die in enumerate(dice)))


def rank(faces: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """A die is kept or dropped with all that it exploded into."""
    return sum(faces), faces
