from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.actions import create_campaign, invite
from campaigns.models import Invite
from journal.actions import say
from tests.cast import Person, refusal, route_of


def accept(person, code):
    return person.api.post(f"/api/v1/invites/{code}/accept/")


def seat_of(cast, person):
    return cast.route(f"members/{person.member.pk}/")


def test_one_link_serves_the_whole_group_and_carries_the_sites_address(cast, settings):
    settings.SITE_URL = "https://table.test"
    made = cast.gm.api.post(cast.route("invites/"), {"role": "spectator"}).json()
    assert made["url"] == f"https://table.test/join/{made['code']}/"
    roles = [
        accept(person, made["code"]).json()["role"] for person in (cast.outsider, Person("bia"), cast.gm)
    ]
    assert roles == ["spectator", "spectator", "gm"]


@pytest.mark.parametrize(
    ("address", "warned"),
    [("http://127.0.0.1:8000", True), ("http://localhost", True), ("http://table.test", False)],
)
def test_the_gm_is_warned_of_links_that_work_on_this_computer_only(cast, settings, address, warned):
    settings.SITE_URL = address
    assert cast.gm.pages.get(f"{cast.table}people/").context["links_are_local"] is warned


def test_an_invitation_expires_and_can_be_revoked(cast, client):
    expired, revoked = (invite(cast.gm.member, "player") for _ in "12")
    Invite.objects.filter(pk=expired.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    cast.gm.api.delete(f"/api/v1/invites/{revoked.code}/")
    for dead in (expired, revoked):
        assert accept(cast.outsider, dead.code).status_code == client.get(dead.url).status_code == 404
        assert dead.code not in cast.gm.api.get(cast.route("invites/")).text


def test_someone_who_left_can_come_back_to_their_character_and_their_words_stay(cast):
    code = invite(cast.gm.member, "player").code
    say(cast.owner.member, "Farewell")
    cast.owner.api.delete(seat_of(cast, cast.owner))
    assert cast.owner.api.get(route_of(cast.pc)).status_code == 404
    assert "Farewell" in cast.other.pages.get(cast.table).text
    accept(cast.owner, code)
    assert cast.owner.api.patch(route_of(cast.pc), {"name": "Back"}).status_code == 200


def test_someone_removed_needs_a_new_invitation(cast):
    old = invite(cast.gm.member, "player").code
    cast.gm.api.delete(seat_of(cast, cast.owner))
    assert refusal(accept(cast.owner, old)) == (409, "barred")
    assert accept(cast.owner, invite(cast.gm.member, "player").code).status_code == 200


@pytest.mark.parametrize("how", ["demoted", "removed", "left"])
def test_a_gms_open_links_end_with_their_seat(cast, how):
    theirs = seat_of(cast, cast.other)
    cast.gm.api.patch(theirs, {"role": "gm"})
    dead, kept = (invite(person.member, "gm").code for person in (cast.other, cast.gm))
    if how == "demoted":
        cast.gm.api.patch(theirs, {"role": "player"})
    else:
        (cast.gm if how == "removed" else cast.other).api.delete(theirs)
    assert [accept(cast.outsider, code).status_code for code in (dead, kept)] == [404, 200]


def test_a_demoted_gm_cannot_return_by_a_link_that_they_saw(cast):
    cast.gm.api.patch(seat_of(cast, cast.other), {"role": "gm"})
    code = invite(cast.gm.member, "gm").code
    cast.gm.api.patch(seat_of(cast, cast.other), {"role": "player"})
    cast.other.api.delete(seat_of(cast, cast.other))
    assert refusal(accept(cast.other, code)) == (409, "barred")


def test_a_player_made_a_spectator_no_longer_runs_their_character(cast):
    cast.gm.api.patch(seat_of(cast, cast.owner), {"role": "spectator"})
    assert cast.owner.api.patch(route_of(cast.pc), {"name": "N"}).status_code == 403
    assert "private_notes" not in cast.owner.api.get(route_of(cast.pc)).json()["sheet"]


def test_a_campaign_always_keeps_a_gm(cast):
    own = seat_of(cast, cast.gm)
    assert refusal(cast.gm.api.delete(own)) == (409, "last_gm")
    assert refusal(cast.gm.api.patch(own, {"role": "player"})) == (409, "last_gm")
    cast.gm.api.patch(seat_of(cast, cast.other), {"role": "gm"})
    assert cast.gm.api.delete(own).status_code == 204
    assert refusal(cast.other.api.delete(seat_of(cast, cast.other))) == (409, "last_gm")


def test_the_gm_of_one_campaign_cannot_reach_into_another(cast):
    api, owner = cast.outsider.api, cast.owner.member.pk
    theirs = f"/api/v1/campaigns/{create_campaign(cast.outsider.user, 'Theirs', 'fatebr').campaign_id}/"
    assert api.delete(f"{theirs}members/{owner}/").status_code == 404
    assert api.get(f"{theirs}events/?as={owner}").status_code == 404
    assert api.post(f"{theirs}rolls/", {"expression": "4dF", "character": cast.pc.pk}).status_code == 404
    npc = api.post(f"{theirs}characters/", {"name": "N"}).json()["id"]
    assert api.patch(f"/api/v1/characters/{npc}/", {"owner": owner}).status_code == 400
