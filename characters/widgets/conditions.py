"""Conditions: named slots with boxes."""

from dataclasses import dataclass

from campaigns.controls import Control
from characters.widgets.rows import Row, SlotsWidget
from rules.sheets.conditions import MARKED, Condition, Conditions


@dataclass(frozen=True)
class ConditionBox:
    marked: bool
    leaves: int  # how many are marked after a press on it
    is_cut_off: bool  # the rules would not mark it, though a hand may


@dataclass(frozen=True)
class ConditionLine:
    slot: Condition
    marked: int
    boxes: list[ConditionBox]
    counts: list[Control]  # of the time that it takes to clear
    url: str


class ConditionsWidget(SlotsWidget):
    field: Conditions

    @property
    def template(self) -> str:
        return "sheets/conditions.html"

    @property
    def lines(self) -> list[ConditionLine]:
        slots = [each for each in self.field.slots if each.key in self.value]
        return [self._line(slot, row) for slot, row in zip(slots, self.rows, strict=True)]

    def _line(self, slot: Condition, row: Row) -> ConditionLine:
        marked = self.value[slot.key][MARKED.key]
        boxes = [ConditionBox(True, box, False) for box in range(marked)]
        if not self.who.is_face:  # how many it has can follow from a rating
            most = slot.boxes if slot.at_once else marked + self.field.room(self.value, slot)
            boxes += [
                ConditionBox(False, slot.boxes if slot.at_once else box, box > most)
                for box in range(marked + 1, slot.boxes + 1)
            ]
        return ConditionLine(slot, marked, boxes, row.folded if marked else [], row.first.url)

    @property
    def is_empty(self) -> bool:
        return not self.value
