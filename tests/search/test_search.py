import pytest
from django.db import connection

from characters import actions as characters
from counters import actions as counters
from journal import actions as journal
from journal.models import Page
from journal.pages import reading
from journal.search import sources
from journal.search.matching import Query
from scenes import actions as scenes
from tests.cast import refusal
from tests.table.play import open_scene

FORMS = [
    ("acao", "Uma AÇÃO ousada"),
    ("ações", "uma ação"),
    ("dragao", "Três dragões"),
    ("espadas", "a espada"),
    ("navegar", "Navegamos de noite"),
    ("joão", "JOA\u0303O Conceição"),
    ("федор ежиков", "Фёдор Ёжиков"),
    ("крепость", "у стен КРЕПОСТИ"),
    ("дракон", "бой с драконами"),
    ("running", "She runs"),
    ("heroes", "a hero"),
    ("the", "The Salt Road"),
    ("lant", "Lanterns"),
    ("Dr. med.", "Dr. med."),
    ("~  quick", "~  quick"),
    ("<b>x</b>", "<b>x</b>"),
    ("=1+1", "=1+1"),
    ("o'brien & !", "O'Brien"),
]
OTHERS = [("йод", "иод"), ("salt sea", "The Salt Road"), ("ro", "The Salt Road"), ("²", "2")]


def found(cast, person, words, **more):
    results = person.api.get(cast.route("search/"), {"q": words, **more}).json()["results"]
    return [(each["kind"], each["title"]) for each in results]


def test_case_accents_and_endings_do_not_matter(db):
    assert [typed for typed, text in FORMS if not Query.of(typed).among([text])] == []
    assert [typed for typed, text in OTHERS if Query.of(typed).among([text])] == []


def test_each_kind_is_found_and_a_name_comes_first(cast):
    gm, scene = cast.gm.member, open_scene(cast).pk
    characters.edit_sheet(gm, cast.pc.pk, {"aspects": [{"text": "Afraid of owls"}]})
    characters.create_character(gm, "Owl", "npc")
    scenes.change_scene(gm, scene, {"name": "Barn", "zones": ["Owl loft"]})
    scenes.place_aspect(gm, scene, {"text": "Owls everywhere"})
    counters.create_counter(gm, {"name": "The owl wakes"})
    journal.write_post(gm, scene, "An <i>owl</i> calls.")
    assert found(cast, cast.spectator, "owl") == [
        ("character", "Owl"),
        ("character", "Iara Valente"),
        ("aspect", "Owls everywhere"),
        ("scene", "Barn"),
        ("counter", "The owl wakes"),
        ("post", "Gina · Barn"),
    ]
    page = cast.owner.pages.get(cast.table + "search/", {"q": "owl"}).text
    assert "An &lt;i&gt;<mark>owl</mark>&lt;/i&gt; calls." in page


def test_no_secret_is_found(cast):
    gm, scene = cast.gm.member, open_scene(cast).pk
    characters.edit_sheet(gm, cast.pc.pk, {"gm_notes": "kraken"})
    characters.edit_sheet(gm, cast.npc.pk, {"concept": "kraken"})
    characters.edit_sheet(gm, cast.hidden_npc.pk, {"description": "kraken"})
    scenes.change_scene(gm, scene, {"gm_notes": "kraken"})
    scenes.place_aspect(gm, scene, {"text": "kraken", "hidden": True})
    journal.write_post(gm, scenes.create_scene(gm, {"name": "kraken"}).pk, "kraken")
    counters.create_counter(gm, {"name": "kraken", "visibility": "hidden"})
    counters.create_counter(gm, {"kind": "event", "levels": [{"boxes": 1, "title": "kraken"}]})
    journal.write_post(gm, scene, "kraken", character=cast.hidden_npc.pk)
    assert len(found(cast, cast.gm, "kraken")) == 10
    assert found(cast, cast.owner, "kraken") == found(cast, cast.gm, "kraken", **{"as": "any"}) == []
    journal.write_post(cast.owner.member, scene, "siren", room="ooc", whisper_to=[cast.other.member.pk])
    assert [len(found(cast, each, "siren")) for each in (cast.other, cast.gm, cast.spectator)] == [1, 0, 0]


def test_posts_come_a_page_at_a_time_and_a_long_search_is_refused(cast):
    scene = open_scene(cast).pk
    posts = [journal.write_post(cast.gm.member, scene, "Fog.").pk for _each in range(21)]
    first = cast.owner.api.get(cast.route("search/"), {"q": "fog"}).json()
    second = cast.owner.api.get(first["next"]).json()
    assert ([each["id"] for each in first["results"] + second["results"]], second["next"]) == (
        posts[::-1],
        None,
    )
    for words in "a " * 13, "a" * 201, "\0":
        assert cast.owner.api.get(cast.route("search/"), {"q": words}).status_code == 400
        assert cast.owner.pages.get(cast.table + "search/", {"q": words}).status_code == 400


def write_pages(cast, count, **content):
    made = (
        Page(campaign=cast.campaign, author=cast.gm.member, audience="all", **{"title": "Quay", **content})
        for _each in range(count)
    )
    return [page.pk for page in Page.objects.bulk_create(made)]


def test_next_leads_to_every_page_and_post_once(cast):
    named, others = write_pages(cast, 22, title="Fog"), write_pages(cast, 23, text="Fog.")
    write_pages(cast, 30, text="[[-|fog|a label]]")
    scene = open_scene(cast).pk
    posts = [journal.write_post(cast.gm.member, scene, "Fog.").pk for _each in range(21)]
    hits, url = [], cast.route("search/?q=fog")
    while url:
        answer = cast.owner.api.get(url).json()
        hits, url = hits + answer["results"], answer["next"]
    assert [hit["id"] for hit in hits if hit["kind"] == "page"] == named[::-1] + others[::-1]
    assert [hit["id"] for hit in hits if hit["kind"] == "post"] == posts[::-1]
    assert f'href="?q=fog&amp;after={named[2]}"' in cast.owner.pages.get(cast.table + "search/?q=fog").text


def test_a_gms_part_changes_nothing_in_a_players_search(cast):
    *_older, page = write_pages(cast, 25, text="kraken")
    [bait] = write_pages(cast, 1, text=f"[[{cast.pc.key}|Iara Valente|]]")
    characters.rename(cast.owner.member, cast.pc.pk, "Kraken")

    def answers():
        asked = [{}, {"after": bait}, {"after": page}]
        return [cast.owner.api.get(cast.route("search/"), {"q": "kraken", **each}).json() for each in asked]

    before = answers()
    Page.objects.update(gm_text="kraken")
    assert answers() == before
    secret = journal.create_page(cast.gm.member, "kraken")
    assert cast.owner.api.get(cast.route("search/"), {"q": "kraken", "after": secret.pk}).status_code == 404


@pytest.mark.parametrize("part", ["title", "text", "gm_text"])
def test_ten_times_the_pages_take_no_more_reading(cast, monkeypatch, part):
    drawn = []
    monkeypatch.setattr(sources, "plain_words", lambda *given: drawn.append(1) or reading.plain_words(*given))

    def stemmed():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_stat_get_xact_function_calls('destino_lexemes'::regproc)")
            return cursor.fetchone()[0]

    def work():
        drawn.clear()
        before = stemmed()
        hits = [len(found(cast, person, "fog")) for person in (cast.gm, cast.owner)]
        return hits, len(drawn), stemmed() - before

    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL track_functions = 'all'")
    write_pages(cast, 30, **{part: "Fog"})
    few = work()
    write_pages(cast, 270, **{part: "Fog"})
    assert work() == few
    assert few[0] == [20, 0 if part == "gm_text" else 20]
    assert all(few[1:])


def test_a_text_of_any_length_is_searched_to_its_end(db):
    text = " ".join(f"{at:x}" * 8 for at in range(0x1000, 0xA000))
    assert len(text) > 1024 * 1024
    assert Query.of("first last").among([f"first {text} last", "first"]) == {0}
    assert Query.of("salt ²").among(["salt", "sea"]) == {0}


def test_a_page_with_more_words_than_postgres_indexes_is_refused(cast):
    words = [chr(0x20000 + at) * 200 for at in range(1400)]
    [page] = write_pages(cast, 1, text=" ".join(words[:1200]))
    reply = cast.gm.api.patch(f"/api/v1/pages/{page}/", {"gm_text": " ".join(words[1200:])})
    assert refusal(reply) == (409, "too_many")
    assert found(cast, cast.owner, "quay") == [("page", "Quay")]
