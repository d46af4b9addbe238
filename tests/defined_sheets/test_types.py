"""Types of sheet, creation limits, copies, and who is out."""

import pytest

from characters import actions
from characters.models import Character
from scenes.in_play import InPlay
from tests.cast import page_of, refusal, route_of
from tests.defined_sheets.game import TEXT, gather
from tests.table.play import fight, open_scene, undo


def sheet_of(person, character):
    return person.api.get(route_of(character)).json()["sheet"]


def test_a_type_is_chosen_with_the_name_and_starts_with_its_own_pools(cast):
    dialog = f"{cast.table}characters/new/"
    assert 'value="crew"' in cast.owner.pages.get(dialog).text
    cast.owner.click(dialog, {"name": "The Gull", "sheet_type": "crew"})
    cast.owner.api.post(cast.route("characters/"), {"name": "The Tern", "sheet": {"sheet_type": "crew"}})
    scene = open_scene(cast)
    cast.gm.click(f"/scenes/{scene.pk}/npcs/", {"name": "The Skua", "sheet_type": "crew"})
    made = Character.objects.filter(name__startswith="The ")
    assert [(each.sheet["sheet_type"], each.sheet["hp"]) for each in made] == [("crew", 12)] * 3
    gms, players = (each.pages.get(f"{cast.table}characters/").text for each in (cast.gm, cast.other))
    assert [gms.count(f">{name}<") for name in ("Hero", "Crew", "Monster")] == [1, 3, 2]
    assert [players.count(f">{name}<") for name in ("Hero", "Crew", "Monster")] == [1, 2, 0]


@pytest.mark.parametrize("wrong", ["monster", "dragon", 3, None, ["crew"]])
def test_a_player_character_takes_only_its_own_types(cast, wrong):
    reply = cast.owner.api.post(cast.route("characters/"), {"name": "Odd", "sheet": {"sheet_type": wrong}})
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["sheet.sheet_type"])


def test_nothing_is_asked_where_there_is_no_choice(db):
    cast = gather(TEXT.replace('key = "crew"\n', 'key = "crew"\nused_for = "pc"\n'))
    assert "sheet_type" not in cast.gm.pages.get(f"{cast.table}characters/new/?kind=npc").text
    assert "sheet_type" not in sheet_of(cast.gm, cast.npc)


def test_a_change_of_type_loses_nothing(cast):
    actions.adjust_pool(cast.owner.member, cast.pc.pk, "hp", -2)
    before = sheet_of(cast.gm, cast.pc)
    crew = cast.owner.api.patch(route_of(cast.pc), {"sheet": {"coffers": 7, "sheet_type": "crew"}}).json()
    assert (crew["sheet"]["coffers"], "stats" in crew["sheet"]) == (7, False)
    actions.edit_sheet(cast.owner.member, cast.pc.pk, {"sheet_type": "hero"})
    assert sheet_of(cast.gm, cast.pc) == before
    undo(cast, cast.last_event)
    assert sheet_of(cast.gm, cast.pc)["coffers"] == 7


def test_each_type_has_a_blank_sheet(cast):
    def blank(kind):
        return cast.spectator.pages.get(f"{cast.table}characters/blank/", {"kind": kind}).text

    assert "Coffers" in blank("pc.crew")
    assert "Shame" in blank("pc")
    assert "Shame" in blank("pc.dragon")
    assert ("Wounds" in blank("npc"), "Shame" in blank("npc")) == (True, False)


def test_limits_are_findings_with_tallies_that_the_gm_can_waive(cast):
    actions.edit_sheet(cast.owner.member, cast.pc.pk, {"stats": {"wil": 9}, "coin": 11, "calling": ""})
    assert cast.gm.api.post(route_of(cast.pc, "waive/"), {"code": "stats_over"}).status_code == 200
    findings = cast.owner.api.get(route_of(cast.pc)).json()["review"]["findings"]
    assert {each["code"]: each["waived"] for each in findings} == {
        "stats_over": True,
        "actions_short": False,
        "manners_array": False,
        "coin_out_of_range": False,
        "calling_missing": False,
    }
    own, others = (person.pages.get(page_of(cast.pc)).text for person in (cast.owner, cast.other))
    for words in (
        "37 of 36 points",
        "2 of 3 points",
        "11 of 11 points",
        *(each["message"] for each in findings),
    ):
        assert (words in own, words in others) == (True, False)


HARM = [{"hp": 0}, {"doom": [True] * 6}, {"wounds": "DSS"}, {"dead": True}]


@pytest.mark.parametrize("harm", HARM, ids=lambda harm: next(iter(harm)))
def test_a_spent_field_takes_a_fighter_out_and_a_copy_is_unharmed(cast, harm):
    fight(cast, cast.pc, cast.npc)

    def standing():
        cast.campaign.refresh_from_db()
        return cast.npc.key in InPlay.of(cast.campaign).table(cast.gm.member).fights[cast.pc.key].standing

    actions.edit_sheet(cast.gm.member, cast.npc.pk, harm)
    harmed = cast.last_event
    assert not standing()
    [copy] = actions.clone(cast.gm.member, cast.npc.pk)
    copied = cast.sheet(copy)
    assert (copied.out_as, copied["hp"], copied["stats"]["str"], copied["sheet_type"]) == (
        "",
        10,
        18,
        "monster",
    )
    undo(cast, harmed)
    assert standing()


def test_a_pool_that_holds_nothing_yet_takes_nobody_out(db):
    cast = gather(TEXT.replace('"6 + str.worth"', '"str.worth"'))
    assert (cast.sheet(cast.hidden_npc)["hp"], cast.sheet(cast.hidden_npc).out_as) == (0, "")
    assert refusal(cast.gm.api.post(route_of(cast.hidden_npc, "pools/hp/adjust/"), {"by": -1}))[0] == 409


def test_a_pool_starts_with_its_points_once_the_sheet_has_room_for_them(db):
    cast = gather(TEXT.replace('maximum = "6 + str.worth"', 'maximum = "str.worth", start = 2'))
    assert [cast.sheet(each)["hp"] for each in (cast.hidden_npc, cast.pc)] == [0, 2]
