"""A `Game` as plain dicts and lists, with the names that its file has, and back."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import FieldInfo

from rules.definitions.checks import bad_game
from rules.definitions.file.values import check
from rules.definitions.game import FORMAT, Game
from rules.definitions.parts import Part

_GAME = msgspec.inspect.type_info(Game)


def from_data(data: Mapping[str, Any]) -> Game:
    """Only the shape is checked here. `CheckedGame` says whether the game holds together."""
    if isinstance(data, Mapping):
        _check_format(data.get("format"))
    check(data, _GAME)
    return msgspec.convert(data, Game)


def as_data(part: Part) -> dict[str, Any]:
    """Without what is at its default."""
    config = part.__struct_config__
    data: dict[str, Any] = {config.tag_field: config.tag} if config.tag_field else {}
    for field in _fields(type(part)):
        if (value := getattr(part, field.name)) != _default(field):
            data[field.name] = _plain(value)
    return data


def _check_format(version: object) -> None:
    if version is None:
        raise bad_game(_("A game’s file starts with the line “format = %d”.") % FORMAT, "format")
    if type(version) is int and version > FORMAT:
        raise bad_game(_("This file is for a newer Destino. This one reads format %d.") % FORMAT, "format")


@cache
def _fields(kind: type[Part]) -> list[FieldInfo]:
    """In the order that reads best: what it is, what it must say, and then the rest."""
    fields = msgspec.structs.fields(kind)
    return sorted(fields, key=lambda each: (each.name not in ("key", "label"), not each.required))


def _default(field: FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def _plain(value: object) -> object:
    match value:
        case Part():
            return as_data(value)
        case tuple() | list():
            return [_plain(each) for each in value]
        case dict():
            return {name: _plain(each) for name, each in value.items()}
    return value
