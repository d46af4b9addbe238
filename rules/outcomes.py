"""A roll as data: its dice and its labelled modifiers, to be told in any language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.dice import Dice, Expression, Throw
from rules.dice.arithmetic import pieces
from rules.storage import dump
from rules.vocabulary import signed


@dataclass(frozen=True)
class Modifier:
    term: str  # a word of the system's vocabulary
    value: int
    text: str = ""  # someone's own words, shown in its place
    public: bool = False  # told even to those who may not read the sheet
    vetoed: bool = False
    rerolled: bool = False  # it bought new dice instead of a bonus


@dataclass(frozen=True)
class Outcome:
    expression: str
    throws: tuple[Throw, ...]
    modifiers: tuple[Modifier, ...] = ()
    trait: str = ""
    entered: bool = False  # real dice, whose faces somebody typed in
    set_aside: tuple[tuple[Throw, ...], ...] = ()  # other throws of the same roll
    # The options in force, so that an old roll keeps its meaning after the rules change.
    options: dict[str, Any] = field(default_factory=dict)
    summed: bool = True  # the sum of a pool that counts successes means nothing, and hints at its size
    totals: tuple[int, ...] = ()  # of each repeat of typed dice that repeat, or are more than a sum
    layout: tuple[
        str | int, ...
    ] = ()  # the signs, numbers and [labels] of the latter, and each throw's index
    typed: str = ""  # with the names of a sheet's values, where `expression` has their numbers
    sight: int = 0  # what it takes to be told it in full, where a sheet's secret values are in it

    @property
    def dice_total(self) -> int:
        return total_of(self.throws, ())

    @property
    def total(self) -> int:
        return sum(self.totals) if self.totals else total_of(self.throws, self.modifiers)

    @property
    def faces(self) -> list[int]:
        return [face for throw in self.throws for face in throw.faces]

    def told(self, term: Callable[[str], str], *, in_full: bool) -> dict[str, Any]:
        """Without `in_full` the dice would give the rating away, so both are told as one number: the rest."""
        shown = [each for each in self.modifiers if in_full or each.public]
        modifiers = [
            {
                "term": each.term,
                "label": each.text or term(each.term),
                "value": each.value,
                "vetoed": each.vetoed,
                "rerolled": each.rerolled,
            }
            for each in shown
        ]
        told: dict[str, Any] = {
            "trait": self.trait,
            "trait_label": term(self.trait),
            "total": self.total if self.summed else None,
            "entered": self.entered,
        }
        if len(self.totals) > 1:
            told["totals"] = list(self.totals)
        if not in_full:
            rest = self.total - total_of((), shown) if self.summed else None
            return told | ({"modifiers": modifiers, "rest": rest} if modifiers else {})
        if self.typed:
            told["typed"] = self.typed
        if self.layout:
            told["layout"] = list(self.layout)
        return told | {
            "expression": self.expression,
            "dice": self.faces,
            "dice_total": self.dice_total,
            "throws": _drawn(self.throws),
            "set_aside": [_drawn(throws) for throws in self.set_aside],
            "modifiers": modifiers,
        }


def total_of(throws: Iterable[Throw], modifiers: Iterable[Modifier]) -> int:
    total = 0
    for throw in throws:
        total += throw.total
    for modifier in modifiers:
        if not modifier.vetoed:
            total += modifier.value
    return total


def _drawn(throws: tuple[Throw, ...]) -> list[dict[str, Any]]:
    return [dump(throw) | {"values": list(throw.values)} for throw in throws]


def roll_expression(expression: Expression, dice: Dice) -> Outcome:
    bonus = (Modifier("modifier", expression.bonus),) if expression.bonus else ()
    modifiers = (*(Modifier("modifier", each.value, each.label) for each in expression.labelled), *bonus)
    repeats = [expression.throw(dice) for _ in range(expression.repeats)]
    is_one_sum = expression.repeats == 1 and not expression.arithmetic
    return Outcome(
        str(expression),
        sum(repeats, ()),
        modifiers,
        totals=() if is_one_sum else tuple(map(expression.total, repeats)),
        layout=tuple(pieces(expression.arithmetic)) if expression.arithmetic else (),
        typed=expression.typed,
        sight=expression.sight,
    )


@dataclass(frozen=True)
class Term:
    """A part of a sum that is worked out from sheets, not all of which every reader may read."""

    label: str
    value: int
    known: bool


def terms_told(terms: Sequence[Term], total: int) -> list[str]:
    """Those that the reader does not know stand as one, worth what the total shows and no more."""
    told = [(each.label, each.value) for each in terms if each.known]
    if unknown := [each.label for each in terms if not each.known]:
        told.append((", ".join(unknown), total - sum(value for _label, value in told)))
    return [f"{label} {signed(value)}" for label, value in told if value]
