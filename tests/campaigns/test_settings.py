import pytest

from campaigns.actions import create_campaign, invite
from campaigns.models import Campaign, Event, Member, Picture
from campaigns.pictures import read_picture
from characters.actions import set_portrait
from characters.models import Character
from destino.api.pagination import Pagination
from tests.cast import page_of, refusal, route_of
from tests.characters.pictures import upload


def test_any_account_may_create_a_campaign_and_becomes_its_gm(cast):
    made = cast.outsider.api.post("/api/v1/campaigns/", {"name": "Mine", "system": "fatebr"}).json()
    assert (made["role"], made["options"]["pyramid_top"]) == ("gm", 4)
    assert cast.outsider.api.get("/api/v1/campaigns/").json() == {"results": [made], "next": None}


def test_a_list_goes_on_by_its_next_link(cast, monkeypatch):
    monkeypatch.setattr(Pagination, "page_size", 2)
    for name in "ABC":
        create_campaign(cast.outsider.user, name, "fatebr")
    first = cast.outsider.api.get("/api/v1/campaigns/").json()
    second = cast.outsider.api.get(first["next"]).json()
    assert ([each["name"] for each in first["results"] + second["results"]], second["next"]) == (
        [*"ABC"],
        None,
    )


def test_options_reshape_every_sheet_but_leave_points_already_held(cast):
    cast.gm.api.patch(cast.route(), {"options": {"stress_boxes": 5}})
    cast.gm.click(f"{cast.table}change/", {"path": "fate_points", "value": "3"})
    new = cast.owner.api.post(cast.route("characters/"), {"name": "New"}).json()
    old = cast.sheet(cast.pc)
    assert (new["pools"]["fate_points"]["current"], old["fate_points"], len(old["mental_stress"])) == (
        3,
        10,
        5,
    )


def test_the_gm_types_a_skill_list_one_to_a_line(cast):
    cast.gm.click(
        f"{cast.table}change/", {"path": "skill_list", "value": "Pilot\r\n\r\nTrato Social\r\ntrato social"}
    )
    assert cast.gm.api.get(cast.route()).json()["options"]["skill_list"] == ["Trato Social", "pilot"]


def test_one_change_can_add_a_skill_and_make_it_the_one_that_lengthens_a_track(cast):
    def change(skill):
        options = {"physical_skill": skill, "skill_list": ["pilot", "Sea legs"]}
        return cast.gm.api.patch(cast.route(), {"options": options})

    assert list(change("Unlisted").json()["fields"]) == ["options.physical_skill"]
    assert change("Sea legs").json()["options"]["physical_skill"] == "Sea legs"


@pytest.mark.parametrize("options", [{"pyramid_top": 0}, {"dice": "d20"}, {"own_skills": 1}, {"nope": 1}])
def test_a_bad_option_is_named_and_nothing_is_saved(cast, options):
    response = cast.gm.api.patch(cast.route(), {"name": "Renamed", "options": options})
    assert (response.status_code, list(response.json()["fields"])) == (
        400,
        [f"options.{key}" for key in options],
    )
    assert Campaign.objects.get().name == "The Salt Road"


def test_the_second_gm_to_edit_a_setting_is_shown_the_first_ones(cast):
    cast.gm.api.patch(cast.route(), {"description": "Theirs"})
    response = cast.gm.api.patch(cast.route(), {"description": "Mine", "seen": {"description": ""}})
    assert (*refusal(response), response.json()["current"]) == (409, "overtaken", "Theirs")


def test_an_archived_campaign_is_read_only_until_it_is_reopened(cast):
    def writes():
        yield cast.owner.api.post(cast.route("rolls/"), {"expression": "4dF"})
        yield cast.gm.api.patch(route_of(cast.pc), {"name": "N"})
        yield cast.gm.api.patch(cast.route(), {"name": "N"})
        yield cast.outsider.api.post(f"/api/v1/invites/{code}/accept/")

    code = invite(cast.gm.member, "player").code
    cast.gm.api.patch(cast.route(), {"archived": True})
    assert {refusal(response) for response in writes()} == {(409, "archived")}
    for path in (cast.table, page_of(cast.pc), f"{cast.table}settings/"):
        assert "is archived" in cast.gm.pages.get(path).text
    cast.gm.api.patch(cast.route(), {"archived": False})
    assert [response.status_code for response in writes()] == [201, 200, 200, 200]


def test_deleting_asks_for_the_name_and_leaves_nothing(cast):
    set_portrait(cast.gm.member, cast.pc.pk, read_picture(upload()))
    cast.gm.api.post(cast.route("rolls/"), {"expression": "4dF"})
    assert cast.gm.click(f"{cast.table}delete/", {"name": "The Silk Road"}).status_code == 400
    cast.gm.click(f"{cast.table}delete/", {"name": " the salt  road"})
    assert [model for model in (Campaign, Member, Event, Character, Picture) if model.objects.exists()] == []


def test_a_new_campaign_has_the_options_that_were_sent_or_is_not_made(cast):
    def create(top):
        body = {"name": "Mine", "system": "fatebr", "open_sheets": False, "options": {"pyramid_top": top}}
        return cast.outsider.api.post("/api/v1/campaigns/", body).json()

    assert list(create(99)["fields"]) == ["options.pyramid_top"]
    made = create(3)
    assert (made["open_sheets"], made["options"]["pyramid_top"]) == (False, 3)
    assert cast.outsider.api.get("/api/v1/campaigns/").json()["results"] == [made]
