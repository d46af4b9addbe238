"""What every field of a sheet has in common, and the two simplest kinds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from rules.inputs import Input, Text
from rules.refusals import Forbidden, Invalid, NotFound, Words
from rules.vocabulary import Vocabulary


class Sight(IntEnum):
    """How much of a character someone sees. Each level includes those below it."""

    NONE = 0
    FACE = 1
    SHEET = 2
    OWNER = 3
    GM = 4


@dataclass(frozen=True)
class AspectLine:
    """An aspect that a field holds, and the part of the field that holds it."""

    part: str
    text: str = ""
    term: str = ""
    free_uses: Sequence[str] = ()

    def ref(self, character: str, field: str) -> str:
        """What the rules call it, given those two keys."""
        return f"{character}.{field}.{self.part}"


@dataclass(frozen=True)
class Trait:
    key: str
    label: str
    worth: str  # its number, as the game writes it
    rank: int = 0  # the same, to compare it with those of another field


@dataclass(frozen=True)
class Rating:
    """A number that a roll can use, wherever on the sheet it is written."""

    key: str
    label: Words
    value: int


@dataclass(frozen=True)
class Field:
    kind: ClassVar[str]

    key: str
    label: Words
    _: KW_ONLY
    hint: Words = ""
    sight: Sight = Sight.SHEET
    set_by: Sight = Sight.OWNER  # by hand; the rules may write it for anyone
    on_card: bool = False
    # Whether a change is play, told in the table's log, or only an edit of the sheet.
    in_play: bool = False
    is_aspect: bool = False
    is_trouble: bool = False  # an aspect that is there to make life harder
    tally: Words = ""  # a running total of what has been spent on it; the finding KEY_over marks it
    move: str = ""  # what a click on one of its traits rolls
    move_input: str = "trait"  # which of that move's inputs the click fills in
    rolled_as: str = ""  # the built-in field whose traits the game's moves offer its own beside
    is_lent: bool = False  # a shared sheet can lend its ratings to someone's roll
    other_traits: Vocabulary | None = None  # those of other fields, whose names its own cannot take
    out_as: str = ""  # the term for one who cannot fight while it `is_spent`
    why: Words = ""  # how its value, or its size, follows from the rest of the sheet
    captioned: bool = False  # no page knows it by sight, so its label, hint and value are always shown

    def load(self, stored: Any) -> Any:
        """The field's value, given what is stored for it: None on a new sheet."""
        raise NotImplementedError

    def store(self, value: Any) -> Any:
        """The reverse of `load`."""
        return value

    def stored_over(self, stored: Any, value: Any) -> Any:
        """What to store in place of `stored`, which may hold parts that the game no longer shows."""
        return self.store(value)

    def is_spent(self, value: Any) -> bool:
        """Whether it can take no more harm."""
        return False

    def copied(self, stored: Any) -> Any:
        """What a copy of the character stores for it: the same, or None for harm that play has done."""
        return None if self.in_play else stored

    def traits(self, value: Any) -> list[Trait]:
        """What it holds that can be rolled, the best first."""
        return []

    def ratings(self, value: Any) -> list[Rating]:
        """What it holds that counts in a roll as a plain number."""
        return []

    def offering(self, added: Mapping[str, Words]) -> "Field":
        """Where it names the game's traits, the same field with an overlay's ratings among them."""
        return self

    def patch(self, value: Any, change: object) -> Any:
        """The value after a change, which names only the parts that it replaces."""
        raise NotImplementedError

    def parts(self, value: Any) -> Any:
        """The value in the shape of a change to it, so that the two can be compared."""
        return value

    def merged(self, value: Any, parts: Any) -> Any:
        """The value with some parts set, free of the limits on typing: for the rules, and for undo."""
        return parts

    def told(self, parts: Any) -> Any:
        """Parts, less the rules' own bookkeeping."""
        return parts

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        """A change in words: what, what it was, and what it is."""
        return [("", str(before), str(after))]

    def aspects(self, value: Any) -> Iterable[AspectLine]:
        return ()

    def words(self, value: Any) -> Iterable[str]:
        """What someone could search for."""
        return [trait.label for trait in self.traits(value)]

    def input_at(self, path: Sequence[str]) -> Input:
        """The input for one part of the value."""
        raise NotFound

    def seen(self, value: Any, sight: Sight) -> Any:
        """As much of the value as someone who may see this field is told."""
        return value

    def describe(self, sight: Sight) -> dict[str, Any]:
        named = {"key": self.key, "kind": self.kind, "label": str(self.label), "hint": str(self.hint)}
        if sight < Sight.SHEET:
            return named
        return named | self.limits() | {"why": str(self.why), "gm_sets": self.set_by == Sight.GM}

    def check_set_by(self, sight: Sight) -> None:
        if self.set_by > sight:
            raise Forbidden(_("Only a GM can do that."), code="gm_only", field=self.key)

    def limits(self) -> dict[str, Any]:
        """What a client must know to change the field."""
        return {}


@dataclass(frozen=True, kw_only=True)
class TextField(Field):
    kind = "text"

    limit: int = 200
    multiline: bool = False

    def load(self, stored: str | None) -> str:
        return stored or ""

    def aspects(self, value: str) -> Iterable[AspectLine]:
        return [AspectLine("", value)] if self.is_aspect and value else ()

    def words(self, value: str) -> Iterable[str]:
        return [value]

    def patch(self, value: str, change: object) -> Any:
        return self.input_at(()).clean(change)

    def input_at(self, path: Sequence[str]) -> Input:
        if path:
            raise NotFound
        return Text(self.key, self.label, hint=self.hint, limit=self.limit, multiline=self.multiline)

    def limits(self) -> dict[str, Any]:
        return {"limit": self.limit, "multiline": self.multiline}


@dataclass(frozen=True, kw_only=True)
class Derived(Field):
    """Worked out by the system from the rest of the sheet, and never stored."""

    kind = "derived"

    value: Mapping[str, Words]  # by term

    def load(self, stored: object) -> list[str]:
        return [str(each) for each in self.value.values()]

    def aspects(self, value: list[str]) -> Iterable[AspectLine]:
        return [AspectLine(term, term=term) for term in self.value if self.is_aspect]

    def patch(self, value: Any, change: object) -> Any:
        if change != value:
            raise Invalid(_("This follows from the rest of the sheet and cannot be set."))
        return value
