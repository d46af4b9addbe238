import pytest

from counters.models import Counter
from tests.counters.driver import Driven, enter, refusal, undo
from tests.table.wire import race


@pytest.fixture
def troubles(cast):
    return Driven(cast, preset="character", home=f"character:{cast.pc.pk}")


@pytest.fixture
def chase(cast):
    return Driven(cast, preset="chase")


def test_a_third_condition_moves_up_and_the_log_keeps_what_it_came_as(cast, troubles):
    troubles.enter("limited", "limited", text="Bruised")
    previews = [each["preview"] for each in troubles.read()["tracks"][0]["landings"]]
    assert previews == ["→ Moderate", "+1", "+1", "closes it"]
    troubles.enter("limited", text="Twisted ankle")
    assert troubles.texts() == [["Bruised", "Bruised"], ["Twisted ankle"], [""], [""]]
    told = cast.other.feed(cast.last_event - 1)[0]["data"]["detail"]
    assert told == {"severity": "limited", "landed": "moderate", "text": "Twisted ankle"}
    assert "Limited was full" in cast.other.pages.get(f"{cast.table}counters/").text


def test_the_top_level_closes_it_and_then_it_takes_no_more(cast, troubles):
    troubles.enter("dramatic")
    assert (troubles.filled(), troubles.read()["closed"]) == ([0, 0, 0, 1], True)
    assert refusal(troubles.enter("limited")) == (409, "counter_closed")
    assert refusal(cast.gm.api.put(troubles.level(1, "boxes/1/"))) == (409, "counter_closed")
    assert [event["kind"] for event in cast.other.feed(cast.last_event - 1)] == ["counter.closed"]


def test_a_reopened_counter_takes_entries_where_it_has_room(cast, troubles):
    troubles.enter("dramatic")
    cast.gm.api.post(f"{troubles.url}close/", {"closed": False})
    assert troubles.enter("limited").json()["results"][0]["closed"] is False
    assert refusal(troubles.enter("dramatic")) == (409, "no_room")


def test_erasing_leaves_a_gap_and_erasing_the_top_reopens(cast, troubles):
    troubles.enter("limited", "limited", "limited", "dramatic", text="Ow")
    cast.gm.api.post(troubles.level(1, "boxes/1/erase/"))
    assert (troubles.texts(), troubles.read()["closed"]) == ([["", "Ow"], ["Ow"], [""], ["Ow"]], True)
    assert cast.gm.api.post(troubles.level(4, "boxes/1/erase/")).json()["closed"] is False


def test_a_condition_is_reworded_and_moved_by_hand(cast, troubles):
    troubles.enter("moderate", text="Twisted ankle")
    cast.gm.api.put(troubles.level(2, "boxes/1/"), {"text": "Sprain"})
    late = cast.gm.api.put(troubles.level(2, "boxes/1/"), {"text": "Break", "seen": "Twisted ankle"})
    assert (*refusal(late), late.json()["current"]) == (409, "overtaken", "Sprain")
    cast.gm.api.post(troubles.level(2, "boxes/1/move/"), {"to": troubles.key(1)})
    assert troubles.texts() == [["Sprain", ""], [""], [""], [""]]
    undo(cast)
    assert troubles.texts() == [["", ""], ["Sprain"], [""], [""]]


def test_a_mark_is_not_moved_to_a_full_level(cast, troubles):
    troubles.enter("limited", "moderate")
    assert refusal(cast.gm.api.post(troubles.level(1, "boxes/1/move/"), {"to": troubles.key(2)})) == (
        409,
        "no_room",
    )
    assert troubles.filled() == [1, 1, 0, 0]


def test_one_consequence_on_several_counters_overflows_on_each_by_itself(cast, troubles):
    foes = Driven(cast, preset="foes")
    troubles.enter("moderate")
    enter(cast, troubles.entry("moderate"), foes.entry("moderate"))
    assert (troubles.filled(), foes.filled()) == ([0, 1, 1, 0], [0, 1, 0, 0])
    undo(cast)
    assert (troubles.filled(), foes.filled()) == ([0, 1, 0, 0], [0, 0, 0, 0])


def test_if_one_of_several_is_closed_none_is_marked(cast, troubles):
    foes = Driven(cast, preset="foes")
    foes.enter("dramatic")
    assert refusal(enter(cast, troubles.entry("limited"), foes.entry("limited"))) == (409, "counter_closed")
    assert troubles.filled() == [0, 0, 0, 0]


def test_a_chase_ends_in_capture(cast, chase):
    enter(cast, chase.entry("intense", side="success"), chase.entry("moderate", side="failure"))
    chase.enter("dramatic", side="success")
    chase.enter("dramatic", side="failure")
    read = chase.read()
    assert [(track["label"], track["marked"]) for track in read["tracks"]] == [("Escape", 7), ("Capture", 6)]
    assert (read["closed"], read["winner"]) == (True, "failure")


def test_when_both_sides_finish_in_one_action_the_gm_picks(cast):
    duel = Driven(cast, kind="contest", levels=[{"side": "success"}, {"side": "failure"}])
    both = [duel.entry("limited", side=side) for side in ("success", "failure")]
    assert refusal(enter(cast, *both)) == (409, "dead_heat")
    assert duel.filled("success") == [0]
    assert enter(cast, *both, winner="failure").json()["results"][0]["winner"] == "failure"


def test_swapping_sides_takes_marks_labels_and_the_winner_along(cast, chase):
    chase.enter("dramatic", "moderate", side="failure")
    read = cast.gm.api.post(f"{chase.url}swap/").json()
    assert [(track["label"], track["marked"]) for track in read["tracks"]] == [("Capture", 6), ("Escape", 0)]
    assert read["winner"] == "success"


def test_an_entry_names_a_side_that_the_counter_has(troubles, chase):
    assert chase.enter("limited").status_code == troubles.enter("limited", side="success").status_code == 400


def test_undoing_an_earlier_mark_leaves_a_later_one(cast, chase):
    chase.enter("limited", side="success")
    first = cast.last_event
    chase.enter("moderate", side="success")
    assert undo(cast, first).status_code == 201
    assert chase.filled("success") == [1, 1, 0, 0, 0]


def test_a_player_writes_on_their_own_open_counter_and_undoes_it(cast, troubles):
    assert troubles.enter("dramatic", by=cast.other).status_code == 403
    assert troubles.enter("dramatic", by=cast.owner, text="Drowning").status_code == 200
    assert cast.owner.api.post(troubles.level(4, "boxes/1/erase/")).status_code == 403
    assert undo(cast, by=cast.owner).status_code == 201
    assert (troubles.filled(), troubles.read()["closed"]) == ([0, 0, 0, 0], False)
    cast.gm.api.patch(troubles.url, {"visibility": "progress"})
    assert troubles.enter("limited", by=cast.owner).status_code == 403


def test_racing_entries_each_get_a_box_of_their_own_until_it_closes(live, cast):
    clock = Driven(cast, preset="clock", segments=4)
    call = (cast.gm.token, "POST", cast.route("counters/entries/"), {"entries": [clock.entry("limited")]})
    assert sorted(status for status, _body in race(live, [call] * 6)) == [200] * 4 + [409] * 2
    assert len(Counter.objects.get(pk=clock.id).marks) == 4
