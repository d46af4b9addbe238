"""A milestone and a released outcome stay before a player until they are dealt with."""

from campaigns.outcomes import MOST_UNREAD
from tests.cast import Person, seat
from tests.counters.driver import Driven
from tests.systems.casts import d3, gather_for, write_garra, write_squad
from tests.table.play import answer, make, open_scene, undo
from tests.table.sockets import from_now, messages_until


def reveal(cast, title="The dam breaks", **more):
    counter = Driven(cast, kind="event", name="Flood", levels=[{"title": title}, {"title": "Later"}], **more)
    counter.enter("limited")
    cast.gm.api.post(counter.level(1, "trigger/"))
    return counter


def outcomes(cast, person):
    return [each["data"] for each in person.api.get(cast.route("outcomes/")).json()["results"]]


def has_card(cast, person, kind="outcome"):
    return f"{kind}-card" in person.pages.get(cast.table).text


def test_a_revealed_trigger_waits_for_each_member_until_they_dismiss_it(cast):
    reveal(cast)
    number = cast.last_event
    latecomer = seat(cast.gm, Person("lena"))
    people = cast.gm, cast.owner, cast.other, cast.spectator, latecomer
    assert [has_card(cast, each) for each in people] == [False, True, True, True, False]
    last = cast.last_event
    assert cast.owner.api.post(cast.route(f"outcomes/{number}/dismiss/")).status_code == 204
    assert [has_card(cast, each) for each in people] == [False, False, True, True, False]
    assert cast.last_event == last


def test_it_does_not_name_a_hidden_counter(cast):
    reveal(cast, visibility="hidden")
    page = cast.owner.pages.get(cast.table).text
    assert ("outcome-card" in page, "Flood" in page, "Later" in page) == (True, False, False)
    assert [each["counter"] for each in outcomes(cast, cast.owner)] == [None]


def test_it_goes_when_it_is_undone_or_armed_again(cast):
    counter = reveal(cast)
    undo(cast, cast.last_event)
    assert not has_card(cast, cast.owner)
    cast.gm.api.post(counter.level(1, "trigger/"))
    assert len(outcomes(cast, cast.owner)) == 1
    cast.gm.api.post(counter.level(1, "trigger/"), {"state": "armed"})
    assert not has_card(cast, cast.owner)


def test_only_the_latest_are_kept(cast):
    for number in range(MOST_UNREAD + 1):
        reveal(cast, str(number))
    titles = [int(each["trigger"]["title"]) for each in outcomes(cast, cast.owner)]
    assert titles == list(range(MOST_UNREAD, 0, -1))


def test_it_comes_and_goes_on_every_open_page(cast, live):
    with from_now(live, cast, cast.spectator, "table") as socket:
        reveal(cast)
        assert "The dam breaks" in messages_until(socket, "outcome-card")[-1]
        cast.spectator.api.post(cast.route(f"outcomes/{cast.last_event}/dismiss/"))
        assert "outcome-card" not in messages_until(socket, "morph:#outcomes")[-1]


def test_a_ruling_is_news_for_its_roller_until_they_roll_again(db, dice):
    cast = write_garra(gather_for("werewolf"))
    dice(9, 9, 9, 9)
    roll = make(cast.owner, cast.pc, "test", attribute="dexterity")
    assert not has_card(cast, cast.owner)
    roll = answer(cast.gm, roll, "ruling", "allow", difficulty=7)
    [told] = outcomes(cast, cast.owner)
    assert (told["verdict"], "difficulty" in told["rolls"][0]) == ("success", False)
    assert [has_card(cast, each) for each in (cast.owner, cast.other, cast.gm)] == [True, False, False]
    answer(cast.gm, roll, "gm", "amend", difficulty=10)
    assert [each["verdict"] for each in outcomes(cast, cast.owner)] == ["failure"]
    dice(9, 9, 9, 9)
    make(cast.owner, cast.pc, "test", attribute="dexterity")
    assert not has_card(cast, cast.owner)


def test_a_revealed_defence_is_news_for_the_attacker(db, dice):
    cast = gather_for("squad")
    write_squad(cast, troopers=2)
    open_scene(cast, cast.npc)
    dice(*d3(0, 1))
    attack = make(cast.owner, cast.pc, "attack", target=cast.npc.pk)
    attack = answer(cast.owner, attack, "act", "confirm")
    assert not has_card(cast, cast.owner)
    assert not answer(cast.gm, attack, "defend-", "confirm")["waiting"]
    assert has_card(cast, cast.owner)


def test_a_milestone_stays_until_it_is_spent(db):
    cast = gather_for("fate-core")
    assert not has_card(cast, cast.owner, "milestone")
    called = cast.gm.api.post(cast.route("moves/milestone/"), {"inputs": {"kind": "significant"}})
    assert called.status_code == 201
    people = cast.owner, cast.other, cast.gm
    assert [has_card(cast, each, "milestone") for each in people] == [True, False, False]
    make(cast.owner, cast.pc, "raise", skill="fight")
    page = cast.owner.pages.get(cast.table).text
    assert ("Changes to make" in page, "moves/raise/" in page, "moves/stunt/" in page) == (True, False, True)
    make(cast.owner, cast.pc, "stunt", name="Sea legs")
    assert not has_card(cast, cast.owner, "milestone")
