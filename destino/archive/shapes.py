"""The types that an archive's values are held to, for msgspec to check."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, TypedDict

import msgspec
from django.db import models
from django.utils.translation import gettext as _
from msgspec import Meta

from campaigns.models import Member
from characters.models import Character
from rules.inputs import Choice, Flag, Input, Names, Number
from scenes.models import Exchange, Scene

MAX_NUMBER = 10**9  # well short of what a column holds, so that play can go on counting
MAX_DEPTH = 20

Slug = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]  # safe in a URL and in an element's id
Words = Annotated[str, Meta(max_length=50_000)]
Count = Annotated[int, Meta(ge=0)]


class BadRow(ValueError):
    """What is wrong with one row. Whoever reads the row says where it is."""


class Key(str):
    """Names a row that the archive must hold."""

    model: ClassVar[type[models.Model]]


class MemberKey(Key):
    model = Member


class CharacterKey(Key):
    model = Character


class SceneKey(Key):
    model = Scene


class ExchangeKey(Key):
    model = Exchange


def one_of(values: Iterable[str]) -> Any:
    return Literal[tuple(values)]


def between(low: int, high: int) -> Any:
    return Annotated[int, Meta(ge=low, le=high)]


def list_of(item: Any, most: int) -> Any:
    return Annotated[list[item], Meta(max_length=most)]


def pair_of(first: Any, second: Any) -> Any:
    return tuple[first, second]


def dict_of(key: Any, value: Any) -> Any:
    return dict[key, value]


def record(shapes: Mapping[str, Any], *, total: bool = True) -> Any:
    """An object with these values, which may hold others too."""
    make: Any = TypedDict
    return make("Record", dict(shapes), total=total)


def exactly(
    shapes: Mapping[str, Any], *, total: bool = True, optional: Mapping[str, Any] | None = None
) -> Any:
    """An object with these values and no others."""
    fields: list[Any] = [(*each, msgspec.NODEFAULT if total else None) for each in shapes.items()]
    fields += [(*each, None) for each in (optional or {}).items()]
    return msgspec.defstruct("Exactly", fields, forbid_unknown_fields=True)


def of_input(asked: Input, slack: int = 0) -> Any:
    """What may be stored for it. With `slack` for a number that the rules can push past what is typed."""
    match asked:
        case Number():
            number = between(asked.low - slack, asked.high + slack)
            return number | None if asked.default is None and not asked.required else number
        case Flag():
            return bool
        case Choice() if "" not in asked.choices:
            return one_of(asked.choices)
        case Names():
            return list_of(Words, asked.limit)
    # That includes an optional choice, which is from a GM's own lists and outlives them.
    return Words


def of_inputs(inputs: Iterable[Input], slack: int = 0) -> dict[str, Any]:
    return {each.key: of_input(each, slack) for each in inputs}


def check_storable(value: Any, depth: int = 0) -> None:
    """What holds for any value, whatever its shape."""
    if isinstance(value, str):
        if "\0" in value:
            raise BadRow(_("This holds a character that cannot be stored."))
    elif isinstance(value, int | float):
        if abs(value) > MAX_NUMBER:
            raise BadRow(_("It holds a number that is too large."))
    elif value:
        if depth > MAX_DEPTH:
            raise BadRow(_("That JSON is nested too deeply."))
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            check_storable(each, depth + 1)
