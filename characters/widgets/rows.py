"""Fields that are rows of controls."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.controls import Control
from characters.widgets.base import Widget
from rules.refusals import Words
from rules.sheets import (
    List,
    Slots,
)


@dataclass(frozen=True)
class Row:
    key: str
    controls: list[Control]
    label: Words = ""
    hint: Words = ""
    worth: int | None = None  # where the row is a trait to roll
    worth_name: str = ""

    @property
    def first(self) -> Control:
        return self.controls[0]

    @property
    def folded(self) -> list[Control]:
        return [control for control in self.controls if control.input.folded]

    @property
    def is_empty(self) -> bool:
        return not any(
            control.value
            for control in self.controls
            if control.input.kind != "choice" and not control.input.folded
        )


class ListWidget(Widget[List]):
    @property
    def worths(self) -> dict[str, int]:
        worth = self.field.worth
        return {row["id"]: worth(row) for row in self.value} if worth else {}

    @property
    def rows(self) -> list[Row]:
        return [
            Row(
                row["id"],
                [self.control(each, row[each.key], row["id"], each.key) for each in self.field.columns],
                worth=(worth := self.field.worth(row) if self.field.worth else None),
                worth_name="" if worth is None else self.field.worth_name(worth),
            )
            for row in self.value
        ]

    @property
    def open_rows(self) -> list[Row]:
        return [row for row, cells in zip(self.rows, self.value, strict=True) if self.field.is_open(cells)]

    @property
    def summaries(self) -> list[tuple[str, str]]:
        """Each row's name, and in one line the rest that is set: a stunt and what it does."""
        return [
            (row.first.shown, " · ".join(_in_brief(each) for each in row.controls[1:] if each.is_unusual))
            for row in self.open_rows
        ]

    @property
    def samples(self) -> list[tuple[Words, list[tuple[str, str]]]]:
        """By heading, less those that the sheet has already."""
        first = self.field.columns[0]
        held = {row[first.key] for row in self.value}
        groups = [
            (heading, [(key, first.show(key)) for key in keys if key not in held])
            for heading, keys in self.field.sample_groups
        ]
        return [(heading, samples) for heading, samples in groups if samples]


def _in_brief(control: Control) -> str:
    if control.input.kind == "text":
        return control.shown
    return str(control.input.label) if control.value is True else f"{control.input.label}: {control.shown}"


class SlotsWidget(Widget[Slots]):
    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                slot.key,
                [
                    self.control(each, self.value[slot.key][each.key], slot.key, each.key)
                    for each in slot.columns
                ],
                slot.label,
                slot.hint,
            )
            for slot in self.field.slots
            if slot.key in self.value
        ]

    @property
    def taken(self) -> list[tuple[Words, str]]:
        """Without building controls, which a table of cards would pay for many times over."""
        return [(slot.label, text) for slot, text in self.field.taken(self.value)]

    @property
    def is_empty(self) -> bool:
        """A player is shown the slots that the rules may fill for them."""
        return not (self.who.playable and self.field.in_play) and all(row.is_empty for row in self.rows)
