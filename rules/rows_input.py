"""An option that is a short table: the GM starts from a ready-made one, and changes it cell by cell."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from zlib import crc32

from django.utils.translation import gettext as _

from rules.inputs import Input, as_mapping, clean_all, within
from rules.refusals import Invalid, Refused, Words
from rules.vocabulary import fold

Row = dict[str, Any]

KEY = "[a-z0-9_]{1,40}"


@dataclass(frozen=True)
class Preset:
    label: Words
    hint: Words
    rows: list[Row]


@dataclass(frozen=True, kw_only=True)
class Rows(Input):
    """The first column names a row. Its `key` is what sheets know it by, so that it can be renamed."""

    kind = "rows"

    columns: Sequence[Input]
    add_label: Words
    presets: Mapping[str, Preset]  # the key of one may be given in place of its rows
    limit: int
    default: list[Row] = field(default_factory=list)

    def clean(self, value: object) -> list[Row]:
        if isinstance(value, str) and value in self.presets:
            value = self.presets[value].rows
        if not isinstance(value, list):
            raise Invalid(_("This must be a list of rows, or one of these: %s.") % ", ".join(self.presets))
        if len(value) > self.limit:
            raise Invalid(_("This is too many. The most it can hold: %d.") % self.limit)
        given = [row.get("key") for row in value if isinstance(row, Mapping)]
        rows: list[Row] = []
        for place, row in enumerate(value):
            with within(str(place)):
                rows.append(self._clean_row(dict(as_mapping(row)), rows, given))
        return rows

    def _clean_row(self, cells: Row, earlier: Sequence[Row], keys_given: Sequence[object]) -> Row:
        key, taken = cells.pop("key", None), [row["key"] for row in earlier]
        row = clean_all(self.columns, cells)
        if fold(self.name(row)) in (fold(self.name(each)) for each in earlier):
            raise Invalid(_("Two rows are called “%s”.") % self.name(row), field=self.columns[0].key)
        if key is None:
            key = _new_key(row[self.columns[0].key], [*taken, *keys_given])
        elif not (isinstance(key, str) and re.fullmatch(KEY, key)) or key in taken:
            sentence = _("Each row needs a key of its own, of up to 40 small Latin letters, digits and _.")
            raise Invalid(sentence, field="key")
        return {"key": key, **row}

    def name(self, row: Row) -> str:
        return self.columns[0].show(row[self.columns[0].key])

    def row(self, rows: Sequence[Row], key: str) -> Row:
        for row in rows:
            if row["key"] == key:
                return row
        raise Refused(_("That row has been removed."), code="row_gone")

    def preset_of(self, rows: Sequence[Row]) -> Preset | None:
        """None for a list of the GM's own."""
        return next((each for key, each in self.presets.items() if self.clean(key) == rows), None)

    def show(self, value: Sequence[Row]) -> str:
        return ", ".join(map(self.name, value))

    def describe(self) -> dict[str, Any]:
        return {
            **super().describe(),
            "columns": [each.describe() for each in self.columns],
            "presets": {key: self.clean(key) for key in self.presets},
            "limit": self.limit,
        }


def _new_key(name: str, taken: Sequence[object]) -> str:
    """The same name gives the same key, so a row that is removed and added again finds its old values."""
    stem = name.lower().replace(" ", "_")
    if not re.fullmatch("[a-z0-9_]{1,30}", stem):
        stem = f"row_{crc32(name.encode()):08x}"
    keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)
