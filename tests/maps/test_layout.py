from itertools import combinations

import pytest

from scenes.maps.layout import SIDE, Box, filled, grid
from scenes.maps.stored import MAX_ZONES


def assert_apart_and_on_the_map(boxes):
    assert all(0 <= x < x + width <= SIDE and 0 <= y < y + height <= SIDE for x, y, width, height in boxes)
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))


def arrangement(boxes):
    """For each pair, which is further left and which is higher."""
    return [(a.x < b.x, a.x > b.x, a.y < b.y, a.y > b.y) for a, b in combinations(boxes, 2)]


@pytest.mark.parametrize("shown", range(MAX_ZONES + 1))
def test_any_number_of_zones_lie_apart_and_the_hidden_rearrange_none(shown):
    for hidden in range(MAX_ZONES - shown + 1):
        boxes = grid(shown, hidden)
        assert len(boxes) == shown + hidden
        assert_apart_and_on_the_map(boxes)
        assert arrangement(boxes[:shown]) == arrangement(grid(shown))


def test_zones_with_no_position_keep_clear_of_those_that_have_one():
    placed = Box(0, 0, 100, 45)
    boxes = filled([None, placed, *[None] * 6])
    assert boxes[1] == placed
    assert_apart_and_on_the_map(boxes)


def test_a_full_map_still_finds_a_zone_a_place():
    assert_apart_and_on_the_map(filled([None], around=[Box(0, 0, SIDE, SIDE)]))


@pytest.mark.parametrize("by_list", [False, True])
def test_a_new_zone_on_an_arranged_map_has_one_place_for_everyone(cast, ferry, by_list):
    ferry.add("Bilge", hidden=True)
    ferry.change("Deck", x=5)
    if by_list:
        ferry.do("patch", body={"zones": ["Deck", "Hold", "Bilge", "Mast"]})
    else:
        ferry.add("Mast")
    boxes = ferry.boxes()
    assert_apart_and_on_the_map([Box(*each) for each in boxes.values()])
    assert ferry.boxes(cast.owner) == {name: boxes[name] for name in ("Deck", "Hold", "Mast")}
    ferry.change("Bilge", hidden=False)
    assert ferry.boxes(cast.owner) == boxes


def test_a_zone_placed_in_secret_is_revealed_where_the_gm_has_it(cast, ferry):
    ferry.add("Bilge", hidden=True, x=60, y=70)
    boxes = ferry.boxes()
    ferry.change("Bilge", hidden=False)
    assert ferry.boxes(cast.owner) == ferry.boxes() == boxes
