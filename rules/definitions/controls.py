"""A plain value of a definition, be it a field, a column or an input, as the `Input` that a form draws."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions.fields import Column, Field
from rules.definitions.parts import Named, words
from rules.definitions.rolls import Option
from rules.refusals import Invalid, Words
from rules.vocabulary import minus, signed

LINE, PARAGRAPHS = 200, 4000


@dataclass(frozen=True, kw_only=True)
class DieSize(inputs.Choice):
    """Stored as its number of sides."""

    choices: Mapping[Any, str]
    default: Any

    def clean(self, value: object) -> int:
        size = self.read(value) if isinstance(value, str) else value
        if type(size) is not int or size not in self.choices:
            raise Invalid(_("Choose one of the listed values."))
        return size

    def read(self, typed: str) -> object:
        return int(found[1]) if (found := re.fullmatch("[dD]?([0-9]{1,4})", typed)) else typed

    def show(self, value: Any) -> str:
        return die_name(value)


@dataclass(frozen=True, kw_only=True)
class OwnChoice(inputs.Choice):
    def show(self, value: str) -> str:
        """History tells of choices that the game has dropped since."""
        return str(self.choices.get(value, value or ""))


def die_name(sides: int) -> str:
    return f"d{sides}" if sides else "—"


def writer(field: kinds.Derived | kinds.Die) -> Callable[[int], str]:
    if isinstance(field, kinds.Die) or field.style == "die":
        return die_name
    return signed if field.style == "signed" else minus


def choices_of(choice: kinds.Choice, fields: Mapping[str, Field]) -> tuple[Named, ...]:
    ratings = fields.get(choice.among)
    return ratings.traits if isinstance(ratings, kinds.Ratings) else choice.choices


def as_input(entry: Column, fields: Mapping[str, Field]) -> inputs.Input:
    key, name = entry.key, entry.name
    more: dict[str, Any] = {"hint": words(entry.hint), "folded": entry.folded}
    match entry:
        case kinds.Text(multiline=multiline):
            return inputs.Text(
                key, name, limit=PARAGRAPHS if multiline else LINE, multiline=multiline, **more
            )
        case kinds.Number(low=low, high=high, per_box=per_box):
            return inputs.Number(
                key, name, low=low, high=high, default=start_of(entry), per_box=per_box, **more
            )
        case kinds.Tick():
            return inputs.Flag(key, name, default=entry.start, **more)
        case kinds.Choice():
            choices = {each.key: each.name for each in choices_of(entry, fields)}
            return OwnChoice(key, name, choices=choices, default=entry.start or next(iter(choices)), **more)
    sizes = {size: die_name(size) for size in entry.sizes}
    return DieSize(
        key, name, choices=sizes, default=entry.sizes[0] if entry.start is None else entry.start, **more
    )


def option_input(option: Option, label: Words, **more: Any) -> inputs.Input:
    """A tick, or a number if it can be taken several times."""
    if option.times == 1:
        return inputs.Flag(option.key, label, **more)
    return inputs.Number(option.key, label, low=0, high=option.times, default=0, **more)


def start_of(entry: kinds.Number | kinds.Ratings) -> int:
    return max(entry.low, min(entry.start, entry.high))
