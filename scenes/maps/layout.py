"""Where the zones go that the GM has not placed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

SIDE = 100
SMALLEST = 5
MARGIN = 3
NEW_SIDES = (28, 22, 16, 10)  # that a zone tries in turn, among others that were placed by hand


class Box(NamedTuple):
    """In hundredths of the map's width and height."""

    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Box") -> int:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)

    def padded(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


def grid(shown: int, hidden: int = 0) -> list[Box]:
    """The shown come first, in the rows and columns that they would have alone. The hidden go round them."""
    own_columns = ceil(sqrt(shown)) or 1
    cells = [divmod(index, own_columns) for index in range(shown)]
    columns = ceil(sqrt(shown + hidden)) or 1
    rows = max(ceil((shown + hidden) / columns), ceil(shown / own_columns))
    spare = [cell for cell in product(range(rows), range(columns)) if cell not in cells]
    cells += sorted(spare, key=lambda cell: cell[1] >= own_columns)[:hidden]
    return [_cell(row, rows, column, columns) for row, column in cells]


def filled(boxes: Sequence[Box | None], around: Sequence[Box] = ()) -> list[Box]:
    """Each that is missing takes the freest spot."""
    taken, result = [*around, *filter(None, boxes)], []
    for box in boxes:
        if box is None:
            taken.append(_freest(tuple(taken)))
        result.append(box or taken[-1])
    return result


@lru_cache(maxsize=256)
def _freest(taken: tuple[Box, ...]) -> Box:
    """The largest that is clear of the others, or else the least covered of the smallest."""
    padded = [box.padded(MARGIN) for box in taken]
    for side in NEW_SIDES:
        starts = range(MARGIN, SIDE - side, MARGIN)
        spots = [Box(x, y, side, side) for y, x in product(starts, starts)]
        if clear := next((spot for spot in spots if not any(map(spot.overlap, padded))), None):
            return clear
    return min(spots, key=lambda spot: sum(map(spot.overlap, taken)))


def _cell(row: int, rows: int, column: int, columns: int) -> Box:
    """With room round it for the words of links."""
    width, height = min(SIDE / columns * 0.75, 60), min(SIDE / rows * 0.68, 40)
    x = MARGIN + column * (SIDE - 2 * MARGIN - width) / (columns - 1) if columns > 1 else (SIDE - width) / 2
    y = (row + 0.5) * SIDE / rows - height / 2
    return Box(round(x), round(y), round(width), round(height))
