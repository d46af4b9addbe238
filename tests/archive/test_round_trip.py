import json
import re
from io import BytesIO

import pytest
from django.apps import apps

from accounts.models import Mailbox, User
from campaigns.access import members_of
from campaigns.actions import invite
from campaigns.kinds import KINDS
from campaigns.log import Reading, events_of
from campaigns.models import Campaign, Member
from campaigns.undo import undo
from destino import demo
from destino.archive.tables import PICTURES, TABLES
from journal.actions import pages
from scenes.actions import delete_scene
from tests.archive.files import entries, exported, imported, packed, rows, upload
from tests.archive.own_game import OWN_GAME_KINDS, OWN_GAME_TABLES
from tests.archive.saga import AWKWARD, FATES_OWN, FATES_OWN_TABLES, PRIVATE, play_fates_own
from tests.cast import HIDDEN_NAME, Person, route_of, seat
from tests.table.play import answer


@pytest.fixture
def heir(saga, files):
    """Who has imported the saga, in another account."""
    person = Person("hera")
    response = upload(person, packed(files))
    assert (response.status_code, response.json()["role"]) == (201, "gm")
    person.member = Member.objects.get(pk=response.json()["member"], campaign=response.json()["id"])
    return person


def without_ids(told):
    if isinstance(told, dict):
        return {key: without_ids(value) for key, value in told.items() if key not in ("id", "exchange")}
    return [without_ids(each) for each in told] if isinstance(told, list) else told


@pytest.mark.parametrize("game", demo.DEMOS, ids=lambda game: game.SYSTEM)
def test_a_demo_comes_out_as_it_went_in(saga, game):
    game.play()
    first = exported(Campaign.objects.latest("pk").members.get(role="gm"))
    assert entries(exported(imported(saga.outsider.user, first))) == entries(first)


def test_what_only_fate_has_comes_out_as_it_went_in(saga, dice):
    first = exported(play_fates_own(dice).gm.member)
    assert {event["kind"] for event in rows(entries(first), "events")} >= FATES_OWN
    assert entries(exported(imported(saga.outsider.user, first))) == entries(first)


def test_each_kind_of_event_describes_all_that_it_tells(saga):
    for member in members_of(saga.campaign).select_related("campaign"):
        for entry in Reading(member.campaign, list(events_of(member.campaign))).entries(member):
            usual = {"secret", "changed"} if entry.kind.about else {"secret"}
            assert entry.data.keys() - usual <= set(re.findall(r"`(\w+)`", entry.kind.description)), (
                entry.kind.key
            )


def test_the_saga_has_every_table_and_kind_of_event_and_comes_out_as_it_went_in(files, heir):
    counts = json.loads(files["manifest.json"])["counts"]
    empty = {table.name for table in (*TABLES, PICTURES) if not counts[table.name]}
    assert empty == OWN_GAME_TABLES | FATES_OWN_TABLES
    kinds = {event["kind"] for event in rows(files, "events")}
    assert kinds | FATES_OWN | OWN_GAME_KINDS == set(KINDS), "add the new kind to saga.py"
    response = heir.api.get(f"/api/v1/campaigns/{heir.member.campaign_id}/export/")
    assert response["Content-Type"] == "application/zip"
    assert re.fullmatch(
        r'attachment; filename="the-salt-road-[\d-]{10}\.zip"', response["Content-Disposition"]
    )
    assert entries(response.getvalue()) == files


def test_the_new_gm_is_told_the_same_history_and_texts(saga, heir):
    User.objects.filter(pk=heir.user.pk).update(display_name="Gina")
    assert without_ids(heir.feed()) == without_ids(saga.gm.feed())
    campaign = heir.member.campaign
    assert campaign.description == campaign.characters.get(key=saga.pc.key).sheet["notes"] == AWKWARD
    assert (
        campaign.posts.filter(removed=False).earliest("number").html
        == "<p><strong>Second</strong>, @Otto</p>\n"
    )


def test_a_new_player_takes_a_character_and_finds_no_secret(saga, heir):
    newcomer, campaign = seat(heir, Person("nina")), heir.member.campaign
    pc = campaign.characters.get(key=saga.pc.key)
    assert [each.user for each in campaign.members.active().order_by("pk")] == [heir.user, newcomer.user]
    assert "Formerly: Olga" in heir.pages.get(f"/campaigns/{campaign.pk}/hand-out/").text
    assert heir.api.patch(route_of(pc), {"owner": newcomer.member.pk}).status_code == 200
    assert newcomer.api.post(route_of(pc, "pools/fate_points/adjust/"), {"by": -1}).status_code == 200
    seen = json.dumps(newcomer.feed()) + newcomer.pages.get(campaign.get_absolute_url()).text
    assert "Stand aside." in seen
    assert [secret for secret in (HIDDEN_NAME, "Leaky", "Invasion", "Plans") if secret in seen] == []


def test_an_open_exchange_is_answered_and_older_actions_are_undone(saga, heir):
    campaign = heir.member.campaign
    waiting = heir.api.get(f"/api/v1/exchanges/{campaign.exchanges.get(waiting=True).pk}/").json()
    assert answer(heir, waiting, "defend", "roll")["step"] == waiting["step"] + 1
    points = saga.sheet(saga.pc)["fate_points"]
    for kind in "exchange.started", "pool.adjusted", "counter.changed", "character.fields_changed":
        undo(heir.member, campaign.events.filter(kind=kind).latest("number").number)
    sheet = campaign.characters.get(key=saga.pc.key).sheet
    assert (sheet["fate_points"], saga.sheet(saga.pc)["fate_points"]) == (points + 3, points)
    assert "Ammo" in [field.label for field in sheet.fields.values()]
    assert len(campaign.counter_set.get(gone=False).levels) == 5
    assert campaign.exchanges.latest("pk").undone


def test_the_posts_of_a_deleted_scene_come_back_with_it(saga):
    delete_scene(saga.gm.member, saga.campaign.scene_set.get(gone=False).pk)
    gm = imported(saga.outsider.user, exported(saga.gm.member))
    undo(gm, gm.campaign.last_event)
    assert gm.campaign.posts.visible_to(gm).count() == 3


def test_other_peoples_private_things_stay_out(saga, files):
    everything = b"".join(files.values()).decode(errors="replace")
    private = [saga.campaign.pages.get(title="Diary"), saga.campaign.posts.get(text=f"{PRIVATE} 2")]
    assert [word for word in (PRIVATE, *(each.key for each in private)) if word in everything] == []
    assert [page["title"] for page in rows(files, "pages")] == ["Rumours", "Plans", "The Ferry"]
    assert rows(files, "pages")[0]["text"] == f"See [[-|Diary|]] and [[{saga.pc.key}|Iara Valente|]]."
    assert "For the GM's ear" in [post["text"] for post in rows(files, "posts")]
    assert [draft["text"] for draft in rows(files, "drafts")] == ["Half a thought"]
    assert (
        len([name for name in files if name.endswith("-large.webp")]) == 5
    )  # two covers, portrait, scene, map
    assert "private pages, whispers" in saga.gm.pages.get(f"/campaigns/{saga.campaign.pk}/settings/").text


def test_a_page_that_was_made_private_takes_its_past_with_it(saga):
    rumours = saga.campaign.pages.get(title="Rumours")
    pages.share_page(saga.owner.member, rumours.pk, "private")
    data = exported(saga.gm.member)
    assert rumours.key.encode() not in b"".join(entries(data).values())
    assert imported(saga.outsider.user, data).campaign.pages.count() == 2


def test_no_password_token_invitation_or_address_is_in_it(saga):
    owner = User.objects.get(pk=saga.owner.user.pk)
    owner.username, owner.display_name = "olga@example.org", ""
    owner.set_password("a long password")
    owner.save()
    Mailbox.objects.create(user=saga.gm.user, address="gina@example.org")
    tokens = apps.get_model("accounts.Token").objects.values_list("digest", flat=True)
    secrets = ["example.org", owner.password, saga.gm.token, *tokens, invite(saga.gm.member, "gm").code]
    files = entries(exported(saga.gm.member))
    assert [each for each in secrets if each.encode() in b"".join(files.values())] == []
    assert [member["joined_as"] for member in rows(files, "members")] == ["Gina", "olga", "Otto", "Sam"]


def test_a_retried_import_makes_one_campaign(saga, files):
    data = packed(files)
    first, second = (upload(saga.outsider, data, **{"Idempotency-Key": "k"}) for _ in "12")
    assert (second.status_code, second.json()) == (201, first.json())
    assert saga.outsider.user.seats.count() == 1


def test_the_page_is_told_of_progress_and_a_plain_form_works_too(saga, files):
    def send(files, **headers):
        return saga.outsider.pages.post(
            "/campaigns/import/", {"file": BytesIO(packed(files))}, headers=headers
        )

    def news(files):
        lines = send(files, accept="application/x-ndjson").getvalue().splitlines()
        return [json.loads(line) for line in lines]

    *_steps, last = news(files | {"rolls.jsonl": b"{"})
    assert "rolls.jsonl:1" in last["refusal"]
    assert not saga.outsider.user.seats.exists()
    *steps, last = news(files)
    percents = [step["percent"] for step in steps]
    assert (len(percents) > 5, percents[-1], sorted(percents)) == (True, 100, percents)
    assert last == {"url": f"/campaigns/{saga.outsider.user.seats.get().campaign_id}/hand-out/"}
    assert send(files)["Location"].endswith("/hand-out/")
