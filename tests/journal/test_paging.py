import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import actions as characters
from journal.actions import mark_read
from tests.journal.threads import fill, page, post
from tests.table.play import fight, make


def shown(response):
    return [int(number) for number in re.findall('data-number="([0-9]+)"', response.text)]


def link(response, words):
    return re.search(rf'href="\?([^"]*)">{words}<', response.text)[1].replace("&amp;", "&")


def test_a_thread_opens_at_the_first_unread_and_pages_both_ways(cast, scene):
    numbers = fill(cast, scene, 130)
    first = page(cast.owner, scene)
    assert shown(first) == numbers[:50]
    assert shown(page(cast.owner, scene, link(first, "Later"))) == numbers[50:100]
    latest = page(cast.owner, scene, link(first, "Latest"))
    assert shown(latest) == numbers[80:]
    assert shown(page(cast.owner, scene, link(latest, "Earlier"))) == numbers[30:80]
    # Looking at the end does not mark what was skipped as read.
    cast.owner.click(f"/scenes/{scene.pk}/story/read/", {f"post-{numbers[-1]}": "on"})
    assert page(cast.owner, scene, "latest=1").text.count("data-unread") == 49
    assert shown(page(cast.owner, scene)) == numbers[:50]
    assert f'href="?at={numbers[0]}#unread"' in latest.text

    mark_read(cast.owner.member, scene.pk, "story", numbers[19])
    assert shown(page(cast.owner, scene)) == numbers[17:70]
    mark_read(cast.owner.member, scene.pk, "story")
    assert shown(page(cast.owner, scene)) == numbers[80:]


def test_the_api_pages_both_ways(cast, scene):
    numbers = fill(cast, scene, 101)
    for query, expected in ("", numbers), (f"before={numbers[-1] + 1}", numbers[::-1]):
        found, url = [], f"/api/v1/scenes/{scene.pk}/posts/?{query}"
        while url:
            reply = cast.owner.api.get(url).json()
            found, url = found + [each["number"] for each in reply["results"]], reply["next"]
        assert found == expected


def test_a_long_thread_takes_no_more_queries_than_a_short_one(cast, scene):
    def add_a_full_post(name):
        pc = characters.create_character(cast.owner.member, name)
        make(cast.owner, pc, "test", skill="pilot")
        typed = cast.owner.api.post(cast.route("rolls/"), {"expression": "2d6", "character": pc.pk}).json()
        more = {"cites": [typed["event"] - 1, typed["event"]], "whisper_to": [cast.gm.member.pk]}
        post(cast.owner, scene, f"@{name}", character=pc.pk, with_tracks=True, **more)

    def counts():
        for person in cast.gm, cast.owner:
            routes = f"/api/v1/scenes/{scene.pk}/posts/?before={cast.last_event + 1}", cast.route("unread/")
            person.api.get("/api/v1/me/")  # a token's first use is a write
            assert person.pages.cookies
            with CaptureQueriesContext(connection) as queries:
                assert page(person, scene, "latest=1").status_code == 200
                assert all(person.api.get(route).json()["results"] for route in routes)
            yield len(queries)

    post(cast.gm, scene)
    add_a_full_post("Ana")
    short = list(counts())
    fill(cast, scene, 2000, character=cast.npc)
    for name in "Bia", "Cid", "Dora":
        add_a_full_post(name)
    assert list(counts()) == short


def test_the_thread_says_when_the_table_is_waiting(cast):
    scene = fight(cast, cast.pc, cast.npc).scene
    assert ['id="summons"' in page(person, scene).text for person in (cast.owner, cast.other)] == [
        True,
        False,
    ]
