"""A value from a file as plain text, for the preview and for whatever is kept as notes."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from rules.inputs import Choice, Input, Name
from rules.sheets import Field, List, Ratings, Slots, State


def storable(text: str) -> str:
    """Postgres stores neither NUL nor half of a surrogate pair."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def in_words(value: Any, origin: Field | None = None) -> str:
    """Empty where the value says nothing. It takes any JSON, whether or not that suits the field."""
    match origin, value:
        case Ratings(), dict():
            lines = [f"{origin.vocabulary.label(key)} {_plain(rank)}" for key, rank in value.items()]
            words = ", ".join(lines)
        case List(), list():
            words = "\n".join(filter(None, (_row(row, origin.columns) for row in value)))
        case Slots(), dict():
            words = "\n".join(filter(None, (_slot(origin, key, row) for key, row in value.items())))
        case State(), _:
            words = _cell(value, origin.input)
        case _:
            words = _plain(value)
    return storable(words).strip()


def _slot(origin: Slots, key: str, row: object) -> str:
    # Slots that come and go are shaped like the last.
    slot = next((each for each in origin.slots if each.key == key), None)
    words = _row(row, (slot or origin.slots[-1]).columns)
    return words and f"{slot.label if slot else key}: {words}"


def _row(row: object, columns: Sequence[Input]) -> str:
    if not isinstance(row, Mapping):
        return _plain(row)
    known = {column.key: column for column in columns}
    told = {key: cell for key, cell in row.items() if key != "id" and cell not in (None, "")}
    unusual = {key for key, cell in told.items() if key not in known or cell != known[key].default}
    cells: list[str] = []
    for key, cell in told.items():
        column = known.get(key)
        if column is columns[0] and isinstance(cell, str):
            cells.insert(0, _cell(cell, column))
        elif key in unusual or (unusual and cell and column and not column.folded):
            cells.append(f"{column.label if column else key}: {_cell(cell, column)}")
    return " · ".join(cells)


def _cell(value: object, column: Input | None) -> str:
    if isinstance(column, Choice | Name) and isinstance(value, str) and value:
        return column.show(value) or value
    return _plain(value)


def _plain(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _("Yes") if value else _("No")
        case list() if all(isinstance(each, bool) for each in value):
            return "".join("☒" if marked else "☐" for marked in value) if any(value) else ""
        case list():
            return "\n".join(filter(None, map(_plain, value)))
        case dict():
            return " · ".join(f"{key}: {_plain(each)}" for key, each in value.items())
        case _:
            return str(value)
