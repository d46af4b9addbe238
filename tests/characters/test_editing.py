import pytest

from characters.actions import add_row
from tests.cast import page_of, refusal, route_of
from tests.play.game import Game
from tests.systems.casts import gather_for


def test_a_new_character_has_a_blank_sheet_full_pools_and_its_maker_as_player(cast):
    made = cast.other.api.post(cast.route("characters/"), {"name": "Bento", "kind": "pc"}).json()
    assert (made["owner"]["id"], made["pools"]["fate_points"]["current"]) == (cast.other.member.pk, 10)
    assert [made["sheet"][key] for key in ("skills", "notes", "extra_fields")] == [{}, "", []]


@pytest.mark.parametrize(
    ("path", "typed", "stored"),
    [
        (["concept"], " Pilot\r\nof fortune ", "Pilot of fortune"),
        (["notes"], "One\r\n\r\n  two", "One\n\n  two"),
        (["skills", "will"], "−1", -1),
        (["arms", "weapon", "ranged"], "on", True),
        (["consequences", "mild", "text"], "Dazed", "Dazed"),
    ],
)
def test_a_control_saves_its_own_part(cast, path, typed, stored):
    cast.owner.click(page_of(cast.pc, "edit/"), {"path": path, "value": typed})
    value = cast.sheet(cast.pc)
    for key in path:
        value = value[key]
    assert value == stored


def test_a_patch_with_one_bad_part_names_it_and_saves_none(cast):
    start = cast.last_event
    body = {"name": "Renamed", "sheet": {"concept": "Fine", "arms": {"weapon": {"bonus": 99}}}}
    assert list(cast.owner.api.patch(route_of(cast.pc), body).json()["fields"]) == ["sheet.arms.weapon.bonus"]
    assert (cast.last_event, cast.owner.api.get(route_of(cast.pc)).json()["name"]) == (start, "Iara Valente")


def test_what_get_gives_can_be_sent_back_and_changes_nothing(cast):
    add_row(cast.owner.member, cast.pc.pk, "extras", {"name": "Had worse", "consequence": True})
    start, read = cast.last_event, cast.owner.api.get(route_of(cast.pc)).json()
    assert cast.owner.api.patch(route_of(cast.pc), {"sheet": read["sheet"]}).json() == read
    assert cast.last_event == start


def test_an_aspect_edited_while_another_ticks_stress_keeps_both(cast):
    row = add_row(cast.owner.member, cast.pc.pk, "aspects", {"text": "Old"})["id"]
    cast.gm.click(page_of(cast.pc, "tracks/physical_stress/"), {"box": 2, "marked": "on"})
    cast.owner.click(
        page_of(cast.pc, "edit/"), {"path": ["aspects", row, "text"], "value": "New", "seen": "Old"}
    )
    sheet = cast.sheet(cast.pc)
    assert (sheet["aspects"], sheet["physical_stress"]) == (
        [{"id": row, "text": "New"}],
        [False, True, False],
    )


@pytest.mark.parametrize(("route", "seen"), [("edit/", ""), ("rename/", "Iara Valente")])
def test_the_second_to_edit_a_text_is_shown_the_other_version_and_can_still_keep_theirs(cast, route, seen):
    def save(person, value, seen):
        return person.click(page_of(cast.pc, route), {"path": "concept", "value": value, "seen": seen})

    save(cast.gm, "The GM wording", seen)
    clash = save(cast.owner, "Her wording", seen)
    assert (clash.status_code, "The GM wording" in clash.text) == (409, True)
    assert "The GM wording" in cast.owner.api.get(route_of(cast.pc)).text
    save(cast.owner, "Her wording", "The GM wording")
    assert "Her wording" in cast.owner.api.get(route_of(cast.pc)).text


def test_editing_a_line_that_someone_removed_says_so(cast):
    row = add_row(cast.owner.member, cast.pc.pk, "aspects", {"text": "Old"})["id"]
    cast.gm.click(page_of(cast.pc, f"rows/aspects/{row}/clear/"))
    response = cast.owner.api.patch(route_of(cast.pc), {"sheet": {"aspects": {row: {"text": "New"}}}})
    assert refusal(response) == (409, "row_gone")


def test_two_people_ticking_one_box_agree(cast):
    start, path = cast.last_event, route_of(cast.pc, "tracks/mental_stress/mark/")
    answers = [person.api.post(path, {"box": 1}).json() for person in (cast.owner, cast.gm)]
    assert (answers, cast.last_event) == ([{"boxes": [True, False, False]}] * 2, start + 1)
    assert cast.owner.api.post(path, {"box": 4}).status_code == 400


@pytest.mark.parametrize(
    ("by", "status", "left"),
    [(-10, 200, 0), (-11, 409, 10), (1000, 200, 1010), (1001, 400, 10), (0.5, 400, 10)],
)
def test_a_pool_moves_within_its_bounds(cast, by, status, left):
    response = cast.owner.api.post(route_of(cast.pc, "pools/fate_points/adjust/"), {"by": by})
    assert (response.status_code, cast.sheet(cast.pc)["fate_points"]) == (status, left)


def test_a_hit_finds_no_room_in_the_boxes_that_a_shorter_track_has_lost(cast, dice):
    game = Game(cast, dice)
    game.set_options(stress_boxes=5)
    game.captain.write(physical_stress=[True, True, True, False, True])
    game.set_options(stress_boxes=3)
    assert "take" not in game.iara.hit(game.captain, 1).options(game.captain)


def test_wounds_are_marked_and_healed_one_at_a_time(db):
    game = Game(gather_for("werewolf"), dice=None)
    path = f"{game.iara.path}wounds/health/mark/"
    assert [game.gm("post", path, wound=wound)["wounds"] for wound in "LCG"] == ["L", "LC", "GLC"]
    game.cast.owner.click(page_of(game.cast.pc, "wounds/health/"), {"wound": "L"})
    assert game.iara["health"] == "GC"
    assert game.refusal(game.gm, "post", path, wound="L", marked=False) == (409, "nothing_to_heal")
    assert game.refusal(game.gm, "post", path, wound="X")[0] == 400
    assert game.refusal(game.iara.write, health="C" * 8)[0] == 400
    game.iara.write(health="C" * 7)
    assert game.refusal(game.gm, "post", path, wound="C") == (409, "track_full")
    assert game.gm("post", path, wound="L")["wounds"] == "LCCCCCC"
