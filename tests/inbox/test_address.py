"""Giving an address, confirming it, and leaving."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts import links
from accounts.mail.actions import CONFIRMATIONS_A_DAY
from accounts.models import Mailbox
from characters import actions as characters
from tests.cast import refusal
from tests.inbox.mail import later, path_in, round_of, subscribe

EMAIL = "/api/v1/me/email/"


@pytest.fixture
def sheet_waits(cast):
    characters.submit(cast.owner.member, cast.pc.pk)


def test_without_smtp_none_is_offered(cast):
    assert "/profile/email/" not in cast.gm.pages.get("/profile/").text
    assert cast.gm.api.get(EMAIL).json()["available"] is False
    assert refusal(cast.gm.api.patch(EMAIL, {"address": "gina@players.test"})) == (409, "no_email")


def test_nothing_but_the_link_is_sent_until_it_is_opened(cast, smtp, sheet_waits, client):
    assert "/profile/email/" in cast.gm.pages.get("/profile/").text
    cast.gm.pages.post("/profile/email/", {"address": " Gina+rpg@Пример.test ", "topics": ["sheet"]})
    [letter] = round_of(smtp)
    assert letter.recipients == ["Gina+rpg@xn--e1afmkfd.test"]
    link = path_in(letter.text, "confirm")
    assert "Yes, this is my address" in client.get(link).text  # as a scanner would
    assert later(smtp) == []
    assert "Your address is confirmed" in client.post(link, follow=True).text
    assert cast.gm.api.get(EMAIL).json() == {
        "available": True,
        "address": "Gina+rpg@xn--e1afmkfd.test",
        "confirmed": True,
        "topics": ["sheet"],
        "failures": 0,
    }
    assert "Iara Valente" in later(smtp)[0].text


def test_a_new_address_starts_again_and_voids_the_old_links(cast, smtp, sheet_waits, client):
    subscribe(smtp, cast.gm)
    old = Mailbox.objects.get()
    assert round_of(smtp) == []
    assert cast.gm.api.patch(EMAIL, {"address": "new@players.test"}).json()["confirmed"] is False
    assert [(each.recipients, each["Subject"]) for each in later(smtp) + later(smtp)] == [
        (["new@players.test"], "Confirm your address")
    ]
    for link in (links.confirmation_link(old), links.unsubscribe_link(old)):
        assert client.post(link).status_code == 404


def test_an_empty_address_ends_all_mail(cast, smtp, sheet_waits):
    subscribe(smtp, cast.gm)
    round_of(smtp)
    cast.gm.pages.post("/profile/email/", {"address": "", "topics": ["sheet"]})
    assert later(smtp) == []


def test_a_link_is_good_for_one_purpose_and_confirming_expires(cast, smtp, client, monkeypatch):
    cast.gm.api.patch(EMAIL, {"address": "gina@players.test"})
    mailbox = Mailbox.objects.get()
    assert client.post(links.unsubscribe_link(mailbox).replace("unsubscribe", "confirm")).status_code == 404
    with monkeypatch.context() as long_ago:
        long_ago.setattr("django.core.signing.TimestampSigner.timestamp", lambda signer: "1")
        confirm, unsubscribe = links.confirmation_link(mailbox), links.unsubscribe_link(mailbox)
    assert (client.post(confirm).status_code, client.post(unsubscribe).status_code) == (404, 200)


def test_a_mail_apps_button_unsubscribes_with_no_cookie(cast, smtp, sheet_waits):
    subscribe(smtp, cast.gm)
    [letter] = later(smtp)
    link, app = path_in(letter["List-Unsubscribe"], "unsubscribe"), Client(enforce_csrf_checks=True)
    assert (link, letter["List-Unsubscribe-Post"]) == (
        path_in(letter.text, "unsubscribe"),
        "List-Unsubscribe=One-Click",
    )
    app.get(link)
    assert Mailbox.objects.get().topics
    assert "You are unsubscribed" in app.post(link, {"List-Unsubscribe": "One-Click"}).text
    characters.submit(cast.other.member, characters.create_character(cast.other.member, "Bento").pk)
    assert later(smtp) == []


def test_an_account_can_ask_for_only_a_few_links_a_day(cast, smtp):
    again = f"{EMAIL}confirmation/"
    assert refusal(cast.gm.api.post(again)) == (409, "nothing_to_confirm")
    cast.gm.api.patch(EMAIL, {"address": "gina@players.test"})
    cast.gm.pages.post("/profile/email/confirmation/")
    for _ in range(CONFIRMATIONS_A_DAY - 2):
        assert cast.gm.api.post(again).status_code == 202
        assert len(round_of(smtp)) == 1
    assert refusal(cast.gm.api.post(again)) == (429, "too_often")
    assert cast.gm.api.patch(EMAIL, {"address": ""}).status_code == 200
    assert "too many links" in cast.gm.pages.post("/profile/email/", {"address": "next@players.test"}).text
    assert round_of(smtp) == []
    Mailbox.objects.update(asked_at=[each - timedelta(days=1) for each in Mailbox.objects.get().asked_at])
    assert cast.gm.api.patch(EMAIL, {"address": "next@players.test"}).status_code == 200


def test_anything_but_one_plain_address_is_refused(cast, smtp):
    for address in (
        "gina",
        "gina@players",
        "a@players.test, b@players.test",
        "a@players.test\r\nBcc: b@players.test",
        "Gina <a@players.test>",
        '"a b"@players.test',
        "=?utf-8?q?a=0Ab?=@players.test",
        "joão@players.test",
        "a@players..test",
        "a\0@players.test",
        "a" * 250 + "@players.test",
    ):
        assert list(cast.gm.api.patch(EMAIL, {"address": address}).json()["fields"]) == ["address"], address
        assert list(cast.gm.pages.post("/profile/email/", {"address": address}).context["form"].errors) == [
            "address"
        ]
    for body in ({"address": None}, {"address": [["a"]]}, {"topics": ["gossip"]}, {"topics": "turn"}):
        assert cast.gm.api.patch(EMAIL, body).status_code == 400, body
    assert not Mailbox.objects.exists()
