import pytest

from characters.actions import set_hidden
from scenes.actions import create_scene, open_scene
from tests.cast import page_of
from tests.counters.driver import Driven, undo
from tests.table.sockets import from_now, messages_until

SECRET = "Xyzzy"


def each_shown(cast, person, counter):
    pages = [cast.table + tail for tail in ("", "counters/", "history/")] + [
        page_of(cast.pc),
        f"/counters/{counter.id}/",
    ]
    routes = [
        cast.route(tail) for tail in ("counters/", "counters/?archived=true", "counters/presets/", "events/")
    ]
    yield from (person.api.get(path).text for path in [*routes, counter.url])
    yield from (person.pages.get(path).text for path in pages)


def knowers(cast, counter, text=SECRET):
    readers = {role: each_shown(cast, getattr(cast, role), counter) for role in ("gm", "owner", "spectator")}
    return [role for role, shown in readers.items() if any(text in each for each in shown)]


def test_a_hidden_counter_is_nowhere_and_answers_as_a_missing_one(cast):
    start = cast.last_event
    counter = Driven(
        cast, preset="invasion", name=SECRET, visibility="hidden", home=f"character:{cast.pc.pk}"
    )
    counter.enter("limited")
    cast.gm.api.post(f"{counter.url}preset/")
    undo(cast)
    assert knowers(cast, counter) == knowers(cast, counter, "Whispers") == ["gm"]
    assert cast.owner.feed(start) == []
    assert cast.owner.api.get(counter.url).json() == cast.owner.api.get("/api/v1/counters/0/").json()
    assert counter.enter("limited", by=cast.owner).status_code == 404


def test_a_hidden_counters_trigger_is_revealed_without_the_counter(cast):
    counter = Driven(cast, preset="invasion", name=SECRET, visibility="hidden")
    counter.enter("moderate")
    cast.gm.api.post(counter.level(1, "trigger/"))
    assert knowers(cast, counter, "Whispers") == ["gm", "owner", "spectator"]
    assert knowers(cast, counter) == knowers(cast, counter, "Sabotage") == ["gm"]


def test_progress_only_shows_boxes_and_no_words_then_or_later(cast):
    counter = Driven(
        cast, kind="situation", visibility="progress", levels=[{"label": SECRET, "boxes": 2}, {}]
    )
    cast.gm.api.patch(counter.url, {"written": True})
    counter.enter("limited", "limited", text=SECRET)
    cast.gm.api.post(counter.level(1, "boxes/2/erase/"))
    assert knowers(cast, counter) == ["gm"]
    assert counter.read(cast.owner)["tracks"][0]["marked"] == 1
    cast.gm.api.put(counter.level(1, "boxes/1/"), {"text": "Tired"})
    cast.gm.api.patch(counter.level(1), {"label": ""})
    cast.gm.api.patch(counter.url, {"visibility": "open"})
    assert (knowers(cast, counter), counter.texts(cast.owner)[0][0]) == (["gm"], "Tired")


def test_closing_a_counter_to_progress_takes_its_words_out_of_the_log(cast):
    counter = Driven(cast, preset="character")
    counter.enter("limited", text=SECRET)
    assert knowers(cast, counter) == ["gm", "owner", "spectator"]
    cast.gm.api.patch(counter.url, {"visibility": "progress"})
    assert knowers(cast, counter) == ["gm"]


def test_a_trigger_reaches_players_only_while_it_is_revealed(cast):
    counter = Driven(
        cast, kind="event", home=f"character:{cast.pc.pk}", levels=[{"title": SECRET, "text": SECRET}, {}]
    )
    assert knowers(cast, counter) == ["gm"]
    counter.enter("limited", by=cast.owner)
    assert knowers(cast, counter) == ["gm"]
    cast.gm.api.post(counter.level(1, "trigger/"))
    assert knowers(cast, counter) == ["gm", "owner", "spectator"]
    undo(cast)
    assert knowers(cast, counter) == ["gm"]


def test_a_player_cannot_tell_which_levels_have_triggers(cast):
    def as_seen(level):
        start = cast.last_event
        counter = Driven(cast, kind="event", name="Twin", levels=[level, level, {}])
        counter.enter("limited")
        levels = [each | {"key": ""} for each in counter.levels(person=cast.owner)]
        page = cast.owner.pages.get(f"/counters/{counter.id}/").text
        return levels, [event["kind"] for event in cast.owner.feed(start)], len(page.split("<"))

    assert as_seen({"title": SECRET}) == as_seen({})


@pytest.mark.parametrize("home", ["scene", "character"])
def test_a_counter_is_as_secret_as_what_it_belongs_to(cast, home):
    scene = create_scene(cast.gm.member, {"name": "Vault"})
    counter = Driven(cast, name=SECRET, home=f"{home}:{scene.pk if home == 'scene' else cast.hidden_npc.pk}")
    assert knowers(cast, counter) == ["gm"]
    open_scene(cast.gm.member, scene.pk)
    set_hidden(cast.gm.member, cast.hidden_npc.pk, False)
    assert knowers(cast, counter) == ["gm", "owner", "spectator"]


def test_a_players_socket_hears_of_a_mark_and_of_hiding_but_of_no_trigger(live, cast):
    counter = Driven(cast, kind="event", levels=[{"title": SECRET}, {}])
    with from_now(live, cast, cast.owner) as socket:
        counter.enter("limited")
        heard = messages_until(socket, "counter.marked")
        cast.gm.api.patch(counter.url, {"visibility": "hidden", "name": SECRET})
        heard += messages_until(socket, "counter.changed")
    assert len(heard) == 2
    assert SECRET not in "".join(heard)


def test_players_hear_of_a_secret_entrys_undoing_only_if_it_changes_what_they_see(cast):
    counter = Driven(cast, preset="invasion", visibility="hidden")
    first, second, third = counter.entered("limited", "limited", "limited")
    cast.gm.api.post(counter.level(2, "trigger/"))

    def heard_of_undoing(number):
        start = cast.last_event
        undo(cast, number)
        return [event["kind"] for event in cast.owner.feed(start)]

    assert heard_of_undoing(first) == []
    assert heard_of_undoing(second) == ["action.undone"]  # the revealed trigger leaves their log
    cast.gm.api.patch(counter.url, {"visibility": "progress"})
    assert heard_of_undoing(third) == ["action.undone"]
