"""What a definition says of a roll."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.definitions import limits
from rules.definitions.effects import Effects
from rules.definitions.fields import Column, Entry, Keys
from rules.definitions.parts import Formula, Named, Prose, Test

FUDGE = "F"
_FEW = Meta(max_length=limits.PARTS)


class Pick(Entry, frozen=True, kw_only=True, tag="pick"):
    """One of the roller's traits, rows or numbers, from the fields in `among`."""

    among: Keys
    optional: bool = False
    starts_empty: bool = True  # if it is optional


class Counter(Entry, frozen=True, tag="counter"):
    """One of the clocks on the table, or none."""


Input = Column | Pick | Counter


class Group(Named, frozen=True, kw_only=True):
    """Dice of one size. `reroll` and `explode` test each `face`; `explode = true` means the top one."""

    count: Formula = 1
    sides: Formula = 6
    keep_highest: Formula = 0
    keep_lowest: Formula = 0
    reroll: Test = False
    explode: Test = False


class Reading(Named, frozen=True, kw_only=True):
    """A name for something that is worked out. One with a label is shown with the roll."""

    formula: Formula


class Outcome(Named, frozen=True):
    """The first whose test holds is the roll's outcome. As a flag, each whose test holds stands beside it."""

    when: Test = True
    tone: Literal["good", "mixed", "bad"] = "mixed"
    text: Prose = ""
    quote: str = ""
    effects: Effects = ()


class Option(Named, frozen=True):
    """Something that the roller may do, up to `times`, for `cost` points or boxes of the field in `pay`."""

    timing: Literal["before", "after"] = "before"
    hint: Prose = ""
    when: Test = True
    pay: str = ""
    cost: Formula = 1
    invokes: bool = False  # an aspect, at the price that the built-in game asks
    times: Annotated[int, Meta(ge=1, le=limits.TIMES)] = 1
    reroll: Test = False
    dice: Keys = ()
    choose: Annotated[int, Meta(ge=0, le=limits.DICE)] = 0
    keep: Literal["new", "higher", "lower"] = "new"
    effects: Effects = ()


class Roll(Named, frozen=True):
    """Something that a character does, with dice or without. It may have a condition and a cost."""

    hint: Prose = ""
    sheets: Keys = ()
    target: Literal["none", "optional", "required"] = "none"
    takes_turn: bool = False
    listed: bool = True
    when: Test = True
    why_not: Prose = ""
    pay: str = ""
    cost: Formula = 1
    inputs: Annotated[tuple[Input, ...], _FEW] = ()
    dice: Annotated[tuple[Group, ...], Meta(max_length=limits.GROUPS)] = ()
    total: Formula | None = None
    readings: Annotated[tuple[Reading, ...], _FEW] = ()
    outcomes: Annotated[tuple[Outcome, ...], _FEW] = ()
    flags: Annotated[tuple[Outcome, ...], _FEW] = ()
    options: Annotated[tuple[Option, ...], _FEW] = ()
    effects: Effects = ()

    @property
    def all_effects(self) -> Effects:
        parts: tuple[Roll | Outcome | Option, ...] = (self, *self.outcomes, *self.flags, *self.options)
        return tuple(effect for part in parts for effect in part.effects)
