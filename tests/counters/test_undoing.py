"""Undoing an old action leaves a counter as if it had never been done, or names what is in the way."""

import pytest

from campaigns.models import GameSession, Member
from campaigns.undo import undo as undo_as
from counters.models import Counter
from destino.table.upkeep.actions import end_session, start_session
from journal.chronicle.beats import Chronicle
from tests.archive.files import exported, imported
from tests.counters.driver import Driven, refusal, undo
from tests.counters.invariants import check_counters

WHISPERS = "Whispers from the border"


@pytest.fixture(autouse=True)
def _in_session(cast):
    start_session(cast.gm.member)
    yield
    check_counters(cast.campaign)


@pytest.fixture
def invasion(cast):
    return Driven(cast, preset="invasion")


@pytest.fixture
def troubles(cast):
    return Driven(cast, preset="character", home=f"character:{cast.pc.pk}")


def chronicle(person):
    beats = Chronicle(Member.objects.get(pk=person.member.pk), GameSession.objects.get()).beats
    return [beat.title for beat in beats]


def standing(cast, kind):
    return [each["data"] for each in cast.gm.feed() if each["kind"] == kind and not each["undone"]]


def in_the_way(cast, number):
    before = list(Counter.objects.values()), cast.gm.feed()
    reply = undo(cast, number)
    assert refusal(reply) == (409, "changed_since")
    assert (list(Counter.objects.values()), cast.gm.feed()) == before
    return reply.json()["in_the_way"]


def test_a_clock_reopens_when_its_first_entry_is_undone(cast):
    clock = Driven(cast, preset="clock")
    first, second = clock.entered("intense", "intense")
    assert chronicle(cast.other) == ["Clock"]
    undo(cast, first)
    assert [box["marked"] for box in clock.levels()[0]["boxes"]] == [True] * 3 + [False] * 3
    assert (clock.ending(), chronicle(cast.other), standing(cast, "counter.closed")) == ((False, ""), [], [])
    undo(cast, second)
    assert clock.filled() == [0]


def test_a_chase_loses_its_winner(cast):
    chase = Driven(cast, preset="chase")
    undo(cast, chase.entered("intense", "intense", "dramatic", side="success")[0])
    assert (chase.filled("success"), chase.ending()) == ([2, 2, 2, 1, 0], (False, ""))


def test_the_chronicle_has_only_the_closing_that_stands(cast):
    def endings():
        first = GameSession.objects.earliest("number")
        beats = Chronicle(Member.objects.get(pk=cast.other.member.pk), first).beats
        return [beat.text for beat in beats]

    chase = Driven(cast, preset="chase")
    chase.enter("intense", "intense", "dramatic", side="success")
    top, boxes = chase.level(5, side="success"), len(chase.levels("success")[-1]["boxes"])
    for size, told in (boxes + 1, []), (boxes, ["Winner: Escape"]):
        cast.gm.api.patch(top, {"boxes": size})
        assert endings() == told
    end_session(cast.gm.member)
    start_session(cast.gm.member)
    cast.gm.api.patch(top, {"boxes": boxes + 1})
    assert endings() == []
    undo(cast)
    assert endings() == ["Winner: Escape"]


def test_a_trigger_that_stays_fired_keeps_its_line(cast, invasion):
    def firings():
        return [each.number for each in cast.campaign.events.filter(kind="trigger.fired", undone=False)]

    (first,) = invasion.entered("limited")
    (fired,) = firings()
    cast.gm.api.post(invasion.level(1, "trigger/"))
    second, third = invasion.entered("limited", "limited")
    for undone in first, second:
        undo(cast, undone)
        assert (min(firings()), invasion.triggers()[0]) == (fired, "revealed")
    assert (firings(), in_the_way(cast, fired)) == ([fired], third)
    assert refusal(undo(cast, first)) == (409, "already_undone")
    archive = exported(Member.objects.get(pk=cast.gm.member.pk))
    undo(cast, third)
    assert (firings(), invasion.triggers(), chronicle(cast.gm)) == ([], ["armed"] * 5, [])
    check_counters(imported(cast.outsider.user, archive).campaign)


def test_a_later_mark_moves_down_and_sets_off_the_earlier_trigger(cast, invasion):
    first, second = invasion.entered("limited", "limited")
    undo(cast, first)
    assert (invasion.filled(), invasion.triggers()) == ([1, 0, 0, 0, 0], ["fired"] + ["armed"] * 4)
    assert [each["trigger"]["title"] for each in standing(cast, "trigger.fired")] == [WHISPERS]
    assert (chronicle(cast.gm), chronicle(cast.other)) == ([WHISPERS], [])
    undo(cast, second)
    assert (invasion.filled(), invasion.triggers(), chronicle(cast.gm)) == ([0] * 5, ["armed"] * 5, [])


def test_what_is_still_fired_stays_revealed_and_the_rest_is_secret_again(cast, invasion):
    first, _second = invasion.entered("limited", "limited")
    for level in 1, 2:
        cast.gm.api.post(invasion.level(level, "trigger/"), {"text": "Reworded"})
    undo(cast, first)
    assert invasion.triggers(person=cast.other) == ["revealed"] + [None] * 4
    assert chronicle(cast.gm) == chronicle(cast.other) == [WHISPERS]
    invasion.enter("limited")
    assert invasion.triggers(person=cast.other)[1] is None
    assert "Sabotage" not in str(cast.other.feed())


@pytest.mark.parametrize(("boxes", "left", "closed"), [(6, 4, False), (4, 4, True)])
def test_marks_that_were_dropped_take_the_room_that_is_freed(cast, boxes, left, closed):
    clock = Driven(cast, preset="clock", segments=boxes)
    first, second = clock.entered("intense", "dramatic")
    undo(cast, first)
    assert (clock.filled(), clock.ending()[0], chronicle(cast.gm)) == ([left], closed, ["Clock"] * closed)
    undo(cast, second)
    assert (clock.filled(), standing(cast, "counter.marked")) == ([0], [])


def test_a_condition_that_was_pushed_up_comes_down_with_its_words(cast, troubles):
    first, second = (troubles.entered("intense", text=text)[0] for text in ("Cut", "Burn"))
    cast.gm.api.put(troubles.level(4, "boxes/1/"), {"text": "Bad burn"})
    reworded = cast.last_event
    undo(cast, first)
    assert (troubles.texts()[2:], troubles.ending()) == ([["Bad burn"], [""]], (False, ""))
    assert in_the_way(cast, second) == reworded
    undo(cast, reworded)
    assert troubles.texts()[2:] == [["Burn"], [""]]


def test_a_mark_never_moves_below_its_own_level_or_from_where_a_hand_put_it(cast, troubles):
    first, _second = troubles.entered("limited", "moderate")
    cast.gm.api.put(troubles.level(3, "boxes/1/"))
    cast.gm.api.patch(troubles.url, {"mode": "sequential"})
    undo(cast, first)
    assert troubles.filled() == [0, 1, 1, 0]


def test_a_player_undoes_their_mark_from_under_the_gms(cast, troubles):
    (own,) = troubles.entered("intense", by=cast.owner)
    troubles.enter("intense")
    assert undo(cast, own, by=cast.owner).status_code == 201
    assert (troubles.filled(), troubles.ending()) == ([0, 0, 1, 0], (False, ""))


def test_an_erased_mark_comes_back_where_the_others_now_end(cast, invasion):
    first = invasion.entered(*["limited"] * 5)[0]
    cast.gm.api.post(invasion.level(5, "boxes/1/erase/"), {"rearm": True})
    erased = cast.last_event
    undo(cast, first)
    undo(cast, erased)
    assert (invasion.filled(), invasion.ending()) == ([1, 1, 1, 1, 0], (False, ""))
    assert invasion.triggers() == ["fired"] * 4 + ["armed"]


def test_undoing_a_resize_closes_what_is_then_full(cast):
    fuse = Driven(cast, kind="event", name="Fuse", levels=[{"boxes": 4, "title": "Boom"}])
    cast.gm.api.patch(fuse.level(1), {"boxes": 6})
    resized = cast.last_event
    _first, second = fuse.entered("dramatic", "limited")
    assert in_the_way(cast, resized) == second
    undo(cast, second)
    undo(cast, resized)
    assert (fuse.ending(), fuse.triggers(), chronicle(cast.gm)) == ((True, ""), ["fired"], ["Boom", "Fuse"])


def test_a_level_with_a_mark_is_not_taken_away(cast, invasion):
    cast.gm.api.post(f"{invasion.url}levels/", {"position": 1})
    added = cast.last_event
    (marked,) = invasion.entered("limited")
    assert in_the_way(cast, added) == marked


def test_an_erased_mark_needs_its_box(cast):
    clock = Driven(cast, preset="clock")
    clock.enter("intense")
    cast.gm.api.post(clock.level(1, "boxes/3/erase/"))
    erased = cast.last_event
    (refilled,) = clock.entered("limited")
    assert in_the_way(cast, erased) == refilled
    undo(cast, refilled)
    resized = cast.last_event + 1
    cast.gm.api.patch(clock.level(1), {"boxes": 2})
    assert in_the_way(cast, erased) > resized  # the line that says that it closed


def test_a_mark_that_was_moved_by_hand_is_in_the_way(cast, troubles):
    (entered,) = troubles.entered("moderate")
    cast.gm.api.post(troubles.level(2, "boxes/1/move/"), {"to": troubles.key(1)})
    assert in_the_way(cast, entered) == entered + 1


def test_one_closed_by_hand_stays_closed(cast):
    chase = Driven(cast, preset="chase")
    (first,) = chase.entered("limited", side="success")
    cast.gm.api.post(f"{chase.url}close/", {"winner": "failure"})
    undo(cast, first)
    assert chase.ending() == (True, "failure")


def test_the_winner_follows_its_track_when_a_swap_is_undone(cast):
    chase = Driven(cast, preset="chase")
    cast.gm.api.post(f"{chase.url}swap/")
    swapped = cast.last_event
    chase.enter("dramatic", "moderate", side="success")
    undo(cast, swapped)
    assert chase.ending() == (True, "failure")
    assert [each["winner_label"] for each in standing(cast, "counter.closed")] == ["Capture"]


def test_marks_of_the_first_release_are_worked_out_too(cast, invasion):
    first, second, third = invasion.entered("limited", "limited", "limited")
    unnamed = {"severity": "limited", "text": ""}
    Counter.objects.update(marks=dict.fromkeys(Counter.objects.get().marks, unnamed))
    for event in cast.campaign.events.filter(kind="counter.marked"):
        event.secret["after"]["marks"] = dict.fromkeys(event.secret["after"]["marks"], unnamed)
        event.save()
    cast.gm.api.post(invasion.level(3, "boxes/1/erase/"))
    undo(cast)
    for number, left in (first, 2), (third, 1), (second, 0):
        undo(cast, number)
        assert invasion.triggers() == ["fired"] * left + ["armed"] * (5 - left)
        assert invasion.filled() == [1] * left + [0] * (5 - left)


def test_marks_that_have_moved_are_found_again_after_an_import(cast, invasion):
    first, second, _third = invasion.entered("limited", "moderate", "dramatic")
    undo(cast, first)
    heir = imported(cast.outsider.user, exported(Member.objects.get(pk=cast.gm.member.pk)))
    undo_as(heir, second)
    copy = heir.campaign.counter_set.get()
    assert (len(copy.marks), len(copy.fired), copy.closed) == (4, 4, False)
    check_counters(heir.campaign)
