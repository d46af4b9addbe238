import pytest
from django.utils.html import escape

from characters import actions
from characters.models import Character
from tests.cast import page_of, route_of
from tests.play.game import Game
from tests.systems.casts import gather_for

NAMES = ["Фёдор Ёжиков", "João Conceição", "Dr. med.", "~  quick", "<b>x</b>", "=1+1", '100% "_\\']


@pytest.mark.parametrize("name", NAMES)
def test_any_name_can_be_made_found_renamed_and_deleted_and_stays_text(cast, name):
    cast.owner.click(f"{cast.table}characters/new/", {"name": name})
    character = Character.objects.get(name=name)
    cast.owner.api.post(route_of(character, "pools/fate_points/adjust/"), {"by": -1})
    cast.owner.api.patch(route_of(character), {"sheet": {"skills": {name: 1}, "aspects": [{"text": name}]}})
    cast.owner.api.post(route_of(character, "moves/test/"), {"inputs": {"skill": name}})
    for path in (cast.table, f"{cast.table}characters/", page_of(character)):
        page = cast.owner.pages.get(path).text
        assert escape(name) in page
        assert "<b>x</b>" not in page
    assert actions.clone(cast.gm.member, character.pk)[0].name == f"{name} 2"
    assert cast.owner.api.patch(route_of(character), {"name": name * 2}).json()["name"] == name * 2
    cast.owner.click(page_of(character, "delete/"))
    assert "<b>x</b>" not in cast.owner.pages.get(f"{cast.table}characters/").text
    assert cast.owner.api.get(route_of(character)).status_code == 404


def test_a_skill_may_share_its_name_with_a_method_of_dict(cast):
    words = ["items", "keys", "values"]
    cast.gm.api.patch(cast.route(), {"options": {"skill_list": words}})
    cast.gm.api.patch(route_of(cast.pc), {"sheet": {"skills": dict.fromkeys(words, 1)}})
    for path in (f"{cast.table}settings/", page_of(cast.pc, "moves/test/")):
        assert '<option value="items"' in cast.gm.pages.get(path).text


def test_harm_to_one_of_three_namesakes_changes_only_it(cast):
    thugs = [actions.create_character(cast.gm.member, "Thug", "npc") for _ in "123"]
    cast.gm.api.post(route_of(thugs[1], "tracks/physical_stress/mark/"), {"box": 1})
    assert [any(cast.sheet(thug)["physical_stress"]) for thug in thugs] == [False, True, False]


@pytest.mark.parametrize("name", ["Thug", "Thug 7", "Unit 999998", "x" * 100], ids=lambda name: name[:12])
def test_copies_added_and_removed_never_share_a_label(cast, name):
    cast.gm.click(f"{cast.table}characters/new/?kind=npc", {"name": name, "count": 3})
    made = Character.objects.filter(name__startswith=name[:4]).order_by("pk")
    first, second, third = made.all()
    actions.delete_character(cast.gm.member, second.pk)
    for original in (first, third):
        actions.clone(cast.gm.member, original.pk)
    assert len({each.name for each in made}) == 5


@pytest.mark.parametrize(
    ("system", "field", "held", "again"),
    [
        ("roll-under", "skills", ["daggers", "Pistols"], ["Adagas", "pistols", "Força"]),
        ("squad", "expertises", ["Climbing", "Tiro"], ["climbing", "TIRO"]),
    ],
)
def test_a_list_of_traits_holds_each_once_however_it_is_typed(db, system, field, held, again):
    game = Game(gather_for(system), dice=None)
    hero, path = game.iara, f"{game.iara.path}lists/{field}/"
    hero.write(**{field: [{"name": name, "rank": 3} for name in held]})
    rows = hero[field]
    for name in again:
        assert game.refusal(game.gm, "post", path, name=name) == (409, "already_on_sheet")
        assert game.refusal(hero.write, **{field: [*rows, {"name": name}]})[0] == 409
    assert game.refusal(hero.write, **{field: {rows[1]["id"]: {"name": again[0]}}})[0] == 409
    hero.write(**{field: {rows[0]["id"]: None}})
    removal = game.cast.last_event
    game.gm("post", path, name=again[0])
    assert game.refusal(game.undo, removal) == (409, "changed_since")


def test_a_name_from_another_language_is_refused_with_the_trait_that_it_means(db):
    cast = gather_for("roll-under")
    refused = cast.gm.api.post(route_of(cast.pc, "lists/skills/"), {"name": "Força"})
    assert "“Força” is on the sheet already, as “Strength”." in refused.json().values()


def test_undo_brings_back_no_rating_whose_name_was_taken_since(cast):
    game = Game(cast, dice=None)
    game.iara.write(skills={"Tango": 2})
    game.iara.write(skills={"Tango": None})
    removal = cast.last_event
    game.iara.write(skills={"tango": 1})
    assert game.refusal(game.undo, removal) == (409, "changed_since")


def test_a_skill_stored_twice_can_still_be_changed_and_removed(db):
    game = Game(gather_for("roll-under"), dice=None)
    rows = [{"id": row, "name": "daggers", "rank": 1, "base": "dexterity"} for row in "ab"]
    Character.objects.filter(pk=game.iara.id).update(values={"skills": rows})
    game.iara.write(skills=[rows[0] | {"rank": 2}, rows[1]])
    game.iara.write(skills={"b": None})
    assert [row["rank"] for row in game.iara["skills"]] == [2]


def test_writing_ones_own_trait_never_changes_or_shadows_one_on_the_sheet(db):
    cast = gather_for("werewolf")
    actions.edit_sheet(cast.owner.member, cast.pc.pk, {"abilities": {"brawl": 4, "Blefar": 3}})

    def write(name):
        return cast.owner.click(page_of(cast.pc, "ratings/abilities/"), {"own": name, "rank": 1}).status_code

    assert {write(name) for name in ("Brawl", "Briga", "bRAWL", "blefar", "Strength", "Gnose")} == {409}
    assert (write("Dodge"), write("Tango")) == (204, 204)
    assert cast.sheet(cast.pc)["abilities"] == {"brawl": 4, "Blefar": 3, "dodge": 1, "Tango": 1}


@pytest.mark.parametrize("skills", [{"Brawl": 1, "brawl": 2}, {"Tango": 1, "tango": 2}])
def test_a_patch_cannot_give_one_trait_two_ranks(cast, skills):
    assert cast.owner.api.patch(route_of(cast.pc), {"sheet": {"skills": skills}}).status_code == 400


def test_new_npcs_of_a_name_in_use_are_numbered_on_and_the_gm_is_told(cast):
    path = f"{cast.table}characters/new/?kind=npc"
    told = [cast.gm.click(path, {"name": "Thug", "count": count}).text for count in (3, 2, 1)]
    assert "Added: Thug 4, Thug 5<" in told[1]
    assert "Added: Thug 6<" in told[2]


def test_two_batches_of_npcs_for_a_scene_have_six_labels_and_the_sheet_that_was_sent(cast):
    game = Game(cast, dice=None)
    path = f"scenes/{game.open_scene('Dock')}/npcs/"
    batches = [game.gm("post", path, name="Thug", count=3, sheet={"concept": "Hired"}) for _ in range(2)]
    made = [(each["name"], each["sheet"]["concept"]) for batch in batches for each in batch["results"]]
    assert made == [(f"Thug{number}", "Hired") for number in ("", " 2", " 3", " 4", " 5", " 6")]
