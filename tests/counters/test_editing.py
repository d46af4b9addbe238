import pytest

from characters.actions import create_character
from counters.models import Counter
from destino import demo
from scenes.actions import create_scene, open_scene
from tests.cast import page_of
from tests.counters.driver import Driven, refusal, undo


def shape(counter, side="main"):
    return [len(level["boxes"]) for level in counter.levels(side)]


def test_the_presets_have_the_sources_shapes(cast):
    character, foes, chase, invasion = (
        Driven(cast, preset=key) for key in ("character", "foes", "chase", "invasion")
    )
    assert (shape(character), shape(foes), shape(invasion)) == ([2, 1, 1, 1], [4, 4, 2, 1], [1] * 5)
    assert (shape(chase, "success"), shape(chase, "failure")) == ([2] * 5, [2] * 3)
    assert [(each.read()["mode"], each.read()["written"]) for each in (character, foes, invasion)] == [
        ("by_severity", True),
        ("by_severity", False),
        ("sequential", False),
    ]


@pytest.mark.parametrize("segments", [1, 8, 50])
def test_a_clock_is_drawn_round_with_a_wedge_for_each_segment(cast, segments):
    clock = Driven(cast, preset="clock", segments=segments)
    assert cast.other.pages.get(f"/counters/{clock.id}/").text.count('class="wedge') == segments


def test_each_player_character_gets_a_counter_in_one_action(cast):
    second = create_character(cast.other.member, "Bento")
    made = cast.gm.api.post(cast.route("counters/party/"), {"preset": "character"}).json()["results"]
    assert [each["character"] for each in made] == [cast.pc.pk, second.pk]
    undo(cast)
    assert cast.gm.api.get(cast.route("counters/")).json()["results"] == []


@pytest.mark.parametrize(
    "body",
    [
        {"levels": []},
        {"levels": [{}] * 51},
        {"levels": [{"boxes": 51}]},
        {"levels": [{"boxes": 0}]},
        {"kind": "contest", "levels": [{"side": "success"}]},
        {"kind": "event", "levels": [{"side": "failure"}]},
        {"preset": "clock", "segments": 51},
        {"preset": "none"},
        {"home": "scene:999"},
    ],
)
def test_what_is_no_counter_is_refused(cast, body):
    assert cast.gm.api.post(cast.route("counters/"), body).status_code == 400
    assert not Counter.objects.exists()


def test_fifty_levels_of_fifty_boxes_is_the_most(cast):
    tall = Driven(cast, kind="event", levels=[{"boxes": 50}] * 50)
    assert tall.enter("dramatic").status_code == 200
    assert cast.gm.pages.get(f"{cast.table}counters/").text.count('name="tick"') == 2496
    assert refusal(cast.gm.api.post(f"{tall.url}levels/")) == (400, "too_many")
    assert cast.gm.api.patch(tall.level(1), {"boxes": 51}).status_code == 400


def test_levels_are_added_moved_and_removed_with_their_marks_in_place(cast):
    foes = Driven(cast, preset="foes")
    foes.enter("intense")
    cast.gm.api.post(f"{foes.url}levels/", {"boxes": 7, "severity": "limited", "position": 1})
    cast.gm.api.patch(foes.level(4), {"position": 3})
    cast.gm.api.delete(foes.level(2))
    assert (shape(foes), foes.filled()) == ([7, 2, 4, 1], [0, 1, 0, 0])
    undo(cast)
    assert shape(foes) == [7, 4, 2, 4, 1]


def test_editing_never_drops_a_mark_or_the_last_level(cast):
    clock = Driven(cast, preset="clock")
    assert refusal(cast.gm.api.delete(clock.level(1))) == (409, "last_level")
    clock.enter("intense")
    assert refusal(cast.gm.api.delete(clock.level(1))) == (409, "box_marked")
    assert refusal(cast.gm.api.patch(clock.level(1), {"boxes": 2})) == (409, "box_marked")
    assert cast.gm.api.patch(clock.level(1), {"boxes": 4}).status_code == 200


def test_the_second_editor_of_a_trigger_is_shown_the_firsts_words(cast):
    event = Driven(cast, preset="event")
    cast.gm.api.patch(event.level(1), {"text": "Rain", "seen": {"text": ""}})
    late = cast.gm.api.patch(event.level(1), {"text": "Snow", "seen": {"text": ""}})
    assert (*refusal(late), late.json()["current"]) == (409, "overtaken", "Rain")


def test_the_fill_mode_is_each_counters_own(cast):
    foes = Driven(cast, preset="foes")
    cast.gm.api.patch(foes.url, {"mode": "sequential"})
    foes.enter("intense", "moderate")
    assert foes.filled() == [4, 1, 0, 0]


def test_a_saved_preset_keeps_the_shape_and_triggers_but_no_marks(cast):
    original = Driven(cast, preset="invasion", name="Siege")
    cast.gm.api.patch(original.level(1), {"boxes": 3, "title": "Drums"})
    original.enter("dramatic")
    key = cast.gm.api.post(f"{original.url}preset/").json()["key"]
    copy = Driven(cast, preset=key)
    assert (copy.read()["name"], shape(copy), copy.filled()) == ("Siege", [3, 1, 1, 1, 1], [0] * 5)
    assert (copy.levels()[0]["trigger"]["title"], copy.triggers()) == ("Drums", ["armed"] * 5)
    cast.gm.api.delete(f"/api/v1/counter-presets/{key}/")
    assert key not in [
        each["key"] for each in cast.gm.api.get(cast.route("counters/presets/")).json()["results"]
    ]


def test_a_counter_shows_where_it_belongs_and_on_the_table(cast):
    scene = create_scene(cast.gm.member, {"name": "Ferry"})
    open_scene(cast.gm.member, scene.pk)
    counter = Driven(cast, preset="clock", name="Fuse")
    places = {"table": cast.table, "sheet": page_of(cast.pc), "scene": scene.get_absolute_url()}

    def shown_on():
        return [
            name
            for name, path in places.items()
            if f'id="counter-{counter.id}"' in cast.other.pages.get(path).text
        ]

    assert shown_on() == ["table"]
    cast.gm.api.patch(counter.url, {"home": f"character:{cast.pc.pk}"})
    assert shown_on() == ["table", "sheet"]
    cast.gm.api.patch(counter.url, {"home": f"scene:{scene.pk}"})
    assert shown_on() == ["table", "scene"]
    undo(cast)
    assert shown_on() == ["table", "sheet"]
    cast.gm.api.patch(counter.url, {"archived": True})
    assert shown_on() == []


def test_an_archived_counter_is_listed_apart_and_takes_no_entries(cast):
    clock = Driven(cast, preset="clock")
    cast.gm.api.patch(clock.url, {"archived": True})
    listed = [
        cast.other.api.get(cast.route(f"counters/{query}")).json()["results"]
        for query in ("", "?archived=true")
    ]
    assert [[each["id"] for each in found] for found in listed] == [[], [clock.id]]
    assert refusal(clock.enter("limited")) == (409, "counter_closed")


def test_a_deleted_counter_comes_back_by_undo(cast):
    clock = Driven(cast, preset="clock")
    clock.enter("moderate")
    cast.gm.api.delete(clock.url)
    assert cast.gm.api.get(clock.url).status_code == 404
    undo(cast)
    assert clock.filled() == [2]


def test_names_stay_text(cast):
    name = "<b>x</b> =1+1 Фёдор"
    counter = Driven(cast, kind="event", name=name, levels=[{"label": name, "title": name, "text": name}] * 2)
    counter.enter("limited", text=name)
    cast.gm.api.post(counter.level(1, "trigger/"))
    for path in cast.table, f"/counters/{counter.id}/", f"{cast.table}history/":
        page = cast.gm.pages.get(path).text
        assert "&lt;b&gt;x&lt;/b&gt; =1+1 Фёдор" in page
        assert "<b>x</b>" not in page


def test_the_demo_has_a_counter_of_each_kind(db):
    demo.install()
    of_built_in_games = Counter.objects.filter(campaign__definition_key="")
    assert sorted(of_built_in_games.values_list("kind", flat=True)) == ["contest", "event", "situation"]
