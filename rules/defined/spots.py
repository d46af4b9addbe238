"""One value on a sheet that an effect can change: a field, one of its traits, or a cell of a row."""

from dataclasses import dataclass
from typing import Any

from rules.definitions.controls import DieSize
from rules.inputs import Choice, Flag, Input, Number, Text
from rules.sheets import Field, List, Pool, Ratings, Track, Wounds


@dataclass(frozen=True)
class Spot:
    who: str
    name: str  # as formulas call it
    field: Field
    value: Any  # of the whole field
    row: str = ""
    column: str = ""

    @property
    def held(self) -> Any:
        """As formulas read it."""
        match self.field:
            case Track():
                return sum(self.value)
            case Wounds():
                return len(self.value)
            case Ratings():
                return self.value.get(self.name, 0)
            case List():
                return self.field.parts(self.value)[self.row][self.column]
        return self.value

    @property
    def fills_up(self) -> bool:
        """Harm marks it, rather than taking from it."""
        return isinstance(self.field, Track | Wounds)

    @property
    def ends(self) -> tuple[int, int] | None:
        """The least and the most that it holds, if it is a number."""
        match self.field:
            case Pool(floor=floor, ceiling=ceiling):
                return floor, ceiling
            case Track(boxes=boxes):
                return 0, boxes
            case Wounds(levels=levels):
                return 0, len(levels)
        return (control.low, control.high) if isinstance(control := self._control, Number) else None

    @property
    def room(self) -> int:
        """How much harm, or cost, it can take."""
        low, high = self.ends or (self.held, self.held)
        return int(max(high - self.held if self.fills_up else self.held - low, 0))

    def moved(self, by: int, mark: str = "") -> Any:
        """As `holding`. A die moves by so many sizes."""
        if not self.ends and isinstance(control := self._control, DieSize):
            sizes = sorted(control.choices)
            return self.holding(sizes[max(0, min(sizes.index(self.held) + by, len(sizes) - 1))])
        return self.holding(self.held + by, mark)

    def holding(self, wanted: Any, mark: str = "") -> Any:
        """The whole field's value, with this part as near to `wanted` as it can be."""
        if isinstance(self.field, Wounds):
            return _wounded(self.field, self.value, wanted - self.held, mark.upper())
        held = self._nearest(wanted)
        match self.field:
            case Track():
                return _marked(self.field, self.value, held - self.held)
            case Ratings():
                return self.field.merged(self.value, {self.name: held})
            case List():
                return self.field.merged(self.value, {self.row: {self.column: held}})
        return held

    def _nearest(self, wanted: Any) -> Any:
        if ends := self.ends:
            # One that a change of the game has left out of range is not pulled back by a step outwards.
            return max(min(ends[0], self.held), min(wanted, max(ends[1], self.held)))
        return fitted(self._control, wanted, otherwise=self.held)

    @property
    def _control(self) -> Input:
        if isinstance(self.field, Ratings):
            return self.field.input_at([self.name])
        return self.field.input_at([self.row, self.column] if self.row else ())


def fitted(control: Input, wanted: Any, otherwise: Any) -> Any:
    """What a formula gave, as the nearest thing that this control holds."""
    match control:
        case Number(low=low, high=high):
            return max(low, min(wanted, high))
        case Flag():
            return bool(wanted > 0)
        case DieSize(choices=sizes):
            return max((size for size in sizes if size <= wanted), default=min(sizes))
        case Choice(choices=choices) if wanted in choices:
            return wanted
        case Text(limit=limit, required=required) if wanted or not required:
            return control.clean(wanted[:limit])
    return otherwise


def _marked(track: Track, boxes: list[bool], by: int) -> list[bool]:
    """The first free boxes are marked, and the last marked ones cleared."""
    marked = [box for box, is_marked in enumerate(boxes, start=1) if is_marked]
    turned = track.free(boxes)[:by] if by >= 0 else marked[by:]
    return track.merged(boxes, {str(box): by > 0 for box in turned}) if turned else boxes


def _wounded(wounds: Wounds, held: str, by: int, mark: str) -> str:
    """With no `mark` named, the lightest is added, and the lightest are healed first."""
    if by >= 0:
        added = mark if mark in wounds.marks else list(wounds.marks)[-1]
        return wounds.arranged(held + added * min(by, len(wounds.levels)))
    return held.replace(mark, "", -by) if mark else held[:by]
