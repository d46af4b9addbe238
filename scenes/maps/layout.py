"""Where the zones go that the GM has not placed."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

SIDE = 100
SMALLEST = 5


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


def laid_out(boxes: Sequence[Box | None]) -> list[Box]:
    """Each that is missing takes the first of a grid's cells that is the least covered."""
    cells, taken = _grid(len(boxes)), [box for box in boxes if box]
    if not taken:
        return cells
    result = []
    for box in boxes:
        if box is None:
            taken.append(min(cells, key=lambda cell: sum(map(cell.overlap, taken))))
        result.append(box or taken[-1])
    return result


def _grid(count: int) -> list[Box]:
    """With room between the cells for the words of links. A short last row is centred."""
    columns = ceil(sqrt(count)) or 1
    rows = ceil(count / columns) or 1
    across, down = SIDE / columns, SIDE / rows
    width, height = min(across * 0.78, 60), min(down * 0.8, 64)
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        indent = max(columns * (row + 1) - count, 0) / 2
        x, y = _start(column + indent, columns, width), _start(row, rows, height)
        cells.append(Box(round(x), round(y), round(width), round(height)))
    return cells


def _start(position: float, count: int, length: float) -> float:
    margin = 3
    if count == 1:
        return (SIDE - length) / 2
    return margin + position * (SIDE - 2 * margin - length) / (count - 1)
