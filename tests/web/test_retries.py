"""A retried click or POST acts once. Retries that race are in tests/table/test_races.py."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import forget_expired
from accounts.models import Receipt
from campaigns.models import Campaign
from tests.cast import page_of, refusal, route_of
from tests.characters.pictures import encoded, upload

KEY = {"Idempotency-Key": "first"}


def spend(cast, person, by=-1, headers=KEY):
    return person.api.post(route_of(cast.pc, "pools/fate_points/adjust/"), {"by": by}, headers=headers)


def test_a_retried_roll_gives_the_first_answer_and_is_logged_once(cast):
    start = cast.last_event
    first, second = (
        cast.owner.api.post(cast.route("rolls/"), {"expression": "9d100"}, headers=KEY) for _ in "12"
    )
    assert (second.status_code, second.json()) == (201, first.json())
    assert cast.last_event == start + 1


def test_a_double_click_spends_once(cast):
    clicks = [cast.owner.click(page_of(cast.pc, "pools/fate_points/"), {"by": -1}, **KEY) for _ in "12"]
    assert [click.status_code for click in clicks] == [204, 204]
    assert cast.sheet(cast.pc)["fate_points"] == 9


def test_a_plain_form_sent_twice_acts_once_and_a_corrected_one_is_new(cast):
    form = {"system": "fatebr", "once": "abc"}
    assert cast.gm.pages.post("/campaigns/new/", form | {"name": ""}).status_code == 200
    first, second = (cast.gm.pages.post("/campaigns/new/", form | {"name": "Twice"}) for _ in "12")
    assert first["Location"] == second["Location"]
    assert Campaign.objects.filter(name="Twice").count() == 1


def test_the_same_key_with_another_body_or_route_is_refused(cast):
    spend(cast, cast.owner)
    assert refusal(spend(cast, cast.owner, by=-2)) == (409, "key_reused")
    assert refusal(cast.owner.api.post(cast.route("rolls/"), {"by": -1}, headers=KEY)) == (409, "key_reused")
    assert cast.sheet(cast.pc)["fate_points"] == 9


def test_each_account_has_keys_of_its_own(cast):
    assert [spend(cast, person).json()["current"] for person in (cast.owner, cast.gm)] == [9, 8]


def test_a_retried_upload_is_known_by_its_content(cast):
    def send(colour):
        body = {"file": upload(encoded(colour=colour))}
        return cast.owner.api.post(route_of(cast.pc, "portrait/"), body, format="multipart", headers=KEY)

    start = cast.last_event
    assert [send(colour).status_code for colour in ("red", "red", "blue")] == [200, 200, 409]
    assert cast.last_event == start + 1


def test_a_reply_that_holds_a_token_is_never_stored(cast):
    first, second = (cast.owner.api.post("/api/v1/tokens/", {"name": "Bot"}, headers=KEY) for _ in "12")
    page = cast.owner.pages.post("/profile/tokens/", {"name": "Page", "once": "abc"})
    assert first.json()["token"].startswith("dst_")
    assert "dst_" in page.text
    assert refusal(second) == (409, "already_done")
    assert [bytes(receipt.body) for receipt in Receipt.objects.all()] == [b"", b""]
    assert cast.owner.user.tokens.filter(name="Bot").count() == 1


def test_a_fault_saves_nothing_and_leaves_the_key_for_the_retry(cast, monkeypatch):
    cast.owner.api.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("characters.api.sheet.Response", None)
        assert refusal(spend(cast, cast.owner)) == (500, "server_error")
    assert spend(cast, cast.owner).json() == {"current": 9}


def test_keys_expire(cast):
    spend(cast, cast.owner)
    forget_expired()
    assert spend(cast, cast.owner).json() == {"current": 9}
    Receipt.objects.update(created_at=timezone.now() - Receipt.LIFETIME - timedelta(seconds=1))
    forget_expired()
    assert spend(cast, cast.owner).json() == {"current": 8}


@pytest.mark.parametrize("key", ["k" * 256, "a\0b"], ids=["long", "nul"])
def test_a_key_that_cannot_be_stored_is_malformed(cast, key):
    assert refusal(spend(cast, cast.owner, headers={"Idempotency-Key": key})) == (400, "invalid")
