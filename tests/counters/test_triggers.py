import pytest

from tests.counters.driver import Driven, refusal, undo


@pytest.fixture
def invasion(cast):
    return Driven(cast, preset="invasion")


def fired(cast, start):
    return [
        each["data"]["trigger"]["title"] for each in cast.gm.feed(start) if each["kind"] == "trigger.fired"
    ]


def test_three_marks_fire_three_triggers_in_order_and_the_fifth_closes(cast, invasion):
    start = cast.last_event
    invasion.enter("intense")
    assert fired(cast, start) == ["Whispers from the border", "Sabotage within", "Broken treaties"]
    assert invasion.read()["closed"] is False
    invasion.enter("dramatic")
    assert (invasion.triggers(), invasion.read()["closed"]) == (["fired"] * 5, True)


def test_a_skipped_level_does_not_fire(cast):
    levels = [{"severity": severity, "title": severity} for severity in ("limited", "moderate", "intense")]
    counter = Driven(cast, kind="situation", levels=levels)
    counter.enter("moderate")
    assert counter.triggers() == ["armed", "fired", "armed"]


def test_a_contests_level_fires_on_its_second_box_on_either_side(cast):
    chase = Driven(cast, preset="chase")
    for side in "success", "failure":
        cast.gm.api.patch(chase.level(1, side=side), {"title": side})
        chase.enter("limited", side=side)
        assert chase.triggers(side)[0] == "armed"
        chase.enter("limited", side=side)
        assert chase.triggers(side)[0] == "fired"


def test_ticking_by_hand_fires_too(cast, invasion):
    cast.gm.api.put(invasion.level(2, "boxes/1/"))
    assert invasion.triggers()[:3] == ["armed", "fired", "armed"]


def test_the_gm_rewords_and_reveals_a_trigger_or_keeps_it(cast, invasion):
    invasion.enter("moderate")
    assert invasion.triggers(person=cast.other) == [None] * 5
    cast.gm.api.post(invasion.level(1, "trigger/"), {"text": "Smoke on the hills."})
    cast.gm.api.post(invasion.level(2, "trigger/"), {"state": "kept"})
    assert invasion.triggers()[:3] == ["revealed", "kept", "armed"]
    seen = [level["trigger"] for level in invasion.levels(person=cast.other)]
    assert (
        seen
        == [{"title": "Whispers from the border", "text": "Smoke on the hills.", "state": "revealed"}]
        + [None] * 4
    )


def test_a_trigger_that_has_not_fired_cannot_be_revealed(cast, invasion):
    assert refusal(cast.gm.api.post(invasion.level(1, "trigger/"))) == (409, "not_fired")


def test_undo_reopens_and_arms_again_even_after_a_reveal(cast):
    clock = Driven(cast, kind="event", levels=[{"title": "Boom"}])
    clock.enter("limited")
    marked = cast.last_event
    cast.gm.api.post(clock.level(1, "trigger/"))
    undo(cast, marked)
    assert (clock.triggers(), clock.read()["closed"], clock.triggers(person=cast.other)) == (
        ["armed"],
        False,
        [None],
    )
    clock.enter("limited")
    assert (clock.triggers(), clock.triggers(person=cast.other)) == (["fired"], [None])


@pytest.mark.parametrize(("rearm", "times"), [(False, 1), (True, 2)])
def test_an_erased_level_fires_again_only_if_the_story_rolls_back(cast, invasion, rearm, times):
    start = cast.last_event
    invasion.enter("limited")
    cast.gm.api.post(invasion.level(1, "boxes/1/erase/"), {"rearm": rearm})
    invasion.enter("limited")
    assert fired(cast, start) == ["Whispers from the border"] * times


def test_an_event_counter_warns_the_gm_of_a_level_with_no_trigger(cast, invasion):
    blank, clock = Driven(cast, preset="event"), Driven(cast, preset="clock")
    assert [each.read()["lacks_triggers"] for each in (invasion, blank, clock)] == [False, True, False]
    assert blank.read(cast.other)["lacks_triggers"] is False
