"""What a definition says of sheets. The five plainest kinds are also columns of lists and inputs of rolls."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.definitions import limits
from rules.definitions.parts import Formula, Key, Label, Named, Prose, Whole

Choices = Annotated[tuple[Named, ...], Meta(max_length=limits.CHOICES)]
Keys = Annotated[tuple[Key, ...], Meta(max_length=limits.PARTS)]


class Entry(Named, frozen=True, tag_field="kind"):
    hint: Prose = ""
    seen_by: Literal["everyone", "sheet", "owner", "gm"] = "sheet"
    set_by: Literal["player", "gm"] = "player"
    on_card: bool = False
    folded: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Text(Entry, frozen=True, tag="text"):
    """Words, on one line or on many. In a game that has aspects, they can be one."""

    multiline: bool = False
    aspect: bool = False


class Number(Entry, frozen=True, tag="number"):
    """A whole number that is typed. With `per_box`, it is also drawn as boxes of so many ticks each."""

    low: Whole = -100
    high: Whole = 1000
    start: Whole = 0
    per_box: Annotated[int, Meta(ge=0, le=limits.PARTS)] = 0
    rolled: bool = True


class Tick(Entry, frozen=True, tag="tick"):
    """Yes or no, which a formula reads as 1 or 0. As a column, one that `closes` puts its row out of play."""

    start: bool = False
    out: bool = False
    closes: bool = False


class Choice(Entry, frozen=True, tag="choice"):
    """One of its own `choices`, or one of the traits of the ratings that `among` names."""

    choices: Choices = ()
    among: str = ""
    start: str = ""


class Die(Entry, frozen=True, tag="die"):
    """The size of a die, where 0 is none."""

    sizes: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=limits.SIDES)], ...], Meta(min_length=1, max_length=limits.PARTS)
    ] = (4, 6, 8, 10, 12)
    start: int | None = None


Column = Text | Number | Tick | Choice | Die
Columns = Annotated[tuple[Column, ...], Meta(max_length=limits.COLUMNS)]


class Derived(Entry, frozen=True, kw_only=True, tag="derived"):
    """Worked out from the rest of the sheet. An `alert` shows only its label, and only while it is not 0."""

    formula: Formula
    style: Literal["number", "signed", "die", "alert"] = "number"
    out: bool = False


class Pool(Entry, frozen=True, tag="pool"):
    """Points that go up and down. With a `maximum` and no `start`, it starts full."""

    maximum: Formula | None = None
    start: Whole | None = None
    low: Whole = 0
    out: bool = False


class Track(Entry, frozen=True, tag="track"):
    """A row of boxes to mark. A built-in game's attacks can be `aimed` at it, or it can take `any` hit."""

    boxes: Formula = 4
    out: bool = False
    hits: Literal["aimed", "any", "never"] = "aimed"


class Clock(Track, frozen=True, tag="clock"):
    """A track that is drawn as a dial."""


class Ratings(Entry, frozen=True, tag="ratings"):
    """Named traits with a number each. A built-in game rolls them as it does those of `rolled_as`."""

    traits: Choices = ()
    low: Whole = 0
    high: Whole = 10
    start: Whole = 0
    style: Literal["numbers", "signed", "dots", "ranks"] = "numbers"
    worth: Formula | None = None
    rolled: bool = True
    rolled_as: str = ""


class List(Entry, frozen=True, kw_only=True, tag="list"):
    """Rows that a player adds. The first column is a text that names the row."""

    columns: Columns
    worth: Formula | None = None
    samples: Annotated[tuple[dict[Key, Whole | bool | Prose], ...], Meta(max_length=limits.CHOICES)] = ()
    aspect: bool = False


class Slots(Entry, frozen=True, kw_only=True, tag="slots"):
    """Named lines that are free until something is written on them."""

    slots: Choices
    aspect: bool = False


class Wounds(Entry, frozen=True, kw_only=True, tag="wounds"):
    """Levels that fill with marks. The key of a mark is one letter, and the worst comes first."""

    levels: Annotated[tuple[Label, ...], Meta(min_length=1, max_length=limits.PARTS)]
    marks: Choices
    out: bool = False


Field = Column | Derived | Pool | Track | Clock | Ratings | List | Slots | Wounds


class SheetType(Named, frozen=True):
    """A kind of character, such as a hero or a monster. A `shared` one is a ship, base, crew or faction."""

    used_for: Literal["pc", "npc", "both"] = "both"
    shared: bool = False


class Section(Named, frozen=True):
    """A panel on the sheet types in `sheets`, or on all of them. It can go `into` a built-in one."""

    sheets: Keys = ()
    into: str = ""
    column: Literal["main", "side"] = "main"
    fields: Annotated[tuple[Field, ...], Meta(max_length=limits.FIELDS)] = ()
