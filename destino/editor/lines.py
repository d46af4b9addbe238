"""Controls for short lists, which are typed one to a line."""

import difflib
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from destino.editor.controls import Control, number_or_text, whole, written
from destino.editor.languages import OWN, rewritten, written_in
from rules import inputs
from rules.definitions import fields as kinds
from rules.definitions import limits
from rules.definitions.parts import Named
from rules.formulas.syntax import as_name
from rules.refusals import Invalid

LABEL = inputs.Text("", "", limit=limits.LABEL_LENGTH)
CELLS = "|"
YES, NO = "+", "-"


def lines_of(typed: str) -> list[str]:
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    if len(lines) > limits.CHOICES:
        raise Invalid(_("This takes %d lines at most.") % limits.CHOICES)
    return lines


def origins(before: Sequence[str], after: Sequence[str]) -> list[int | None]:
    """Which old line each new one is: the same words, else words like them, else the one that it replaced."""
    found: list[int | None] = [None] * len(after)
    left = dict(enumerate(before))
    for likeness in 1, 0.75:
        for at, line in enumerate(after):
            if found[at] is None and (like := difflib.get_close_matches(line, left.values(), 1, likeness)):
                found[at] = origin = next(index for index, old in left.items() if old == like[0])
                del left[origin]
    for at in range(len(after)):
        above = found[at - 1] if at else -1
        if found[at] is None and above is not None and above + 1 in left:
            found[at] = above + 1
            del left[above + 1]
    return found


class Labels(Control):
    """In another language, each line translates the same line of one's own."""

    template = "lines"
    is_translated = True
    blank: Any = ""

    @property
    def brief(self) -> str:
        return self.shown

    def text(self, language: str = OWN) -> str:
        return "\n".join(self.line(each, language) for each in self.value).rstrip()

    def read(self, typed: str, value: Any, language: str) -> Any:
        if language != OWN:
            if len(lines := typed.splitlines()) > len(value):
                raise Invalid(_("This has more lines than the list that it translates."))
            pairs = zip_longest(value, lines, fillvalue="")
            return tuple(self.changed(each, line.strip(), language) for each, line in pairs)
        lines = self.split(typed)
        found = origins([self.line(each, OWN) for each in value], lines)
        olds = (self.blank if origin is None else value[origin] for origin in found)
        return tuple(self.changed(old, line, OWN) for old, line in zip(olds, lines, strict=True))

    def split(self, typed: str) -> list[str]:
        """Commas part the names of a single line. Among several lines, they belong to a name."""
        return lines_of(typed if "\n" in typed else re.sub(inputs.BETWEEN_NAMES, "\n", typed))

    def line(self, item: Any, language: str) -> str:
        return written_in(item, language)

    def changed(self, item: Any, line: str, language: str) -> Any:
        return rewritten(item, LABEL.clean(line), language)


class Names(Labels):
    """Traits, choices, slots and marks. One that is relabelled keeps its key."""

    blank = Named("")

    def split(self, typed: str) -> list[str]:
        """Commas part any new line. A name that needs one gets it in its own form."""
        known = self.text().splitlines()
        lines = (
            each if each in known else re.sub(inputs.BETWEEN_NAMES, "\n", each) for each in lines_of(typed)
        )
        return lines_of("\n".join(lines))

    def line(self, item: Any, language: str) -> str:
        return str(item.name) if language == OWN else written_in(item.label, language)

    def changed(self, item: Any, line: str, language: str) -> Any:
        if line == self.line(item, language):
            return item
        return replace(item, label=super().changed(item.label or str(item.name), line, language))


class Samples(Labels):
    """The ready-made rows of a list, with their cells in the order of its columns."""

    blank: Any = {}  # never changed

    @property
    def placeholder(self) -> str:
        return f" {CELLS} ".join(str(each.name) for each in self.placed.part.columns)

    def split(self, typed: str) -> list[str]:
        return lines_of(typed)

    def line(self, item: Any, language: str) -> str:
        cells = (_cell(item.get(each.key, ""), each, language) for each in self.placed.part.columns)
        return f" {CELLS} ".join(cells).rstrip(f" {CELLS}")

    def changed(self, item: Any, line: str, language: str) -> Any:
        row, columns, cells = dict(item), self.placed.part.columns, line.split(CELLS)
        if line == self.line(item, language):
            return row
        if len(cells) > len(columns):
            raise Invalid(_("Write it like this: %s.") % self.placeholder)
        for column, cell in zip(columns, [*map(str.strip, cells), *[""] * len(columns)], strict=False):
            old = row.get(column.key, "")
            if cell == _cell(old, column, language):
                continue
            if isinstance(column, kinds.Text):
                row[column.key] = rewritten(old, cell, language)
            elif language == OWN:
                row[column.key] = cell and _value(cell, column)
        return {key: cell for key, cell in row.items() if cell != ""}


def _cell(value: Any, column: kinds.Column, language: str) -> str:
    if isinstance(column, kinds.Text):
        return " ".join(written_in(value, language).split())
    if language != OWN:
        return ""
    return (YES if value else NO) if isinstance(value, bool) else str(value)


def _value(cell: str, column: kinds.Column) -> int | str:
    match column:
        case kinds.Tick():
            return cell.lower() not in (NO, "0", "false")
        case kinds.Choice():
            return next(
                (each.key for each in column.choices if as_name(str(each.name)) == as_name(cell)), cell
            )
    return whole(cell.lstrip("dD"))


class Rows(Control):
    """Of a table, each as `left = right`."""

    template = "lines"

    @property
    def brief(self) -> str:
        return self.shown

    def text(self, language: str = OWN) -> str:
        return "\n".join(f"{left} = {written(right)}" for left, right in self.value)

    def read(self, typed: str, value: Any, language: str) -> Any:
        return tuple((number_or_text(left), whole(right)) for left, right in self.pairs(typed))

    def pairs(self, typed: str) -> list[tuple[str, str]]:
        halves = [line.partition("=") for line in lines_of(typed)]
        if not all(left and right for left, _sign, right in halves):
            raise Invalid(_("Write it like this: %s.") % self.wording.example)
        return [(left.strip(), right.strip()) for left, _sign, right in halves]


class Assignments(Rows):
    """A formula for each of some names."""

    def text(self, language: str = OWN) -> str:
        return "\n".join(f"{name} = {written(formula)}" for name, formula in self.value.items())

    def read(self, typed: str, value: Any, language: str) -> Any:
        truths = {"true": True, "false": False}
        return {as_name(name): truths.get(text, number_or_text(text)) for name, text in self.pairs(typed)}
