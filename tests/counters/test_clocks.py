"""A plain clock is a dial with + and −."""

import pytest

from rules.counters.filling import SEVERITIES
from tests.counters.driver import Driven, refusal, undo


def turn(cast, clock, by, person=None):
    return (person or cast.gm).api.post(f"{clock.url}advance/", {"by": by})


def test_it_turns_both_ways_and_closes_when_full(cast):
    clock = Driven(cast, preset="clock", segments=4)
    assert clock.read()["is_clock"]
    assert refusal(turn(cast, clock, -1)) == (409, "box_empty")
    for by, filled, closed in (1, 1, False), (2, 3, False), (-2, 1, False), (9, 4, True), (-1, 3, False):
        turn(cast, clock, by)
        assert (clock.filled(), clock.read()["closed"]) == ([filled], closed)
    turn(cast, clock, 1)
    assert refusal(turn(cast, clock, 1)) == (409, "counter_closed")


@pytest.mark.parametrize("by", [0, 51, -51, "many", None])
def test_a_turn_is_a_number_of_segments(cast, by):
    clock = Driven(cast, preset="clock")
    assert turn(cast, clock, by).status_code == 400
    if by is not None:
        assert cast.gm.pages.post(f"/counters/{clock.id}/advance/", {"by": by}).status_code == 400
    assert clock.filled() == [0]


def test_only_a_plain_clock_turns(cast):
    invasion = Driven(cast, preset="invasion")
    cast.gm.api.patch(invasion.url, {"round": True})
    assert refusal(turn(cast, invasion, 1)) == (409, "not_a_clock")


def test_a_player_turns_their_own_clock_on_but_not_back(cast):
    clock = Driven(cast, preset="clock", home=f"character:{cast.pc.pk}")
    assert [turn(cast, clock, by, cast.owner).status_code for by in (1, -1)] == [200, 403]


def test_an_undone_turn_leaves_no_gap_in_the_dial(cast):
    clock = Driven(cast, preset="clock", segments=3)
    turn(cast, clock, 1)
    first = cast.last_event
    turn(cast, clock, 1)
    undo(cast, first)
    page = cast.other.pages.get(cast.table).text
    assert "1 of 3" in page
    assert page.index('class="wedge marked"') < page.index('class="wedge"')


def test_turning_back_from_a_trigger_can_arm_it_again(cast):
    clock = Driven(cast, preset="clock", segments=1)
    cast.gm.api.patch(clock.level(1), {"title": "Boom"})
    turn(cast, clock, 1)
    box = clock.level(1, "boxes/1/").removeprefix("/api/v1")
    assert f'hx-post="{box}?remove=on"' in cast.gm.pages.get(box).text
    cast.gm.pages.post(f"{box}?remove=on", {"rearm": "on"})
    assert (clock.filled(), clock.triggers()) == ([0], ["armed"])


@pytest.mark.parametrize("mode", ["sequential", "by_severity"])
def test_no_page_has_a_severity_for_it(cast, mode):
    clock = Driven(cast, preset="clock", name="The tide")
    cast.gm.api.patch(clock.url, {"mode": mode})
    clock.enter("intense")
    own = f"/counters/{clock.id}/"
    for path in cast.table, f"{cast.table}counters/", f"{cast.table}history/", own, f"{own}card/":
        page = cast.gm.pages.get(path).text
        assert "The tide" in page
        assert [word for word in map(str, SEVERITIES.values()) if word in page] == []
    assert "The tide" not in cast.gm.pages.get(f"{cast.table}counters/entries/").text
