"""Types that stored JSON is held to, for msgspec to check. Plain ones such as `list[str]` serve too."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypedDict

import msgspec
from django.db import models
from msgspec import Meta

Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
Slug = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]  # safe in a URL and in an element's id
Words = Annotated[str, Meta(max_length=50_000)]
Count = Annotated[int, Meta(ge=0)]
Object = dict[str, Any]


class Key(str):
    """Names a row that the archive must hold."""

    model: ClassVar[type[models.Model]]


@cache
def key_of(model: type[models.Model]) -> Any:
    return type(f"{model.__name__}Key", (Key,), {"model": model})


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


def at_least(shapes: Mapping[str, Any], *, total: bool = True) -> Any:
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
