"""What state a character is in: one value at a time, or a track of wounds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from rules.inputs import Input, Number, Text
from rules.refusals import Invalid, NotFound, Refused, Words
from rules.sheets.fields import Field

SHEET_TYPE = "sheet_type"  # the key of the field that holds it


@dataclass(frozen=True, kw_only=True)
class State(Field):
    """A choice, a flag or a number. A card shows it only when it is not the usual one."""

    kind = "state"

    input: Input

    @classmethod
    def of(cls, value: Input, **more: Any) -> Self:
        return cls(value.key, value.label, input=value, **more)

    def load(self, stored: Any) -> Any:
        return self.input.default if stored is None else stored

    def is_spent(self, value: Any) -> bool:
        return value is True

    def copied(self, stored: Any) -> Any:
        return stored

    def patch(self, value: Any, change: object) -> Any:
        return self.input.clean(change)

    def input_at(self, path: Sequence[str]) -> Input:
        if path:
            raise NotFound
        return self.input

    def differences(self, before: Any, after: Any) -> list[tuple[Words, str, str]]:
        return [("", self.input.show(before), self.input.show(after))]

    def limits(self) -> dict[str, Any]:
        return {"input": self.input.describe()}


@dataclass(frozen=True, kw_only=True)
class TypeOfSheet(State):
    types: Collection[str]
    shared: Collection[str] = ()  # those that are no one person: a ship, a crew

    def load(self, stored: str | None) -> Any:
        return stored if stored in self.types else self.input.default

    def words(self, value: str) -> list[str]:
        return [self.input.show(value)]


@dataclass(frozen=True, kw_only=True)
class Adjustable(State):
    """A number that the rules work out, and that can be set. Only the difference is stored."""

    usual: int

    def load(self, stored: int | None) -> int:
        return self.usual + (stored or 0)

    def store(self, value: int) -> int:
        return value - self.usual

    def patch(self, value: int, change: object) -> Any:
        # The rules can take it past what could be typed.
        return value if type(change) is int and change == value else super().patch(value, change)

    def could_hold(self, value: int) -> bool:
        """A number that was typed over goes on moving with the rules' own, even past the input's ends."""
        assert isinstance(self.input, Number), "only numbers are worked out"
        return abs(self.store(value)) <= self.input.high - self.input.low


@dataclass(frozen=True, kw_only=True)
class Wounds(Field):
    """A letter for each wound, the worst first. When there are more than levels, the lightest drop off."""

    kind = "wounds"

    levels: Sequence[Words]
    marks: Mapping[str, Words]  # by letter, the worst first
    on_card: bool = True
    in_play: bool = True

    def load(self, stored: str | None) -> str:
        return stored or ""

    def is_spent(self, value: str) -> bool:
        return len(value) >= len(self.levels)

    def arranged(self, wounds: str) -> str:
        return "".join(sorted(wounds, key=list(self.marks).index))[: len(self.levels)]

    def letters(self, typed: object) -> str:
        """However many they are."""
        wounds: str = self.input_at(()).clean(typed).upper()
        if not set(wounds) <= self.marks.keys():
            raise self._no_such_wound()
        return wounds

    def patch(self, value: str, change: object) -> str:
        wounds = self.letters(change)
        if len(wounds) > len(self.levels):
            raise Invalid(_("This is too many. The most it can hold: %d.") % len(self.levels))
        return self.arranged(wounds)

    def with_one(self, value: str, wound: str) -> str:
        if wound not in self.marks:
            raise self._no_such_wound().at("wound")
        if (wounds := self.arranged(value + wound)) == value:
            raise Refused(_("The track is full, and holds no lighter wound to replace."), code="track_full")
        return wounds

    def without_one(self, value: str, wound: str) -> str:
        if wound not in self.marks:
            raise self._no_such_wound().at("wound")
        if wound not in value:
            raise Refused(_("No wound of that kind is left to heal."), code="nothing_to_heal")
        return value.replace(wound, "", 1)

    def _no_such_wound(self) -> Invalid:
        return Invalid(_("Each wound is one of these letters: %s.") % ", ".join(self.marks))

    def input_at(self, path: Sequence[str]) -> Input:
        if path:
            raise NotFound
        return Text(self.key, self.label)

    def limits(self) -> dict[str, Any]:
        return {
            "levels": [str(level) for level in self.levels],
            "marks": {letter: str(label) for letter, label in self.marks.items()},
        }
