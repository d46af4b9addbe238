import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import create_token
from campaigns.actions import create_campaign
from characters import actions as characters
from counters import actions as counters
from journal import actions as journal
from scenes import actions as scenes
from tests.cast import Person, page_of, route_of, seat
from tests.table.play import answer, fight, make, undo


def add_one_of_everything(cast, conflict, name):
    gm, player = cast.gm.member, seat(cast.gm, Person(name))
    for person in (cast.gm, cast.owner):
        create_campaign(person.user, name, "fatebr")
        create_token(person.user, name)
    pc = characters.create_character(player.member, name).pk
    characters.submit(player.member, pc)
    characters.adjust_pool(player.member, pc, "fate_points", -1)
    player.api.post(cast.route("rolls/"), {"expression": "4dF", "character": pc})
    player.api.post(cast.route("messages/"), {"text": name, "character": pc})
    mine, retired, deleted = characters.clone(gm, cast.npc.pk, 3)
    for character in (mine, deleted):
        characters.hand_over(gm, character.pk, cast.owner.member.pk)
    characters.set_retired(gm, retired.pk, True)
    characters.delete_character(gm, deleted.pk)
    characters.add_row(gm, cast.pc.pk, "extras", {"name": name})
    characters.add_field(gm, cast.pc.pk, {"label": name})
    scenes.create_scene(gm, {"name": name})
    foe, lurker = (scenes.add_npcs(gm, conflict.scene_id, name, hidden=hidden)[0] for hidden in (False, True))
    for npc in (foe, lurker):
        scenes.add_fighter(gm, conflict.pk, npc.pk)
        aspect = scenes.place_aspect(
            gm, conflict.scene_id, {"text": name, "character": npc.pk, "free_for": pc}
        )
        make(cast.gm, npc, "attack", target=cast.pc.pk)
    scenes.remove_aspect(gm, aspect.pk)
    undo(cast, cast.last_event)
    answer(cast.owner, make(cast.owner, cast.pc, "test", skill="pilot"), "roller", "point")
    for home in "", f"scene:{conflict.scene_id}", f"character:{cast.pc.pk}":
        counter = counters.create_counter(gm, {"preset": "invasion", "home": home})
    counters.enter(gm, [counters.Entry(counter.pk, "limited")])
    counters.save_preset(gm, counter.pk)
    page = journal.create_page(
        gm, name, audience="all", text=f"Salt [[Iara Valente]] [[{name}]]", tags=[name]
    )
    journal.show_page(gm, page.pk)
    journal.write_post(gm, conflict.scene_id, "Salt")
    elsewhere = fight(cast, mine)
    scenes.place_aspect(gm, elsewhere.scene_id, {"text": name})


def query_counts(cast, conflict, person):
    pages = ["/", "/profile/tokens/", page_of(cast.pc)]
    pages += [cast.table + tail for tail in ("", "characters/", "people/", "log/?before=999")]
    pages += [cast.table + tail for tail in ("scenes/", "counters/", "history/")] + [
        f"/scenes/{conflict.scene_id}/"
    ]
    pages += [cast.table + tail for tail in ("journal/", "search/?q=salt", "find/?q=a", "home/")]
    pages += [page_of(cast.pc, tail) for tail in ("history/", "moves/", "moves/attack/", "moves/compel/")]
    routes = ["/api/v1/campaigns/", "/api/v1/tokens/", route_of(cast.pc), route_of(cast.pc, "fields/")]
    routes += [
        cast.route(tail) for tail in ("characters/", "characters/?deleted=true", "members/", "events/")
    ]
    routes += [cast.route(tail) for tail in ("scenes/", "counters/", "aspects/", "exchanges/", "pages/")]
    routes += [
        f"/api/v1/conflicts/{conflict.pk}/",
        route_of(cast.pc, "moves/"),
        route_of(cast.pc, "history/"),
    ]
    if person is cast.gm:
        pages += [f"/scenes/{conflict.scene_id}/{tail}" for tail in ("end/", "cast/")]
        routes += [cast.route("invites/"), cast.route("session/start/")]
    person.api.get("/api/v1/me/")  # a token's first use is a write
    counts = {}
    for client, paths in ((person.pages, pages), (person.api, routes)):
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200, path
            counts[path] = len(queries)
    return counts


@pytest.mark.parametrize("role", ["gm", "owner"])
def test_query_counts_stay_the_same_when_rows_double(cast, role):
    counts, conflict = [], fight(cast, cast.pc, cast.npc)
    # Few enough for the log to be read in one batch, each of which costs the same again.
    for names in ("ab", "cd"):
        for name in names:
            add_one_of_everything(cast, conflict, name)
        counts.append(query_counts(cast, conflict, getattr(cast, role)))
    assert counts[0] == counts[1]


def test_the_table_in_a_conflict_with_unread_posts_takes_at_most_15(cast, django_assert_max_num_queries):
    conflict = fight(cast, cast.pc, cast.npc)
    make(cast.gm, cast.npc, "attack", target=cast.pc.pk)
    journal.write_post(cast.gm.member, conflict.scene_id, "Salt")
    browser = cast.owner.pages
    with django_assert_max_num_queries(15):
        assert browser.get(cast.table).status_code == 200
