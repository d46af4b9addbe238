"""A roll turns the counters on the table. Here a miss turns “Alarm” on, and a hit the one picked back."""

import pytest

from counters.models import Counter
from scenes.in_play import InPlay
from tests.cast import page_of, route_of
from tests.counters.driver import Driven
from tests.table.play import answer, make, undo

MISS, HIT = (1, 1), (6, 6)


def clock(cast, name="Alarm", **more):
    return Driven(cast, preset="clock", segments=4, name=name, **more)


@pytest.fixture
def roll(cast, dice):
    def roll(faces, **inputs):
        """Gives the number of its first event."""
        start = cast.last_event
        dice(*faces)
        make(cast.owner, cast.pc, "test", using="dex", **inputs)
        return start + 1

    return roll


def key_of(counter):
    return Counter.objects.get(pk=counter.id).key


def test_a_players_roll_turns_the_gms_clock_as_far_as_it_goes_and_undo_turns_it_back(cast, roll):
    alarm = clock(cast, "alarm")
    cast.gm.api.post(f"{alarm.url}advance/", {"by": 1})
    cast.gm.api.patch(alarm.level(1), {"title": "The watch arrives"})
    roll(MISS)
    assert (alarm.filled(), alarm.triggers()) == ([3], ["armed"])
    filling = roll(MISS)
    assert (alarm.filled(), alarm.triggers(), alarm.read()["closed"]) == ([4], ["fired"], True)
    assert "The watch arrives" not in str(cast.owner.feed())
    undo(cast, roll(MISS))
    assert alarm.filled() == [4]
    undo(cast, filling)
    assert (alarm.filled(), alarm.triggers(), alarm.read()["closed"]) == ([3], ["armed"], False)


def test_an_amendment_turns_it_back(cast, dice):
    alarm = clock(cast, visibility="hidden")
    cast.gm.api.post(f"{alarm.url}advance/", {"by": 2})
    cast.gm.api.patch(alarm.level(1), {"title": "The watch arrives"})
    dice(*MISS)
    exchange = make(cast.owner, cast.pc, "test", using="dex")
    exchange = answer(cast.gm, exchange, "gm", "amend", outcome="partial")
    assert (alarm.filled(), alarm.triggers(), alarm.read()["closed"]) == ([2], ["armed"], False)
    answer(cast.gm, exchange, "gm", "amend", outcome="miss")
    assert (alarm.filled(), alarm.triggers(), alarm.read()["closed"]) == ([4], ["fired"], True)
    assert "Alarm" not in str(cast.owner.feed())


def test_a_picked_clock_turns_back_and_stops_at_nothing(cast, roll):
    storm = clock(cast, "Storm")
    cast.gm.api.post(f"{storm.url}advance/", {"by": 1})
    first = roll(HIT, clock=key_of(storm))
    assert storm.filled() == [0]
    roll(HIT, clock=key_of(storm))
    assert storm.filled() == [0]
    undo(cast, first)
    assert storm.filled() == [1]


def test_a_missing_counter_is_no_error_and_a_contest_is_not_turned(cast, roll):
    contest = Driven(cast, preset="chase", name="Alarm")
    start = roll(MISS)
    assert not [each for each in cast.gm.feed(start - 1) if each["kind"].startswith("counter.")]
    assert key_of(contest) not in InPlay.of(cast.campaign).table(cast.gm.member).clocks()


def test_of_several_with_one_name_it_is_the_rollers_own(cast, roll):
    homes = [f"character:{cast.npc.pk}", "", f"character:{cast.pc.pk}"]
    alarms = [clock(cast, **({"home": home} if home else {})) for home in homes]
    roll(MISS)
    assert [each.filled() for each in alarms] == [[0], [0], [2]]


def test_a_secret_clock_turns_and_the_player_is_told_nothing(cast, roll):
    alarm = clock(cast, visibility="hidden")
    cast.owner.api.post(route_of(cast.pc, "pools/hp/adjust/"), {"by": -1})
    spend = cast.last_event
    roll(MISS)
    assert alarm.filled() == [2]
    told = [str(cast.owner.feed()), cast.owner.pages.get(cast.table).text]
    told += [cast.owner.pages.get(page_of(cast.pc, "moves/test/")).text]
    assert not [each for each in told if "Alarm" in each or "counter.marked" in each]
    assert (
        cast.owner.api.post(
            route_of(cast.pc, "moves/test/"), {"inputs": {"clock": key_of(alarm)}}
        ).status_code
        == 400
    )
    # Their last spend is still their last.
    assert cast.owner.api.post(cast.route(f"events/{spend}/undo/")).status_code == 201
    assert "Alarm" in cast.gm.pages.get(page_of(cast.pc, "moves/test/")).text


def test_the_counters_are_read_only_when_asked_for(cast, django_assert_num_queries):
    alarm = clock(cast)
    table, key = InPlay.afresh(cast.campaign).table(cast.owner.member), key_of(alarm)
    with django_assert_num_queries(1):
        assert table.clocks() == table.clocks() == {key: "Alarm"}
