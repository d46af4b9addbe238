"""Zones, links, zones' aspects and moves, with their undo."""

from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from characters.actions import set_hidden
from scenes.maps.stored import MAX_ZONES
from tests.cast import refusal
from tests.characters.pictures import encoded, upload
from tests.table.play import BLANK, answer, make


def test_tokens_links_and_aspects_follow_a_renamed_zone(cast, ferry):
    ferry.link("Deck", "Hold", words="Hatch", difficulty=2)
    ferry.place("Wet planks", "Deck")
    moved = ferry.move(cast.npc, "Hold")
    ferry.change("Deck", name="Prow")
    ferry.add("Deck")
    assert ferry.undo(moved).status_code == 201
    assert ferry.send("get", by=cast.owner).json()["zones"] == ["Prow", "Hold", "Deck"]
    assert ferry.standing()["Toll captain"] == "Prow"
    assert [each["zones"] for each in ferry.links()] == [["Prow", "Hold"]]
    assert ferry.aspects() == {"Wet planks": "Prow"}


def test_a_removed_zone_takes_its_links_and_aspects_and_one_undo_brings_all_back(cast, ferry):
    ferry.link("Deck", "Hold")
    ferry.place("Wet planks", "Deck")
    ferry.change("Deck", name="Prow", x=10)

    def everything():
        return ferry.zones(), ferry.links(), ferry.aspects(), ferry.standing()["Toll captain"]

    before, removed = everything(), ferry.remove("Prow")
    assert everything()[1:] == ([], {}, "")
    ferry.undo(removed)
    assert everything() == before


def test_the_list_of_names_keeps_what_it_can(ferry):
    ferry.change("Hold", hidden=True)
    ferry.do("patch", body={"zones": ["Deck", "Bilge"]})
    assert ferry.zones()["Bilge"]["hidden"]
    ferry.do("patch", body={"zones": ["Mast", "Bilge", "Deck"]})
    assert ferry.standing()["Toll captain"] == "Deck"
    ferry.do("patch", body={"zones": ["Bilge"]})
    assert (ferry.standing()["Toll captain"], ferry.zones()["Bilge"]["hidden"]) == ("", True)


def test_placing_one_zone_leaves_the_others_and_stays_on_the_map(ferry):
    before = ferry.boxes()
    placed = ferry.change("Deck", x=70, y=0, width=50, height=20)
    assert ferry.boxes() == before | {"Deck": [70, 0, 30, 20]}
    ferry.change("Deck", hidden=True)
    ferry.add("Mast")
    assert ferry.boxes()["Hold"] == before["Hold"]
    assert ferry.undo(placed).status_code == 201
    assert ferry.zones()["Deck"]["hidden"]


def test_a_links_difficulty_is_set_cleared_and_undone(ferry):
    ferry.link("Deck", "Hold", difficulty=0)
    [link] = ferry.links()
    cleared = ferry.do("patch", f"links/{link['id']}/", {"difficulty": None, "words": "Rope"})
    assert ferry.links() == [link | {"difficulty": None, "words": "Rope"}]
    ferry.undo(ferry.do("delete", f"links/{link['id']}/"))
    ferry.undo(cleared)
    assert ferry.links() == [link]


@pytest.mark.parametrize(
    ("tail", "body", "field"),
    [
        ("zones/", {"name": " "}, "name"),
        ("zones/", {"name": "deck"}, "name"),
        ("zones/", {"name": "Mast", "width": 2}, "width"),
        ("links/", {"from": "Deck", "to": "Deck"}, "to"),
        ("links/", {"from": "Hold", "to": "Deck"}, "to"),
        ("links/", {"from": "Moon", "to": "Deck"}, "from"),
    ],
)
def test_bad_input_is_refused_by_its_field(cast, ferry, tail, body, field):
    last = ferry.link("Deck", "Hold")
    response = ferry.send("post", tail, body)
    assert (response.status_code, list(response.json()["fields"]), cast.last_event) == (400, [field], last)


def test_a_map_has_only_so_many_zones_and_an_aspect_one_home(cast, ferry):
    assert ferry.place("Soaked", "Deck", character=cast.pc.pk).json()["fields"].keys() == {"zone"}
    assert ferry.place("Soaked", "Moon").json()["fields"].keys() == {"zone"}
    ferry.do("patch", body={"zones": [str(number) for number in range(MAX_ZONES)]})
    assert refusal(ferry.send("post", "zones/", {"name": "Mast"})) == (409, "too_many")


def test_an_undo_neither_doubles_a_name_nor_strands_an_aspect(ferry):
    renamed, added = ferry.change("Deck", name="Prow"), ferry.add("Deck")
    ferry.place("Wet planks", "Deck")
    assert [refusal(ferry.undo(each)) for each in (renamed, added)] == [(409, "changed_since")] * 2


def test_added_zones_are_undone_in_any_order(ferry):
    ferry.change("Deck", x=5)
    added = [ferry.add(name) for name in ("Mast", "Bilge", "Galley")]
    boxes = ferry.boxes()
    for number, name in zip(added, ("Mast", "Bilge", "Galley"), strict=True):
        assert ferry.undo(number).status_code == 201
        del boxes[name]
        assert ferry.boxes() == boxes


def test_the_gm_is_told_whom_hiding_a_zone_would_leave_in_none(cast, ferry):
    def dialog(name):
        return cast.gm.pages.get(reverse("change-zone", args=[ferry.pk, ferry.zones()[name]["id"]])).text

    assert "players see these in no zone: Toll captain." in dialog("Deck")
    assert "in no zone" not in dialog("Hold")
    set_hidden(cast.gm.member, cast.npc.pk, True)
    assert "in no zone" not in dialog("Deck")


def test_a_move_is_in_the_log_and_its_player_can_undo_it(cast, ferry):
    moved = ferry.move(cast.pc, "Hold", by=cast.owner)
    [event] = cast.other.feed(moved - 1)
    assert (event["kind"], event["data"]["zone"]) == ("scene.cast_changed", "Hold")
    page = cast.other.pages.get(cast.table).text
    assert ("<b>Iara Valente</b> moves to <b>Hold</b>" in page, "Toll captain</b> moves" in page) == (
        True,
        False,
    )
    assert ferry.undo(moved, by=cast.other).status_code == 403
    assert ferry.undo(moved, by=cast.owner).status_code == 201
    assert ferry.standing()["Iara Valente"] == ""


def test_a_zones_aspect_is_drawn_once_and_invoked_from_anywhere(cast, ferry):
    ref = ferry.place("Bilge water", "Hold").json()["ref"]
    page = cast.owner.pages.get(cast.table).text
    assert page.count(f'id="aspect-{ref}"') == 1
    assert page.index('data-zone="Hold"') < page.index(f'id="aspect-{ref}"') < page.index("map-tray")
    before = cast.sheet(cast.pc)["fate_points"]
    answer(
        cast.owner,
        make(cast.owner, cast.pc, "test", skill="pilot", dice=BLANK),
        "roller",
        "invoke",
        aspect=ref,
    )
    assert cast.sheet(cast.pc)["fate_points"] != before


def test_a_scenes_picture_is_kept_large_enough_to_zoom(cast, ferry):
    path = f"/api/v1/scenes/{ferry.pk}/picture/"
    cast.gm.api.post(path, {"file": upload(encoded(size=(3000, 30)))}, format="multipart")
    assert Image.open(BytesIO(cast.owner.api.get(path).content)).size == (2560, 26)
