"""An option that is a table of boxes to tick: a row for each trait, and its columns in groups."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.utils.translation import gettext as _

from rules.inputs import Input, Name, as_mapping, unknown_field, within
from rules.refusals import Invalid, NotFound, Words
from rules.vocabulary import Vocabulary

Ticks = Mapping[str, Mapping[str, Sequence[str]]]  # by row and by group, the columns that are ticked


@dataclass(frozen=True, kw_only=True)
class TickTable(Input):
    """It keeps the ticks of rows and columns that are not shown, for when they are back."""

    kind = "ticks"

    default: Ticks = field(default_factory=dict)
    traits_of: str  # the field of a sheet that its rows are from
    vocabulary: Vocabulary
    rows: Sequence[str]
    groups: Mapping[str, Words]
    columns: Mapping[str, Words]  # of each group
    unshown: Collection[str] = ()  # further columns

    def clean(self, value: object) -> Ticks:
        name = Name(self.key, self.label, vocabulary=self.vocabulary, offered=self.rows, required=True)
        rows = {}
        for typed, groups in as_mapping(value).items():
            row = name.clean(typed)
            with within(row):
                rows[row] = self._row(as_mapping(groups))
        return {row: groups for row, groups in rows.items() if any(groups.values())}

    def _row(self, given: Mapping[str, Any]) -> dict[str, list[str]]:
        known = list(dict.fromkeys([*self.columns, *self.unshown]))
        for group, ticked in given.items():
            if group not in self.groups:
                raise unknown_field(group)
            if not isinstance(ticked, list) or any(each not in known for each in ticked):
                raise Invalid(_("This must be a list of any of these: %s.") % ", ".join(known), field=group)
        return {group: sorted(set(given.get(group, ()))) for group in self.groups}

    def with_box(self, value: Ticks, path: Sequence[str], *, ticked: bool) -> Ticks:
        if len(path) != 3:
            raise NotFound
        row, group, column = path
        others = [each for each in value.get(row, {}).get(group, ()) if each != column]
        return {**value, row: {**value.get(row, {}), group: [*others, column] if ticked else others}}

    def with_rows(self, added: Mapping[str, Words]) -> Self:
        vocabulary = Vocabulary({**added, **self.vocabulary.labels})
        return replace(self, vocabulary=vocabulary, rows=list(dict.fromkeys([*self.rows, *added])))

    def lines(self, value: Ticks) -> list[tuple[str, str]]:
        """What each row has ticked, in words."""

        def words(row: str, group: str) -> str:
            ticked = [str(label) for key, label in self.columns.items() if key in value[row].get(group, ())]
            return f"{self.groups[group]}: {', '.join(ticked)}" if ticked else ""

        told = {row: [words(row, group) for group in self.groups] for row in self.rows if row in value}
        return [
            (self.vocabulary.label(row), " · ".join(filter(None, told[row])))
            for row in self.vocabulary.in_order(told)
            if any(told[row])
        ]

    def describe(self) -> dict[str, Any]:
        return {
            **super().describe(),
            "rows": {row: self.vocabulary.label(row) for row in self.rows},
            "groups": {key: str(label) for key, label in self.groups.items()},
            "columns": {key: str(label) for key, label in self.columns.items()},
        }
