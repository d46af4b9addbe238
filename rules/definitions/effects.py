"""What a definition says happens: after an outcome, for an option, or as harm lands."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.definitions import limits
from rules.definitions.parts import Formula, Key, Named, Part, Test


class Conditional(Part, frozen=True, kw_only=True, tag_field="do"):
    when: Test = True


class OnCharacter(Conditional, frozen=True, kw_only=True):
    on: Literal["self", "target"] = "self"


class Adjust(OnCharacter, frozen=True, tag="adjust"):
    """Add to a pool, number or trait, or mark boxes or wounds. Below 0, it takes away or clears."""

    field: str
    by: Formula
    mark: str = ""


class Set(OnCharacter, frozen=True, tag="set"):
    """Give a field a new value."""

    field: str
    to: Formula | bool


class Hurt(OnCharacter, frozen=True, tag="harm"):
    """Send an amount down a chain of harm."""

    harm: Key
    amount: Formula


class FollowUp(OnCharacter, frozen=True, tag="roll"):
    """Ask for another roll, with some of its inputs filled in."""

    roll: Key
    inputs: Annotated[dict[Key, Formula | bool], Meta(max_length=limits.PARTS)] = {}
    optional: bool = False


class TakeOut(OnCharacter, frozen=True, tag="take_out"):
    """Put the character out of the fight."""


class TickCounter(Conditional, frozen=True, tag="counter"):
    """Turn a clock on the table: the one that an input picks, or else the one with this name."""

    counter: Annotated[str, Meta(min_length=1, max_length=limits.LABEL_LENGTH)]
    by: Formula = 1


Effect = Adjust | Set | Hurt | FollowUp | TakeOut | TickCounter
Effects = Annotated[tuple[Effect, ...], Meta(max_length=limits.PARTS)]


class Step(Part, frozen=True):
    """A field that takes as much of the harm as it can. If it took any, its effects follow."""

    field: str
    mark: str = ""
    effects: Effects = ()


class Harm(Named, frozen=True):
    """An amount, less `armour`, goes through each step in turn. If some is left, `effects` follow."""

    armour: Formula = 0
    steps: Annotated[tuple[Step, ...], Meta(max_length=limits.PARTS)] = ()
    effects: Effects = ()
