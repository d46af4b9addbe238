"""A campaign's mood and cover, and its card in the list."""

from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns.actions import create_campaign, invite, revoke_invite, set_archived, set_cover
from campaigns.models import Campaign, Picture
from campaigns.pictures import read_picture
from campaigns.undo import undo
from characters import actions as characters
from rules.refusals import Refused
from scenes import actions as scenes
from tests.archive.files import exported, imported
from tests.cast import refusal
from tests.characters.pictures import encoded, upload


def put_cover(gm, width):
    """Covers are told apart by their widths. Gives the number of the event."""
    set_cover(gm, width and read_picture(upload(encoded(size=(width, 10)))))
    return gm.campaign.last_event


def cover_width(person):
    address = person.api.get(f"/api/v1/campaigns/{person.member.campaign_id}/").json()["cover"]
    return address and Image.open(BytesIO(person.api.get(address).content)).width


def test_the_gm_picks_a_mood_for_everyones_pages_and_can_undo_it(cast):
    cast.gm.click(f"{cast.table}change/", {"path": "mood", "value": "noir"})
    assert 'data-mood="noir">' in cast.owner.pages.get(cast.table).text
    undo(cast.gm.member, cast.gm.feed()[-1]["number"])
    assert cast.owner.api.get(cast.route()).json()["mood"] == "parchment"


def test_a_mood_is_chosen_on_creating_a_campaign_by_page_or_api(cast):
    cast.gm.pages.post("/campaigns/new/", {"name": "A", "system": "fatebr", "mood": "forest"})
    cast.gm.pages.post("/campaigns/new/", {"name": "B", "system": "fatebr"})
    cast.gm.api.post("/api/v1/campaigns/", {"name": "C", "system": "fatebr", "mood": "starship"})
    moods = Campaign.objects.exclude(pk=cast.campaign.pk).order_by("name").values_list("mood", flat=True)
    assert list(moods) == ["forest", "parchment", "starship"]


def test_an_unknown_mood_is_refused(cast):
    assert refusal(cast.gm.api.patch(cast.route(), {"mood": "disco"})) == (400, "invalid")
    assert cast.gm.click(f"{cast.table}change/", {"path": "mood", "value": "disco"}).status_code == 400
    page = cast.gm.pages.post("/campaigns/new/", {"name": "A", "system": "fatebr", "mood": "disco"}).text
    assert "Select a valid choice" in page
    assert 'data-mood="disco"' not in page


def test_a_cover_is_replaced_and_removed_and_only_one_earlier_picture_is_kept(cast):
    for width in 20, 30, 40:
        put_cover(cast.gm.member, width)
    assert (cover_width(cast.owner), Picture.objects.count()) == (40, 2)
    cast.gm.click(f"{cast.table}cover/", {"remove": "on"})
    assert (cover_width(cast.owner), Picture.objects.count()) == (None, 1)
    assert cast.owner.pages.get(f"{cast.table}cover/").status_code == 404


def test_removing_no_cover_is_no_event(cast):
    assert put_cover(cast.gm.member, None) == put_cover(cast.gm.member, None)


def test_a_file_that_is_no_picture_leaves_the_cover(cast):
    put_cover(cast.gm.member, 20)
    answer = cast.gm.api.post(cast.route("cover/"), {"file": upload(b"words")}, format="multipart")
    assert (refusal(answer), cover_width(cast.gm)) == ((400, "not_a_picture"), 20)


@pytest.mark.parametrize("later", [30, None])
def test_undo_brings_back_the_cover_before_and_then_none(cast, later):
    gm = cast.gm.member
    first, second = put_cover(gm, 20), put_cover(gm, later)
    with pytest.raises(Refused, match="A later action is in the way"):
        undo(gm, first)
    undo(gm, second)
    assert cover_width(cast.owner) == 20
    undo(gm, first)
    assert (cover_width(cast.owner), Picture.objects.count()) == (None, 0)


def test_undo_says_when_an_older_cover_is_gone(cast):
    gm = cast.gm.member
    _first, second, third = (put_cover(gm, width) for width in (20, 30, 40))
    undo(gm, third)
    with pytest.raises(Refused, match="no longer kept"):
        undo(gm, second)
    assert cover_width(cast.owner) == 30


def test_a_cover_outlives_changes_of_other_pictures(cast):
    gm = cast.gm.member
    put_cover(gm, 20)
    scene = scenes.create_scene(gm, {"name": "Dock"})
    for change in lambda: read_picture(upload()), lambda: None:
        characters.set_portrait(gm, cast.pc.pk, change())
        scenes.set_picture(gm, scene.pk, change())
    assert cover_width(cast.owner) == 20


def test_the_look_travels_in_an_archive_and_can_be_undone_there(cast):
    cast.gm.api.patch(cast.route(), {"mood": "forest"})
    _first, second = put_cover(cast.gm.member, 20), put_cover(cast.gm.member, 30)
    heir = cast.outsider
    heir.member = imported(heir.user, exported(cast.gm.member))
    assert (heir.member.campaign.mood, cover_width(heir)) == ("forest", 30)
    undo(heir.member, second)
    assert (cover_width(heir), cover_width(cast.gm)) == (20, 30)


def test_an_invitation_shows_the_cover_only_while_it_is_open(cast, client):
    put_cover(cast.gm.member, 20)
    invitation = invite(cast.gm.member, "player")
    address = f"/join/{invitation.code}/cover/"
    assert address in client.get(f"/join/{invitation.code}/").text
    assert client.get(address)["Content-Type"] == "image/webp"
    revoke_invite(cast.gm.member, invitation)
    assert client.get(address).status_code == 404


def test_an_archived_campaign_keeps_its_cover(cast):
    put_cover(cast.gm.member, 20)
    set_archived(cast.gm.member, True)
    assert refusal(cast.gm.api.delete(cast.route("cover/"))) == (409, "archived")


def test_the_list_shows_the_party_and_the_open_scene_and_nothing_secret(cast):
    gm = cast.gm.member
    characters.set_hidden(gm, characters.create_character(gm, "Stowaway").pk, True)
    characters.delete_character(gm, characters.create_character(gm, "Drowned").pk)
    scenes.create_scene(gm, {"name": "The ambush"})
    scenes.open_scene(gm, scenes.create_scene(gm, {"name": "The dock"}).pk)
    page = cast.other.pages.get("/").text
    names = [
        cast.pc.name,
        "The dock",
        "Stowaway",
        "Drowned",
        "The ambush",
        cast.npc.name,
        cast.hidden_npc.name,
    ]
    assert [name for name in names if name in page] == [cast.pc.name, "The dock"]


def test_a_large_party_is_counted_rather_than_drawn(cast):
    for name in "ABCDEFG":
        characters.create_character(cast.gm.member, name)
    page = cast.owner.pages.get("/").text
    assert (page.count('class="token '), ">+2<" in page) == (6, True)


def test_the_list_costs_the_same_for_more_campaigns(cast):
    counts = []
    assert cast.gm.pages.get("/").status_code == 200
    for names in "A", "BCD":
        for name in names:
            gm = create_campaign(cast.gm.user, name, "fatebr")
            put_cover(gm, 20)
            characters.create_character(gm, name)
            scenes.open_scene(gm, scenes.create_scene(gm, {"name": name}).pk)
        with CaptureQueriesContext(connection) as queries:
            assert cast.gm.pages.get("/").text.count("/cover/") == Picture.objects.count()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_deleting_a_campaign_takes_its_covers(cast):
    for width in 20, 30:
        put_cover(cast.gm.member, width)
    assert cast.gm.api.delete(cast.route()).status_code == 204
    connection.check_constraints()
    assert not Picture.objects.exists()
