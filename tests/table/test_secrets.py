"""What a member can learn from every page, route and event that is open to them."""

import pytest

from campaigns.actions import change_campaign
from characters import actions as characters
from journal.actions import say
from tests.cast import HIDDEN_NAME, page_of, route_of
from tests.table.shown import ROLES, SECRET, all_shown, check_preview, knowers


def test_a_hidden_npc_is_nowhere_whatever_it_does(cast):
    gm, npc, start = cast.gm.member, cast.hidden_npc, cast.last_event
    say(gm, "Boo", npc.pk)
    cast.gm.api.post(route_of(npc, "moves/test/"), {"inputs": {"skill": "stealth"}})
    characters.mark_box(gm, npc.pk, "physical_stress", 1, True)
    first, second = characters.clone(gm, npc.pk, 2)
    characters.set_retired(gm, first.pk, True)
    characters.delete_character(gm, second.pk)
    assert knowers(cast, HIDDEN_NAME) == ["gm"]
    assert cast.owner.feed(start) == []


def test_a_reveal_shows_the_npc_but_not_its_past(cast):
    gm, npc = cast.gm.member, cast.hidden_npc
    say(gm, SECRET, npc.pk)
    cast.gm.api.patch(route_of(npc), {"name": "A stranger", "hidden": False})
    assert knowers(cast, "A stranger") == list(ROLES)
    assert knowers(cast, HIDDEN_NAME) == knowers(cast) == ["gm"]


def test_hiding_an_npc_tells_players_only_which_card_to_take_away(cast):
    start = cast.last_event
    cast.gm.api.patch(route_of(cast.npc), {"name": SECRET, "hidden": True})
    assert [event["data"] for event in cast.owner.feed(start)] == [{"character": {"id": cast.npc.pk}}]
    assert knowers(cast) == ["gm"]


def test_an_npc_shows_its_face_and_wounds_only(cast):
    sheet = {"concept": SECRET, "notes": SECRET, "skills": {SECRET: 3}, "extras": [{"name": SECRET}]}
    sheet |= {"description": "Gold teeth", "consequences": {"mild": {"text": "Winded"}}}
    characters.edit_sheet(cast.gm.member, cast.npc.pk, sheet | {"arms": {"weapon": {"name": SECRET}}})
    assert knowers(cast) == ["gm"]
    face = cast.owner.api.get(route_of(cast.npc)).json()
    assert (face["pools"], face["review"]) == ({}, None)
    assert {key: value for key, value in face["sheet"].items() if value} == {
        "description": "Gold teeth",
        "consequences": {"mild": {"text": "Winded", "left": 2}},
        "implicit_aspects": ["Weight"],
    }


def test_npcs_that_differ_only_in_secrets_look_and_roll_the_same(cast, dice):
    gm = cast.gm.member
    change_campaign(gm, options={"physical_skill": "endurance"})

    def as_players_see(rank, box, faces, extras):
        npc, start = characters.create_character(gm, "Twin", "npc"), cast.last_event
        characters.edit_sheet(gm, npc.pk, {"skills": {"endurance": rank}, "extras": extras})
        for slot in cast.sheet(npc)["consequences"].keys() - {"mild", "moderate", "severe"}:
            characters.edit_sheet(gm, npc.pk, {"consequences": {slot: {"level": "severe"}}})
        characters.mark_box(gm, npc.pk, "physical_stress", box, True)
        dice(*faces)
        cast.gm.api.post(route_of(npc, "moves/test/"), {"inputs": {"skill": "endurance", "difficulty": 2}})
        told = [event["data"] | {"id": 0, "character": 0, "exchange": 0} for event in cast.owner.feed(start)]
        sheet = cast.owner.api.get(route_of(npc)).json()["sheet"]
        boxes = cast.owner.pages.get(page_of(npc)).text.count('class="box')
        return told, sheet, boxes, cast.owner.api.get(route_of(npc, "fields/")).json()

    tough = as_players_see(4, 7, [-1, -1, 0, 0], [{"name": "Had worse", "consequence": True}])
    assert tough == as_players_see(1, 1, [1, 0, 0, 0], [])
    assert [each["total"] for each in (tough[0][-2], *tough[0][-1]["rolls"])] == [2, 2]


@pytest.mark.parametrize(
    ("field", "readers"), [("notes", ROLES), ("private_notes", ROLES[:2]), ("gm_notes", ROLES[:1])]
)
def test_notes_reach_only_their_readers(cast, field, readers):
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {field: SECRET})
    assert knowers(cast) == list(readers)


@pytest.mark.parametrize(("sight", "readers"), [("owner", ROLES[:2]), ("gm", ROLES[:1])])
def test_an_extra_field_made_secret_takes_its_past_with_it(cast, sight, readers):
    gm, pc = cast.gm.member, cast.pc.pk
    key = characters.add_field(gm, pc, {"label": SECRET, "kind": "pool"})["key"]
    characters.adjust_pool(gm, pc, key, 2)
    characters.change_field(gm, pc, key, {"sight": sight})
    assert knowers(cast) == list(readers)


def test_a_player_cannot_touch_or_make_a_field_for_the_gm_alone(cast):
    key = characters.add_field(cast.gm.member, cast.pc.pk, {"label": "Doom", "kind": "pool", "sight": "gm"})[
        "key"
    ]
    api = cast.owner.api
    assert api.post(route_of(cast.pc, f"pools/{key}/adjust/"), {"by": 1}).status_code == 404
    assert api.patch(route_of(cast.pc, f"fields/{key}/"), {"sight": "owner"}).status_code == 404
    assert api.delete(route_of(cast.pc, f"fields/{key}/")).status_code == 404
    assert api.patch(route_of(cast.pc), {"sheet": {key: 1}}).json()["code"] == "unknown_field"
    assert api.post(route_of(cast.pc, "fields/"), {"label": "Mine", "sight": "gm"}).status_code == 400


def test_closing_the_sheets_closes_their_history_and_their_dice(cast):
    characters.edit_sheet(cast.owner.member, cast.pc.pk, {"concept": SECRET})
    cast.owner.api.post(route_of(cast.pc, "moves/test/"), {"inputs": {"skill": "pilot"}})
    change_campaign(cast.gm.member, {"open_sheets": False})
    assert knowers(cast) == knowers(cast, '"modifiers"') == ["gm", "owner"]


@pytest.mark.parametrize("form", [{"text": f"/gr 4dF # {SECRET}"}, {"text": SECRET, "hidden": "on"}])
def test_a_hidden_roll_or_line_is_for_its_author_and_the_gm(cast, form):
    cast.other.click(f"{cast.table}send/", form)
    assert knowers(cast) == ["gm", "other"]


def test_a_note_on_a_sheet_sent_back_is_for_its_player(cast):
    characters.send_back(cast.gm.member, cast.pc.pk, SECRET)
    assert knowers(cast) == ["gm", "owner"]


def test_an_invitation_is_shown_to_gms_only(cast):
    assert knowers(cast, cast.gm.api.post(cast.route("invites/"), {"role": "gm"}).json()["code"]) == ["gm"]


def test_the_gms_preview_is_what_that_player_gets(cast):
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"gm_notes": SECRET, "private_notes": "Hers"})
    say(cast.gm.member, SECRET, hidden=True)
    say(cast.owner.member, "Psst", hidden=True)
    for person in (cast.owner, cast.spectator):
        check_preview(cast, person)
    anyone = "".join(all_shown(cast, cast.gm, "as=any").values())
    assert [text for text in (SECRET, HIDDEN_NAME, "Hers", "Psst", "Iara") if text in anyone] == ["Iara"]
