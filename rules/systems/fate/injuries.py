"""The harm that outlasts stress: consequences or conditions, whichever a sheet has."""

from dataclasses import dataclass

from rules.fate_mechanics.harm import FIELD, level_of
from rules.sheets import Sheet, Slot, Slots
from rules.sheets.conditions import MARKED, Condition
from rules.system import Values
from rules.systems.fate import conditions
from rules.systems.fate.consequences import TAKEN_IN, WAITS


@dataclass(frozen=True)
class Injury:
    field: str
    slot: Slot
    row: Values

    @property
    def level(self) -> str:
        return self.slot.level if isinstance(self.slot, Condition) else level_of(self.slot.key)

    @property
    def wording(self) -> str:
        return self.slot.name if isinstance(self.slot, Condition) else str(self.row["text"])

    @property
    def term(self) -> str:
        return self.slot.term if isinstance(self.slot, Condition) else ""

    @property
    def awaits_treatment(self) -> bool:
        if isinstance(self.slot, Condition) and self.slot.at_once:  # erasing a box begins its recovery
            return not self.row["left"] and self.row[MARKED.key] >= self.slot.boxes
        return self.level in WAITS and not self.row["left"]


def field_of(sheet: Sheet) -> str:
    return conditions.FIELD if conditions.FIELD in sheet.fields else FIELD


def injuries(sheet: Sheet) -> dict[str, Injury]:
    """By slot."""
    field = sheet.fields.get(field_of(sheet))
    if not isinstance(field, Slots):
        return {}
    rows = sheet[field.key]
    return {slot.key: Injury(field.key, slot, rows[slot.key]) for slot, _words in field.taken(rows)}


def taken_in(sheet: Sheet, fight: str) -> int:
    return sum(each.row.get(TAKEN_IN) == fight for each in injuries(sheet).values())
