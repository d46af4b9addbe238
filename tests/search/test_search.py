from characters import actions as characters
from counters import actions as counters
from journal import actions as journal
from journal.search.matching import Query
from scenes import actions as scenes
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
