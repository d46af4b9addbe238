"""The numbers of a sheet by the names that typed dice call them: `1d20 + @strength`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.functional import cached_property

from rules.defined.fields import DefinedRatings
from rules.definitions.controls import DieSize
from rules.dice.limits import MAX_LABEL
from rules.dice.notation import Value
from rules.refusals import Words
from rules.sheets import Dots, Field, Figure, List, Pool, Ratings, Sheet, Sight, State, Track
from rules.vocabulary import fold, part_of


@dataclass(frozen=True)
class _Number:
    key: str
    label: Words
    value: int
    part: str = ""  # what follows a dot in its name
    is_die: bool = False

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        return self.part == "max", not self.value, self.part != "worth"

    def name(self, words: Words) -> str:
        return "_".join(re.findall(r"\w+", str(words).lower())) + (f".{self.part}" if self.part else "")

    def as_value(self, field: Field) -> Value:
        label = part_of(self.label, self.part)
        plain = "".join(char for char in label if char.isprintable() and char not in "[]#")
        return Value(" ".join(plain.split())[:MAX_LABEL].rstrip(), self.value, self.is_die, int(field.sight))


@dataclass(frozen=True)
class SheetNumbers:
    """Only those that someone with this sight may see. The sheet is not read until one is asked for."""

    sheet: Callable[[], Sheet]
    sight: Sight

    def __call__(self, typed: str) -> Value | None:
        """By its name, or else by its label in any language."""
        name = fold(typed)
        if name not in self._by_typed:
            found = self._by_name.get(name) or self._by_name.get(self._name_labelled(name))
            self._by_typed[name] = found and found[1].as_value(found[0])
        return self._by_typed[name]

    def offered(self, begun: str = "") -> dict[str, Value]:
        """By name, those with these letters in their name or label. Maxima and zeros come last."""
        letters = fold(begun)
        in_order = sorted(self._by_name.items(), key=lambda each: each[1][1].rank)
        return {
            number.name(number.key): number.as_value(field)
            for name, (field, number) in in_order
            if letters in name or letters in fold(number.name(number.label))
        }

    @cached_property
    def _by_typed(self) -> dict[str, Value | None]:
        return {}

    @cached_property
    def _by_name(self) -> dict[str, tuple[Field, _Number]]:
        """Of two with one name, the first has it."""
        found: dict[str, tuple[Field, _Number]] = {}
        for field, number in self._numbers():
            if re.search(r"\w", number.key):
                found.setdefault(fold(number.name(number.key)), (field, number))
        return found

    def _name_labelled(self, label: str) -> str:
        for language in dict.fromkeys([translation.get_language(), *dict(settings.LANGUAGES)]):
            with translation.override(language):
                for _field, number in self._numbers():
                    if fold(number.name(number.label)) == label:
                        return fold(number.name(number.key))
        return ""

    def _numbers(self) -> Iterator[tuple[Field, _Number]]:
        sheet = self.sheet()
        for section in sheet.sections:
            for field in (each for each in section.fields if each.sight <= self.sight):
                for number in _numbers_of(field, sheet[field.key]):
                    # The key of an extra field is random, and nobody has seen it.
                    yield field, replace(number, key=str(field.label)) if section.key == "custom" else number


def _numbers_of(field: Field, value: Any) -> Iterator[_Number]:
    key, label = field.key, field.label
    match field:
        case Ratings():
            yield from _traits_of(field, value)
        case List(worth=worth, columns=[first, *others]) if worth:
            for row in value:
                is_die = any(isinstance(each, DieSize) and row[each.key] == worth(row) for each in others)
                yield _Number(row[first.key], first.show(row[first.key]), worth(row), is_die=is_die)
        case Pool():
            yield _Number(key, label, value)
            if field.maximum is not None:
                yield _Number(key, label, field.maximum, "max")
        case Track():
            yield _Number(key, label, sum(value))
            yield _Number(key, label, field.boxes, "max")
        case State(input=DieSize()):
            yield _Number(key, label, value, is_die=True)
        case State() | Figure() if type(value) is int:
            yield _Number(key, label, value)


def _traits_of(field: Ratings, value: dict[str, int]) -> Iterator[_Number]:
    """The best first, and then those that the game offers and the sheet has at 0."""
    ranks = value | {trait: 0 for trait in field.offered if trait not in value}
    for trait in field.best_first(ranks):
        label, rank = field.vocabulary.label(trait), ranks[trait]
        yield _Number(trait, label, field.effective.get(trait, rank) if isinstance(field, Dots) else rank)
        if isinstance(field, DefinedRatings) and field.worth:
            yield _Number(trait, label, field.worth_of(trait, rank), "worth")
