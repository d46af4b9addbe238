"""A move is something a character does with dice. Its outcome is data, to be told in any language."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol, Self

from rules.dice import Dice, Expression, Throw
from rules.inputs import Input
from rules.refusals import Words
from rules.sheets import Sheet


@dataclass(frozen=True)
class Modifier:
    term: str  # a word of the system's vocabulary
    value: int


@dataclass(frozen=True)
class Outcome:
    expression: str
    throws: tuple[Throw, ...]
    modifiers: tuple[Modifier, ...] = ()
    trait: str = ""
    difficulty: int | None = None
    margin: int | None = None
    verdict: str = ""
    # The options in force, so that an old roll keeps its meaning after the rules change.
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def dice_total(self) -> int:
        return sum(throw.total for throw in self.throws)

    @property
    def total(self) -> int:
        return self.dice_total + sum(modifier.value for modifier in self.modifiers)

    @property
    def faces(self) -> list[int]:
        return [face for throw in self.throws for face in throw.faces]

    def dump(self) -> dict[str, Any]:
        throws, modifiers = [each.dump() for each in self.throws], [asdict(each) for each in self.modifiers]
        return {**asdict(self), "throws": throws, "modifiers": modifiers}

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        throws = tuple(Throw.load(each) for each in data["throws"])
        modifiers = tuple(Modifier(**each) for each in data["modifiers"])
        return cls(**{**data, "throws": throws, "modifiers": modifiers})


class Move(Protocol):
    key: str
    label: Words

    def inputs(self, sheet: Sheet) -> Sequence[Input]:
        """What the player chooses. The first input is the trait that a sheet's button fills in."""

    def resolve(self, sheet: Sheet, given: Mapping[str, Any], dice: Dice) -> Outcome: ...


def roll_expression(expression: Expression, dice: Dice) -> Outcome:
    bonus = (Modifier("modifier", expression.bonus),) if expression.bonus else ()
    return Outcome(str(expression), expression.throw(dice), bonus)
