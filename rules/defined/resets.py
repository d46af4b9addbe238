"""What the passing of time does to one character of a defined game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.defined.changes import SheetChanges
from rules.defined.made import Changed
from rules.defined.sheets import SheetTypes
from rules.defined.spots import Spot
from rules.defined.terms import told_change
from rules.defined.values import SheetRules
from rules.defined.worked import AnyValues
from rules.definitions.game import Reset
from rules.play import Actor, Chore, Moment, Table
from rules.play.effects import REFILL
from rules.sheets import Pool, Slots
from rules.vocabulary import minus

MOMENTS = {
    "round": Moment.ROUND,
    "conflict": Moment.CONFLICT,
    "scene": Moment.SCENE,
    "session_start": Moment.SESSION,
    "session_end": Moment.INTERVAL,
}
TIME = "time"  # a term


def chores(table: Table, types: SheetTypes, moment: Moment, actor: Actor) -> Iterator[Chore]:
    changes, keys = SheetChanges(table, types), set()
    for position, reset in enumerate(types.game.game.resets):
        if not _is_due(reset, moment, is_fighting=actor.key in table.fights):
            continue
        values, spot = (
            AnyValues(types.game.scope, changes.values(actor.key)),
            changes.spot(actor.key, reset.field),
        )
        if (
            spot is None
            or not values.holds(reset.when)
            or (value := _after(reset, spot, values)) == spot.value
        ):
            continue
        is_filled = isinstance(spot.field, Pool) and reset.by is None and value == spot.field.maximum
        changes.write(spot, value, REFILL if is_filled else TIME)
        label = _label(values.sheet.rules, spot, changes.changed[-1])
        key = f"{actor.id}.{reset.field}" + (f".{position}" if reset.field in keys else "")
        keys.add(reset.field)
        yield Chore(key, actor.key, label, changes.effects[-1:])


def _is_due(reset: Reset, moment: Moment, *, is_fighting: bool) -> bool:
    """A scene's end ends its conflict, and either ends the round. But no further round passes."""
    at = MOMENTS[reset.at]
    is_cut_short = at == Moment.CONFLICT or (at == Moment.ROUND and reset.by is None)
    return at == moment or (is_fighting and is_cut_short and moment.outlasts(at))


def _after(reset: Reset, spot: Spot, values: AnyValues) -> Any:
    if reset.by is not None:
        return spot.moved(values.number(reset.by))
    if reset.to is not None:
        return spot.holding(values.value(reset.to))
    start = replace(spot, value=spot.field.load(None))
    return spot.holding(start.held) if spot.name != spot.field.key else start.value


def _label(sheet: SheetRules, before: Spot, changed: Changed) -> str:
    if isinstance(before.field, Slots):
        return f"{before.field.label} → —"
    if not changed.by:
        return told_change(sheet, changed)
    return f"{sheet.label(before.name)} {minus(before.held)} → {minus(before.held + changed.by)}"
