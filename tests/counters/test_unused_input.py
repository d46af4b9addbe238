"""What is given is used or refused."""

import pytest

from counters.models import Counter
from tests.counters.driver import Driven, enter, refusal


@pytest.mark.parametrize(
    ("tail", "body", "field"),
    [
        ("", {"preset": "chase", "segments": 8}, "segments"),
        ("", {"levels": [{}], "segments": 8}, "segments"),
        ("", {"levels": [{}], "preset": "clock"}, "preset"),
        ("", {"kind": "contest"}, "kind"),
        ("", {"kind": "situation", "preset": "clock"}, "kind"),
        ("party/", {"home": "scene:1"}, "home"),
    ],
)
def test_a_new_counter_refuses_what_its_shape_would_not_use(cast, tail, body, field):
    reply = cast.gm.api.post(cast.route(f"counters/{tail}"), body)
    assert (*refusal(reply), *reply.json()["fields"]) == (400, "unused", field)
    assert not Counter.objects.exists()


def test_the_dialog_leaves_out_the_segments_that_it_hides(cast):
    form = {"preset": "foes", "segments": 8, "home": "party"}
    assert cast.gm.click(f"{cast.table}counters/new/", form).status_code == 204


def test_a_level_is_not_put_higher_than_its_track_goes(cast):
    event = Driven(cast, preset="event")
    assert "position" in cast.gm.api.patch(event.level(1), {"position": 4}).json()["fields"]
    assert "position" in cast.gm.api.post(f"{event.url}levels/", {"position": 5}).json()["fields"]
    assert cast.gm.api.post(f"{event.url}levels/", {"position": 4}).status_code == 201


def test_a_condition_is_not_dropped_with_the_surplus(cast):
    troubles = Driven(cast, preset="character")
    last = troubles.entry("dramatic")
    assert refusal(enter(cast, last, troubles.entry("limited", text="Grazed"))) == (409, "no_room")
    assert enter(cast, last, troubles.entry("limited")).status_code == 200
    assert troubles.filled() == [0, 0, 0, 1]


def test_a_winner_is_a_side_and_both_sides_need_a_severity(cast):
    chase = Driven(cast, preset="chase")
    assert "winner" in enter(cast, chase.entry("limited", side="success"), winner="Escape").json()["fields"]
    assert cast.gm.click(f"/counters/{chase.id}/entries/", {"success": "", "failure": ""}).status_code == 400


def test_a_boxs_dialog_arms_the_trigger_though_the_mark_stays(cast):
    invasion = Driven(cast, preset="invasion")
    invasion.enter("limited")
    key = invasion.key(1)
    cast.gm.click(f"/counters/{invasion.id}/levels/{key}/boxes/1/", {"to": key, "rearm": "on"})
    assert (invasion.filled()[0], invasion.triggers()[0]) == (1, "armed")


def test_erasing_an_empty_box_still_arms_the_trigger(cast):
    invasion = Driven(cast, preset="invasion")
    invasion.enter("limited")
    for rearm, state in (False, "fired"), (True, "armed"):
        cast.gm.api.post(invasion.level(1, "boxes/1/erase/"), {"rearm": rearm})
        assert invasion.triggers()[0] == state


def test_rewording_a_condition_that_has_gone_does_not_mark_its_box(cast):
    troubles = Driven(cast, preset="character")
    late = cast.gm.api.put(troubles.level(4, "boxes/1/"), {"text": "Drowned", "seen": "Drowning"})
    assert (refusal(late), troubles.filled()) == ((409, "overtaken"), [0] * 4)
