"""What goes up and down in play: pools of points and tracks of boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Flag, Input, Number, as_mapping, clean_changes
from rules.refusals import Invalid, NotFound, Refused, Words
from rules.sheets.fields import Field, Sight

MAX_POINTS = 1_000_000
MAX_STEP = 1000


@dataclass(frozen=True, kw_only=True)
class Pool(Field):
    kind = "pool"

    start: int = 0
    floor: int = 0
    empty_label: Words = ""  # what a character is at 0 or less
    maximum: int | None = None
    keeps_harm: bool = False  # what it lacks is harm done, rather than points spent
    is_coin: bool = False  # so central to the game that a card shows it by the name, with no label
    on_card: bool = True
    in_play: bool = True

    @property
    def ceiling(self) -> int:
        return MAX_POINTS if self.maximum is None else self.maximum

    def load(self, stored: int | None) -> int:
        return self.start if stored is None else stored

    def is_spent(self, value: int) -> bool:
        return value <= 0

    def copied(self, stored: int | None) -> int | None:
        return None if self.keeps_harm else self.store(self.capped(self.load(stored)))

    def merged(self, value: int, parts: int) -> int:
        return self.capped(parts)

    def capped(self, value: int) -> int:
        return min(value, self.ceiling)

    def patch(self, value: int, change: object) -> Any:
        # An older sheet's pool may hold more than could be typed.
        return value if type(change) is int and change == value else self.input_at(()).clean(change)

    def input_at(self, path: Sequence[str]) -> Input:
        if path:
            raise NotFound
        return Number(self.key, self.label, low=self.floor, high=self.ceiling, required=True)

    def adjusted(self, value: int, by: int) -> int:
        if abs(by) > MAX_STEP:
            raise Invalid(_("A pool moves by %d at most, either way.") % MAX_STEP, field="by")
        return self.moved(value, by)

    def moved(self, value: int, by: int) -> int:
        """By any amount: the rules may ask for more than a person could."""
        words = {"pool": self.label, "current": value, "most": self.ceiling}
        if value + by < self.floor:
            raise Refused(_("%(pool)s: not enough, with %(current)d left.") % words, code="pool_too_low")
        if by > 0 and value + by > self.ceiling:
            raise Refused(_("%(pool)s: the most it holds is %(most)d.") % words, code="pool_too_high")
        return value + by

    def room_for(self, value: int, by: int) -> int:
        """As much of this step as it can take."""
        return max(self.floor, self.capped(value + by)) - value

    def limits(self) -> dict[str, Any]:
        return {"maximum": self.maximum}


@dataclass(frozen=True, kw_only=True)
class Track(Field):
    """A row of boxes. Its value says for each whether it is marked; a change numbers them from 1."""

    kind = "track"

    boxes: int
    numbered: bool = False  # each box is worth its number
    is_clock: bool = False  # it is drawn as a dial
    hits: str = ""  # an overlay's track takes those that are "aimed" at it, or "any"
    open_length: bool = False  # it follows from no secret, so a face shows it
    sized_by: str = ""  # the key of a number that sets its length
    short_label: Words = ""  # for a card, where room is scarce
    on_card: bool = True
    in_play: bool = True

    def load(self, stored: list[bool] | None) -> list[bool]:
        marks = list(stored or ())
        # A track that has shrunk keeps its marked boxes until they are cleared.
        while len(marks) > self.boxes and not marks[-1]:
            marks.pop()
        return marks + [False] * (self.boxes - len(marks))

    def patch(self, value: list[bool], change: object) -> list[bool]:
        marks = self.parts(value)
        if isinstance(change, list):
            change = self.parts(change[: len(marks) + 1])  # enough to be refused
        no_such_box = Invalid(_("The boxes of this track are numbered from 1 to %d.") % self.boxes)
        if not as_mapping(change).keys() <= marks.keys():
            raise no_such_box
        new = list((marks | clean_changes([Flag(box, self.label) for box in marks], change)).values())
        if any(new[at] and not value[at] for at in range(self.boxes, len(value))):
            raise no_such_box
        return new

    def free(self, value: list[bool]) -> list[int]:
        return [box for box, marked in enumerate(value[: self.boxes], start=1) if not marked]

    def is_spent(self, value: list[bool]) -> bool:
        return self.boxes > 0 and not self.free(value)

    def merged(self, value: list[bool], parts: dict[str, bool | None]) -> list[bool]:
        # Undo can bring back a mark on a box that a shorter track has lost since.
        marks = self.parts(value) | parts
        return self.load([bool(marks.get(str(box))) for box in range(1, max(map(int, marks)) + 1)])

    def parts(self, value: list[bool]) -> dict[str, bool]:
        return {str(box): marked for box, marked in enumerate(value, start=1)}

    def input_at(self, path: Sequence[str]) -> Input:
        if len(path) != 1:
            raise NotFound
        return Flag(path[0], self.label)

    def limits(self) -> dict[str, Any]:
        return {"numbered": self.numbered, "clock": self.is_clock}

    def seen(self, value: list[bool], sight: Sight) -> list[bool]:
        # A track's length can follow from a rating, so a face shows only the marks.
        return value if self.shows_length(sight) else [marked for marked in value if marked]

    def shows_length(self, sight: Sight) -> bool:
        return self.open_length or sight >= Sight.SHEET
