import json
import re

from django.db import connection, transaction

from campaigns import log
from campaigns.actions import change_role, raise_pause
from characters import actions as characters
from counters.actions import create_counter
from journal.actions import say
from scenes import actions as scenes
from tests.cast import HIDDEN_NAME, route_of
from tests.table.play import fight, make, undo
from tests.table.sockets import events, from_now, messages_until, open_socket


def test_a_socket_sends_the_same_events_as_the_feed(live, cast):
    with open_socket(live, cast.owner, cast.route("live/")) as socket:
        cast.owner.api.post(cast.route("rolls/"), {"expression": "4dF+2", "character": cast.pc.pk})
        cast.gm.api.post(route_of(cast.npc, "moves/test/"), {"inputs": {"skill": "melee"}})
        say(cast.gm.member, "Not for players", hidden=True)
        say(cast.spectator.member, "Olá, Фёдор")
        feed = cast.owner.feed()
        assert events(socket, len(feed)) == feed


def test_a_socket_resumes_with_nothing_missed_or_repeated_past_one_batch(live, cast):
    left_at, missed = cast.last_event, log.BATCH + 20
    with transaction.atomic():
        for line in range(missed):
            say(cast.gm.member, str(line))
    with open_socket(live, cast.owner, cast.route(f"live/?after={left_at}")) as socket:
        say(cast.gm.member, str(missed))
        heard = events(socket, missed + 1)
    assert [event["data"]["text"] for event in heard] == [str(line) for line in range(missed + 1)]
    assert cast.owner.feed(left_at) == heard


def test_a_change_of_role_applies_to_the_next_event(live, cast):
    with from_now(live, cast, cast.other) as socket:
        change_role(cast.gm.member, cast.other.member.pk, "gm")
        say(cast.gm.member, "Between GMs", hidden=True)
        assert events(socket, 2)[1]["data"]["text"] == "Between GMs"
        change_role(cast.gm.member, cast.other.member.pk, "player")
        say(cast.gm.member, "No longer theirs", hidden=True)
        say(cast.gm.member, "For all")
        assert [event["data"].get("text") for event in events(socket, 2)] == [None, "For all"]


def test_a_secret_sends_a_player_nothing_at_all(live, cast):
    gm, hidden = cast.gm.member, cast.hidden_npc.pk
    conflict = fight(cast, cast.pc, cast.npc)
    with (
        from_now(live, cast, cast.owner) as program,
        from_now(live, cast, cast.owner, "table") as table,
        from_now(live, cast, cast.owner, "page") as page,
        from_now(live, cast, cast.gm, "table") as gms_table,
    ):
        characters.adjust_pool(gm, hidden, "fate_points", -1)
        characters.edit_sheet(gm, cast.pc.pk, {"gm_notes": "Cursed"})
        characters.edit_sheet(gm, cast.npc.pk, {"skills": {"melee": 5}})
        cast.gm.api.post(cast.route("rolls/"), {"expression": "4dF", "character": hidden})
        cast.other.api.post(cast.route("rolls/"), {"expression": "4dF", "hidden": True})
        say(gm, "The last secret", hidden=True)
        assert HIDDEN_NAME in "".join(messages_until(gms_table, "The last secret"))
        scenes.add_npcs(gm, scenes.create_scene(gm, {"name": "Crypt"}).pk, "Ghoul")
        scenes.place_aspect(gm, conflict.scene_id, {"text": "Leaky", "hidden": True})
        undo(cast, cast.last_event)
        scenes.add_fighter(gm, conflict.pk, hidden)
        make(cast.gm, cast.hidden_npc, "test", skill="stealth")
        make(cast.gm, cast.pc, "test", hidden=True, skill="alertness")
        raise_pause(gm)
        news = f'id="news" value="{cast.last_event}"'
        assert events(program, 1)[0]["number"] == cast.last_event
        assert len(messages_until(page, news)) == 1
        *earlier, last = messages_until(table, news)
        assert all(message.count("hx-swap-oob") == 1 and ":#here" in message for message in earlier)
        assert [each for each in re.findall(':#([a-z-]+)"', last) if each != "here"] == ["lines", "pause"]


def test_a_socket_that_names_a_secret_or_nonsense_is_only_told_to_fetch_its_page(live, cast):
    gm = cast.gm.member
    scene = scenes.create_scene(gm, {"name": "Crypt"})
    counter = create_counter(gm, {"preset": "clock", "visibility": "hidden"})
    asked = [
        f"sheet/?character={cast.hidden_npc.pk}",
        "sheet/?character=x",
        f"counters/?counter={counter.pk}",
        f"thread/?scene={scene.pk}&room=story",
        "thread/?room=attic",
    ]
    for tail in asked:
        with open_socket(live, cast.owner, f"{cast.table}live/{tail}&after={cast.last_event}") as socket:
            characters.rename(gm, cast.npc.pk, tail)
            assert messages_until(socket, "news") == [
                f'<data id="news" value="{cast.last_event}" data-stale="yes" hidden></data>'
            ]


def test_undoing_an_opening_takes_the_scene_off_every_page_of_a_player(live, cast):
    scenes.open_scene(cast.gm.member, scenes.create_scene(cast.gm.member, {"name": "Crypt"}).pk)
    with from_now(live, cast, cast.owner, "table") as table, from_now(live, cast, cast.owner, "page") as page:
        undo(cast, cast.last_event)
        for socket, redrawn in (table, "morph:#middle"), (page, 'data-stale="yes"'):
            assert "Crypt" not in "".join(messages_until(socket, redrawn))


def test_only_the_last_point_and_the_first_redraw_the_choices_that_they_pay_for(live, cast):
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"concept": "Pilot of the flats"})
    make(cast.owner, cast.pc, "test", skill="pilot")
    held, offers = cast.sheet(cast.pc)["fate_points"], []
    with from_now(live, cast, cast.owner, "table") as table:
        for by in (1 - held, -1, 1, 1):
            characters.adjust_pool(cast.gm.member, cast.pc.pk, "fate_points", by)
            message = messages_until(table, f'value="{cast.last_event}" data-stale=""')[-1]
            offers.append(("-offers" in message, "/exchanges/" in message))
    assert offers == [(False, False), (True, False), (True, True), (False, False)]


def test_each_table_gets_its_own_view_of_one_event(live, cast):
    with from_now(live, cast, cast.owner, "table") as player, from_now(live, cast, cast.gm, "table") as gm:
        characters.edit_sheet(cast.gm.member, cast.npc.pk, {"description": "Gold teeth"})
        cast.gm.api.post(
            cast.route("rolls/"), {"expression": "4dF+1", "character": cast.npc.pk, "note": "Leaps"}
        )
        players, gms = ("".join(messages_until(socket, "Leaps")) for socket in (player, gm))
    assert "Gold teeth" in players
    for rating in ("Melee Weapons", "Modifier +1"):
        assert (rating in gms, rating in players) == (True, False)


def test_an_open_page_makes_a_member_here_and_a_program_does_not(live, cast, monkeypatch):
    monkeypatch.setattr("campaigns.live.hub.LEAVING_SECONDS", 0)

    def wait_until_here(*names):
        while (here := who_is_here()) != set(names):
            messages_until(watcher, ":#here")  # fails unless the table is told of each change
        return here

    def who_is_here():
        return {
            each["name"] for each in cast.gm.api.get(cast.route("members/")).json()["results"] if each["here"]
        }

    with from_now(live, cast, cast.gm, "table") as watcher, from_now(live, cast, cast.other):
        with from_now(live, cast, cast.owner, "page"):
            assert wait_until_here("Gina", "Olga") == {"Gina", "Olga"}
        assert wait_until_here("Gina") == {"Gina"}


def test_delivery_recovers_after_the_listening_connection_is_lost(live, cast, monkeypatch):
    monkeypatch.setattr("campaigns.live.hub.RETRY_SECONDS", 0.2)
    with from_now(live, cast, cast.owner) as socket:
        for line in ("Connected", "Listening"):
            say(cast.gm.member, line)
            messages_until(socket, line)
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND query LIKE 'LISTEN %'"
            )
            assert cursor.fetchall() == [(True,)]
        for line in ("While deaf", "Afterwards"):
            say(cast.gm.member, line)
            assert [json.loads(each)["data"]["text"] for each in messages_until(socket, line)] == [line]


def test_a_quiet_table_forgets_what_it_has_sent_and_sends_it_again(live, cast):
    def regions_after_a_rename():
        characters.rename(cast.gm.member, cast.npc.pk, f"Captain {cast.last_event}")
        return "".join(messages_until(table, f'value="{cast.last_event}"'))

    with from_now(live, cast, cast.owner, "table") as table:
        assert ["Iara" in regions_after_a_rename() for _ in range(2)] == [True, False]
        room = live.server.config.app.application.hub.rooms[cast.campaign.pk]
        for _ in range(2):
            room.forget_if_quiet()
        assert "Iara" in regions_after_a_rename()
