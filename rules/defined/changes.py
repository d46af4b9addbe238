"""Changes to sheets, each worked out on the sheet that those before it leave.

The game may have changed since the roll began. What a sheet no longer has is left alone.
"""

from dataclasses import replace
from typing import Any

from rules.defined.made import Changed, Picked
from rules.defined.sheets import SheetTypes
from rules.defined.spots import Spot
from rules.defined.values import SheetValues
from rules.play import Table
from rules.play.effects import AdjustPool, Effect, Write
from rules.sheets import Change, Figure, List, Pool, Ratings, Sheet, Slots


class SheetChanges:
    def __init__(self, table: Table, types: SheetTypes) -> None:
        self.table, self.types = table, types
        self.effects: list[Effect] = []
        self.changed: list[Changed] = []
        self._sheets: dict[str, Sheet] = {}
        self._last: dict[str, Spot] = {}  # laying a sheet out again waits until it is read again

    def values(self, who: str) -> SheetValues:
        sheet = self._sheet(who)
        return self.types.values(sheet.stored, npc=self.table[who].is_npc, today=sheet)

    def spot(self, who: str, name: str) -> Spot | None:
        """A field, or a trait."""
        sheet = self._sheet(who)
        field = sheet.fields.get(self.values(who).rules.names.field_of.get(name, ""))
        if field is None or isinstance(field, Figure | List):
            return None
        if isinstance(field, Ratings) and name not in field.offered:
            return None
        return Spot(who, name, field, sheet[field.key])

    def picked_spot(self, who: str, picked: Picked, column: str) -> Spot | None:
        if not picked.row:
            return None if column else self.spot(who, picked.key)
        sheet = self._sheet(who)
        field = sheet.fields.get(picked.field)
        if isinstance(field, List) and column in field.parts(sheet[field.key]).get(picked.row, {}):
            return Spot(who, field.key, field, sheet[field.key], picked.row, column)
        return None

    def write(self, spot: Spot, value: Any, reason: str) -> None:
        """`value` is that of its whole field. `reason` is a term, for a pool's line in the log."""
        if value == spot.value:
            return
        field, after = spot.field, replace(spot, value=value)
        if isinstance(field, Pool):
            # The GM may leave out a chore that this one has counted on.
            by = value - spot.value
            self.effects.append(AdjustPool(spot.who, field.key, by, reason, as_far_as_it_goes=True))
        else:
            self.effects.append(Write(spot.who, field.key, Change.of(field, spot.value, value).after))
        self.changed.append(self._as_told(spot, after))
        self._last[spot.who] = after

    def set(self, spot: Spot, wanted: Any, reason: str) -> None:
        """It is told by what it comes to, and not by how far it moved."""
        if (value := spot.holding(wanted)) != spot.value:
            self.write(spot, value, reason)
            self.changed[-1] = replace(self.changed[-1], by=0, to=replace(spot, value=value).held)

    def take(self, spot: Spot, amount: int, reason: str, mark: str = "") -> int:
        """Spend its points, or mark its boxes. Gives how many it took."""
        taken = min(amount, spot.room)
        self.write(spot, spot.holding(spot.held + (taken if spot.fills_up else -taken), mark), reason)
        return taken

    def _as_told(self, before: Spot, after: Spot) -> Changed:
        names, field = self.values(before.who).rules.names, before.field
        told = Changed(before.who, names.sheet.key, before.name, field.sight)
        if isinstance(field, List):
            name = field.parts(before.value)[before.row][field.columns[0].key]
            told = replace(told, row=name, column=before.column)
        if isinstance(field, Slots):
            return told
        return replace(told, by=after.held - before.held) if before.ends else replace(told, to=after.held)

    def _sheet(self, who: str) -> Sheet:
        sheet = self._sheets.get(who) or self.table[who].sheet
        if last := self._last.pop(who, None):
            sheet = self._sheets[who] = sheet.with_value(last.field, last.value)
        return sheet
