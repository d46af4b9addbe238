from itertools import combinations

import pytest

from scenes.maps.layout import SIDE, Box, laid_out
from scenes.maps.stored import MAX_ZONES


@pytest.mark.parametrize("count", range(MAX_ZONES + 1))
def test_any_number_of_zones_lie_apart_and_on_the_map(count):
    boxes = laid_out([None] * count)
    assert len(boxes) == count
    assert all(0 <= x < x + width <= SIDE and 0 <= y < y + height <= SIDE for x, y, width, height in boxes)
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))


def test_zones_with_no_position_keep_clear_of_those_that_have_one():
    placed = Box(0, 0, 100, 45)
    first, second, third = laid_out([None, placed, None])[:3]
    assert second == placed
    assert first.overlap(placed) == 0
    assert first != third
