"""Closed, won and fired follow from the boxes, by whichever path those changed."""

import pytest

from counters.models import Counter
from tests.counters.driver import Driven, refusal, undo
from tests.counters.invariants import check_counters


@pytest.fixture
def fuse(cast):
    return Driven(cast, kind="event", levels=[{"boxes": 6, "title": "Boom"}])


def test_shrinking_a_level_to_its_marks_fires_and_closes(cast, fuse):
    fuse.enter("dramatic")
    cast.gm.api.patch(fuse.level(1), {"boxes": 4})
    assert (fuse.ending(), fuse.triggers()) == ((True, ""), ["fired"])
    undo(cast)
    assert (fuse.ending(), fuse.triggers()) == ((False, ""), ["armed"])


def test_more_boxes_reopen_it_and_its_trigger_stays_fired(cast, fuse):
    fuse.enter("intense", "intense")
    cast.gm.api.patch(fuse.level(1), {"boxes": 8})
    assert (fuse.ending(), fuse.triggers()) == ((False, ""), ["fired"])


def test_it_is_closed_while_a_full_level_is_on_top(cast, fuse):
    fuse.enter("intense", "intense")
    assert cast.gm.api.post(f"{fuse.url}levels/").json()["closed"] is False
    assert cast.gm.api.patch(fuse.level(1), {"position": 2}).json()["closed"] is True
    assert cast.gm.api.patch(fuse.level(2), {"position": 1}).json()["closed"] is False
    cast.gm.api.delete(fuse.level(2))
    assert fuse.ending() == (True, "")


def test_one_closed_by_hand_stays_closed_whatever_its_size(cast, fuse):
    fuse.enter("dramatic")
    cast.gm.api.post(f"{fuse.url}close/")
    for boxes in 4, 5:
        assert cast.gm.api.patch(fuse.level(1), {"boxes": boxes}).json()["closed"] is True


def test_a_reopened_track_closes_when_its_last_box_is_marked(cast):
    chase = Driven(cast, preset="chase")
    chase.enter("dramatic", "dramatic", "moderate", side="success")
    assert refusal(cast.gm.api.post(f"{chase.url}close/", {"closed": False})) == (409, "no_room")
    cast.gm.api.post(chase.level(1, "boxes/1/erase/", "success"))
    reopened = cast.gm.api.post(f"{chase.url}close/", {"closed": False}).json()
    assert (reopened["closed"], reopened["tracks"][0]["landings"][0]["closes"]) == (False, True)
    chase.enter("limited", side="success")
    assert chase.ending() == (True, "success")


def test_a_dead_heat_goes_to_the_other_side_when_the_winners_box_is_erased(cast):
    duel = Driven(cast, kind="contest", levels=[{"side": "success"}, {"side": "failure"}])
    both = [duel.entry("limited", side=side) for side in ("success", "failure")]
    cast.gm.api.post(cast.route("counters/entries/"), {"entries": both, "winner": "failure"})
    cast.gm.api.post(duel.level(1, "boxes/1/erase/", "failure"))
    assert duel.ending() == (True, "success")
    undo(cast)
    assert duel.ending() == (True, "failure")
    check_counters(cast.campaign)


def test_a_trigger_written_or_armed_on_a_full_level_waits(cast):
    event = Driven(cast, preset="event")
    event.enter("limited")
    cast.gm.api.patch(event.level(1), {"title": "Late"})
    cast.gm.api.patch(event.level(2), {"title": "Again"})
    event.enter("limited")
    cast.gm.api.post(event.level(2, "trigger/"), {"state": "armed"})
    event.enter("limited")
    assert event.triggers() == ["armed", "armed", None]


def test_one_stored_closed_with_room_opens_as_it_is_and_can_be_reopened(cast, fuse):
    fuse.enter("intense")
    Counter.objects.update(closed=True, fired={fuse.key(1): True})
    assert (fuse.filled(), fuse.ending(), fuse.triggers()) == ([3], (True, ""), ["fired"])
    cast.gm.click(f"/counters/{fuse.id}/close/")
    cast.gm.click(f"/counters/{fuse.id}/levels/{fuse.key(1)}/trigger/", {"state": "armed"})
    assert (fuse.filled(), fuse.ending(), fuse.triggers()) == ([3], (False, ""), ["armed"])
    check_counters(cast.campaign)


def test_one_stored_open_and_full_opens_as_it_is_and_closing_it_fires_and_names_the_winner(cast):
    levels = [{"side": "success", "boxes": 6, "title": "Away"}, {"side": "failure"}]
    race = Driven(cast, kind="contest", levels=levels)
    race.enter("dramatic", side="success")
    stored = Counter.objects.get()
    stored.levels[race.key(1, "success")]["boxes"] = 4
    stored.save()
    assert (race.ending(), race.triggers("success")) == ((False, ""), ["armed"])
    cast.gm.click(f"/counters/{race.id}/close/", {"closed": "on"})
    assert (race.ending(), race.triggers("success")) == ((True, "success"), ["fired"])
    check_counters(cast.campaign)
