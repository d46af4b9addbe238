"""What an archive's values are held to, beyond the shapes that every app has."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.models import Member
from characters.models import Character
from core.json_size import MAX_VALUES, holds_too_many_values
from core.shapes import Words, between, dict_of, exactly, key_of, list_of, one_of
from destino.archive.format import MAX_ROW
from rules.inputs import Choice, Flag, Input, Names, Number
from rules.rows_input import KEY, Rows
from rules.tick_tables import TickTable

MAX_NUMBER = 10**9  # well short of what a column holds, so that play can go on counting
MAX_DEPTH = 20
SHALLOW = 9  # each level doubles the size of its decoder
MOST = 1000  # rows or boxes: undo can take a field past the limit for typing

BOX_NUMBER = Annotated[str, msgspec.Meta(pattern=r"^[1-9][0-9]{0,2}\Z")]
MemberKey: Any = key_of(Member)
CharacterKey: Any = key_of(Character)


class BadRow(ValueError):
    """What is wrong with one row. Whoever reads the row says where it is."""


def of_input(asked: Input, slack: int = 0) -> Any:
    """What may be stored for it. With `slack` for a number that the rules can push past what is typed."""
    match asked:
        case Number():
            number = between(asked.low - slack, asked.high + slack)
            return number | None if asked.default is None and not asked.required else number
        case Flag():
            return bool
        case Choice() if "" not in asked.choices:
            return one_of({**asked.choices, **asked.former})
        case TickTable():
            return dict_of(Words, dict_of(one_of(asked.groups), list_of(Words, MOST)))
        case Names():
            return list_of(Words, asked.limit)
        case Rows():
            key = Annotated[str, msgspec.Meta(pattern=rf"^{KEY}\Z")]
            return list_of(exactly({"key": key, **of_inputs(asked.columns)}), asked.limit)
    # That includes an optional choice, which is from a GM's own lists and outlives them.
    return Words


def of_inputs(inputs: Iterable[Input], slack: int = 0) -> dict[str, Any]:
    return {each.key: of_input(each, slack) for each in inputs}


def decoded(line: bytes) -> Any:
    """A line of JSON that is storable. Nearly all are shallow, and msgspec checks those as it parses them."""
    if len(line) > MAX_VALUES and holds_too_many_values(line.decode(errors="replace")):
        raise BadRow(_("It holds more than %d values.") % MAX_VALUES)
    if b"\\u0000" not in line:
        try:
            return _shallow().decode(line)
        except (ValueError, msgspec.MsgspecError, RecursionError):
            pass  # what follows says why, or finds that it was only deep
    value = msgspec.json.decode(line)
    check_storable(value)
    return value


@cache
def _shallow() -> msgspec.json.Decoder[Any]:
    small = msgspec.Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)
    plain: Any = Annotated[int, small] | Annotated[float, small] | str | bool | None
    shape = plain
    for _level in range(SHALLOW):
        shape = plain | list_of(shape, MAX_ROW) | dict_of(str, shape)
    return msgspec.json.Decoder(shape)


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
