"""What Ctrl-K lists."""

import pytest
from django.utils import translation

from campaigns import actions as campaigns
from campaigns.models import Member
from characters import actions as characters
from counters import actions as counters
from destino.finder.finding import ROWS_A_GROUP, find
from destino.finder.matching import Fit, Sought
from destino.finder.written import SHEETS
from journal import actions as journal
from journal.models import Audience
from rules.systems import SYSTEMS
from scenes import actions as scenes
from tests.cast import HIDDEN_NAME, page_of, refusal
from tests.systems.casts import gather_for, write_garra
from tests.table.play import fight, open_scene


def rows(cast, person, typed, **more):
    groups = person.api.get(cast.route("find/"), {"q": typed, **more}).json()["groups"]
    return [{"kind": group["kind"], **row} for group in groups for row in group["results"]]


def titles(cast, person, typed, **more):
    return [row["title"] for row in rows(cast, person, typed, **more)]


@pytest.mark.parametrize(
    ("typed", "title", "fit"),
    [
        ("JOAO", "Joa\u0303o", Fit.WHOLE),
        ("федор еж", "Фёдор Ёжиков", Fit.START),
        ("athl mar", "Marina: Athletics +4", Fit.WORDS),
        ("o'b", "Sean O'Brien", Fit.WORDS),
        ("master", "Harbourmaster", Fit.INSIDE),
        ("京", "東京", Fit.INSIDE),
        ("ar", "Marina", None),
        ("иод", "Йод", None),
        ("mar fight", "Marina: Athletics +4", None),
    ],
)
def test_how_well_a_title_fits(typed, title, fit):
    assert Sought(typed).fit(title) is fit


def test_each_kind_is_found_with_the_best_match_first(cast):
    gm = cast.gm.member
    squire = characters.create_character(gm, "Old Saltbeard", "npc")
    scene = open_scene(cast, name="Salt flats")
    page = journal.create_page(gm, "Salt")
    counter = counters.create_counter(gm, {"name": "Basalt falls", "preset": "clock"})
    found = [(row["kind"], row["url"]) for row in rows(cast, cast.gm, "salt") if row["kind"] != "action"]
    kinds = {"page": page, "scene": scene, "character": squire, "counter": counter}
    assert found == [(kind, each.get_absolute_url()) for kind, each in kinds.items()]
    assert rows(cast, cast.owner, "peop")[0]["url"] == f"{cast.table}people/"


def test_secrets_are_found_only_by_those_who_may_see_them(cast):
    gm = cast.gm.member
    scenes.create_scene(gm, {"name": "Zebra crossing"})
    journal.create_page(gm, "Zebu prices", audience=Audience.GMS)
    journal.create_page(cast.owner.member, "Zeb, my diary")
    counters.create_counter(gm, {"name": "Zeb wakes", "preset": "clock", "visibility": "hidden"})
    characters.delete_character(gm, characters.create_character(gm, "Zeb the deleted", "npc").pk)

    found = {row["title"]: row["secret"] for row in rows(cast, cast.gm, "zeb") if row["kind"] != "action"}
    assert found == dict.fromkeys([HIDDEN_NAME, "Zebra crossing", "Zebu prices", "Zeb wakes"], True)
    assert titles(cast, cast.owner, "zeb") == ["Zeb, my diary"]
    assert titles(cast, cast.other, "zeb") == titles(cast, cast.spectator, "zeb") == []
    for preview in "any", cast.owner.member.pk:
        assert titles(cast, cast.gm, "zeb", **{"as": preview}) == []
    assert HIDDEN_NAME not in cast.other.pages.get(f"{cast.table}find/").text


def test_a_roll_is_offered_to_those_who_run_the_character(cast):
    for person in cast.owner, cast.gm:
        [roll] = rows(cast, person, "iar pil")
        assert (roll["title"], roll["character"]) == ("Iara Valente: Pilot +4", cast.pc.pk)
        assert (roll["opens"], roll["url"]) == ("dialog", page_of(cast.pc, "moves/test/?trait=pilot"))
    assert titles(cast, cast.owner, "athl") == ["Iara Valente: Athletics 0"]
    assert titles(cast, cast.other, "iar pil") == titles(cast, cast.owner, "toll melee") == []


def test_a_move_with_nothing_to_ask_is_made_at_once(cast):
    fight(cast, cast.pc, cast.npc)
    moves = cast.owner.pages.get(page_of(cast.pc, "moves/")).context["moves"].by_group
    for label, asks in ((move.label, move.asks) for each in moves.values() for move in each):
        row = rows(cast, cast.owner, f"iara valente {label}")[0]
        assert (row["title"], row["opens"]) == (f"Iara Valente: {label}", "dialog" if asks else "nothing")
        assert ("hx-post" in cast.owner.pages.get(f"{cast.table}find/", {"q": row["title"]}).text) or asks


def test_a_trait_fills_the_input_that_it_fills_on_the_sheet(db):
    cast = write_garra(gather_for("werewolf"))
    assert rows(cast, cast.owner, "dext")[0]["url"].endswith("?attribute=dexterity")
    assert rows(cast, cast.owner, "garra dodge 4")[0]["url"].endswith("?trait=dodge")


def test_the_buttons_follow_the_role_and_the_state_of_play(cast):
    assert titles(cast, cast.gm, "conflict") == []
    assert titles(cast, cast.owner, "new")[:2] == ["New page", "New character"]
    assert titles(cast, cast.spectator, "new") == titles(cast, cast.owner, "settings") == []
    assert titles(cast, cast.spectator, "pause") == ["Safety pause"]
    conflict = fight(cast, cast.pc, cast.npc)
    assert titles(cast, cast.gm, "the conflict")[0] == "End the conflict"
    assert titles(cast, cast.owner, "end the conflict") == titles(cast, cast.gm, "start a conflict") == []
    assert rows(cast, cast.gm, "new npc")[0]["url"] == f"/scenes/{conflict.scene_id}/npcs/"


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["picture", "mood", "cover", "undo", "clock", "end turn"]),
        ("pt-br", ["imagem", "clima", "capa", "desfazer", "relogio", "fim turno"]),
        ("ru", ["картинка", "настроение", "обложка", "отменить", "часы", "конец хода"]),
    ],
)
def test_the_obvious_words_find_their_buttons(cast, language, words):
    fight(cast, cast.pc, cast.npc)
    gm = Member.objects.get(pk=cast.gm.member.pk)
    tails = ["#picture", "#look", "#look", "/history/", "?preset=clock", "?round=1"]
    with translation.override(language):
        for typed, tail in zip(words, tails, strict=True):
            urls = [str(each.url) for group in find(gm, typed) for each in group.results]
            assert any(url.endswith(tail) for url in urls), typed


def test_a_turn_is_ended_by_whoever_runs_the_fighter_and_only_once(cast):
    fight(cast, cast.pc, cast.npc)
    assert titles(cast, cast.other, "end turn") == titles(cast, cast.owner, "mood") == []
    [row] = rows(cast, cast.owner, "end turn")
    assert [cast.owner.click(row["url"], {}).status_code for _ in range(2)] == [204, 409]
    assert titles(cast, cast.owner, "end turn") == []


def test_an_aspect_or_a_stunt_leads_to_its_place_on_the_sheet(cast):
    written = {"aspects": [{"text": "Lungs like an organ"}], "extras": [{"name": "Bark of iron"}]}
    for each in cast.pc, cast.npc:
        characters.edit_sheet(cast.gm.member, each.pk, written)
    for typed, kind in ("lungs", "aspect"), ("bark", "entry"):
        assert [row["character"] for row in rows(cast, cast.gm, typed)] == [cast.pc.pk, cast.npc.pk]
        [row] = rows(cast, cast.owner, typed)
        page, anchor = row["url"].split("#")
        assert (row["kind"], page) == (kind, page_of(cast.pc))
        assert f'id="{anchor}"' in cast.owner.pages.get(page).text
    cast.gm.api.patch(cast.route(""), {"open_sheets": False})
    assert titles(cast, cast.other, "lungs") == titles(cast, cast.other, "bark") == []


def test_a_placed_aspect_is_found_unless_it_is_hidden(cast):
    scene = open_scene(cast)
    for text, hidden in ("Fog bank", False), ("Fog wraith", True):
        scenes.place_aspect(cast.gm.member, scene.pk, {"text": text, "hidden": hidden})
    assert [row["opens"] for row in rows(cast, cast.gm, "fog")] == ["dialog", "dialog"]
    assert [(row["title"], row["url"]) for row in rows(cast, cast.owner, "fog")] == [
        ("Fog bank", scene.get_absolute_url())
    ]


def test_in_a_crowd_the_party_and_whoever_has_the_turn_come_first(cast):
    crowd = characters.create_npcs(cast.gm.member, "Deckhand", SHEETS, sheet={"skills": {"pilot": 1}})
    fight(cast, crowd[-1], cast.pc, *crowd[:-1])
    assert titles(cast, cast.gm, "pilot")[:3] == [
        f"Deckhand {SHEETS}: Pilot +1",
        "Iara Valente: Pilot +4",
        "Deckhand: Pilot +1",
    ]
    characters.edit_sheet(cast.gm.member, crowd[-1].pk, {"skills": {"pilot": None}})
    assert titles(cast, cast.gm, "pilot")[0] == "Iara Valente: Pilot +4"


def test_a_preview_and_an_archived_campaign_offer_no_actions(cast):
    as_owner = cast.owner.member.pk
    [row] = rows(cast, cast.gm, "iara", **{"as": as_owner})
    assert row["url"] == page_of(cast.pc, f"?as={as_owner}")
    campaigns.set_archived(cast.gm.member, True)
    assert titles(cast, cast.gm, "iara") == ["Iara Valente"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_row_leads_somewhere(db, system):
    cast = gather_for(system)
    open_scene(cast, cast.npc)
    for person in cast.gm, cast.owner:
        found = {row["url"]: row for typed in ["", "new", *"acdes"] for row in rows(cast, person, typed)}
        for url, row in found.items():
            assert person.pages.get(url).status_code == 200 or row["opens"] == "nothing", row
        assert any(row["kind"] == "action" and row["character"] for row in found.values())


def test_a_crowd_gives_few_rows_and_the_named_one_is_among_them(cast):
    for number in range(1, 13):
        characters.create_character(cast.gm.member, f"Deckhand {number}", "npc")
    assert len(rows(cast, cast.gm, "deck")) == 2 * ROWS_A_GROUP
    assert titles(cast, cast.gm, "deck 12 pilot") == ["Deckhand 12: Pilot 0"]


@pytest.mark.parametrize("typed", ["x" * 201, "a b c d e f g h i j k l m", "\x00"])
def test_too_much_or_unreadable_text_is_refused(cast, typed):
    assert refusal(cast.gm.api.get(cast.route("find/"), {"q": typed}))[0] == 400
