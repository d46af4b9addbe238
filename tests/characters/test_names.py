import pytest
from django.utils.html import escape

from characters import actions
from characters.models import Character
from tests.cast import page_of, route_of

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
