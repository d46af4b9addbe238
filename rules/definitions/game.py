"""A whole definition, as its file has it."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.definitions import limits
from rules.definitions.effects import Harm
from rules.definitions.fields import Keys, Section, SheetType
from rules.definitions.parts import Formula, Key, Label, Named, Part, Prose, Test, Whole
from rules.definitions.rolls import Roll

FORMAT: Literal[1] = 1
BLANK = "custom"


class Table(Named, frozen=True):
    """For `lookup`: a word finds its own row, and a number the highest row that it reaches."""

    rows: Annotated[tuple[tuple[Whole | Key, Whole], ...], Meta(max_length=limits.CHOICES)] = ()


class OnCreation(Part, frozen=True, tag_field="kind"):
    field: Key
    sheets: Keys = ()


class Budget(OnCreation, frozen=True, kw_only=True, tag="budget"):
    """So many points to spend. What is spent is the field's sum, unless a formula says otherwise."""

    points: Formula
    spent: Formula | None = None


class Array(OnCreation, frozen=True, kw_only=True, tag="array"):
    """Numbers to share out among the traits of a field."""

    values: Annotated[tuple[Whole, ...], Meta(min_length=1, max_length=limits.CHOICES)]


class Range(OnCreation, frozen=True, kw_only=True, tag="range"):
    """The least and the most for a number, for each trait, or for one column of each row."""

    low: Formula
    high: Formula
    column: str = ""


class Required(OnCreation, frozen=True, tag="required"):
    """The field is filled in, or else `when` holds."""

    when: Test | None = None
    message: Prose = ""


Limit = Budget | Array | Range | Required


class Reset(Part, frozen=True):
    """As time passes, a field goes back to how it started, or `to` a value, or moves `by` an amount."""

    at: Literal["round", "conflict", "scene", "session_start", "session_end"]
    field: Key
    to: Formula | bool | None = None
    by: Formula | None = None
    when: Test = True


class Turns(Part, frozen=True):
    """By `initiative`, the highest first; in any order; or with each fighter picking who is next."""

    order: Literal["initiative", "any", "picked"] = "initiative"
    initiative: Formula = 0


class Names(Part, frozen=True):
    """What the game calls these, if not the usual."""

    gm: Label = ""
    session: Label = ""


class Help(Part, frozen=True):
    """A topic of the campaign's rules page."""

    title: Label
    text: Prose


class BuiltIn(Part, frozen=True, kw_only=True):
    """A part of the `base` game, under another name or hidden, on the types in `sheets` or on all."""

    part: Literal["section", "field", "trait", "move"] = "field"
    key: Key
    label: Label = ""
    hidden: bool = False
    sheets: Keys = ()


class Game(Part, frozen=True):
    """A Destino game file."""

    format: Literal[1]
    name: Label
    base: Key = BLANK
    summary: Prose = ""
    notice: Prose = ""
    words: Names = Names()
    turns: Turns = Turns()
    sheets: Annotated[tuple[SheetType, ...], Meta(max_length=limits.SHEET_TYPES)] = ()
    sections: Annotated[tuple[Section, ...], Meta(max_length=limits.SECTIONS)] = ()
    built_in: Annotated[tuple[BuiltIn, ...], Meta(max_length=limits.FIELDS)] = ()
    tables: Annotated[tuple[Table, ...], Meta(max_length=limits.PARTS)] = ()
    creation: Annotated[tuple[Limit, ...], Meta(max_length=limits.SECTIONS)] = ()
    rolls: Annotated[tuple[Roll, ...], Meta(max_length=limits.ROLLS)] = ()
    harm: Annotated[tuple[Harm, ...], Meta(max_length=limits.PARTS)] = ()
    resets: Annotated[tuple[Reset, ...], Meta(max_length=limits.SECTIONS)] = ()
    help: Annotated[tuple[Help, ...], Meta(max_length=limits.SECTIONS)] = ()
