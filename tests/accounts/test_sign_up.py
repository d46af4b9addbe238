import pytest
from django.test import Client

from accounts import links
from accounts.models import User
from campaigns.actions import invite
from tests.accounts.passwords import PASSWORD, is_signed_in, sign_in

FORM = {"username": "bia", "password": PASSWORD}


def test_the_printed_link_makes_the_owner_once(client, db):
    link = links.first_account_link()
    assert client.post(link.replace("/welcome/", "/welcome/x"), FORM).status_code == 404
    client.post(link, FORM)
    assert is_signed_in(client)
    assert Client().post(link, FORM | {"username": "late"}).status_code == 404
    assert list(User.objects.values_list("username", "is_owner")) == [("bia", True)]
    assert links.first_account_link() is None


def test_sign_up_without_an_invitation_is_a_setting(client, db, settings):
    assert client.post("/sign-up/", FORM).status_code == 404
    settings.OPEN_SIGN_UP = True
    client.post("/sign-up/", FORM | {"time_zone": "Mars/Olympus"})
    assert list(User.objects.values_list("is_owner", "time_zone")) == [(False, "UTC")]


def test_an_invitation_makes_an_account_and_seats_it(client, cast):
    response = client.post(invite(cast.gm.member, "spectator").url, FORM | {"time_zone": "Europe/Moscow"})
    seat = User.objects.get(username="bia").seats.get()
    assert (response["Location"], seat.role, seat.user.time_zone) == (
        cast.table,
        "spectator",
        "Europe/Moscow",
    )
    assert is_signed_in(client)


@pytest.mark.parametrize(
    ("field", "typed"),
    [("username", "OLGA"), ("username", "two words"), ("password", "short"), ("password", "password123")],
)
def test_a_bad_field_is_named_and_the_typed_text_kept(client, cast, field, typed):
    accounts = User.objects.count()
    page = client.post(invite(cast.gm.member, "player").url, FORM | {"display_name": "Beatriz", field: typed})
    assert list(page.context["form"].errors) == [field]
    assert f'value="{typed}"' in page.text
    assert 'value="Beatriz"' in page.text
    assert User.objects.count() == accounts


def test_names_that_share_their_capitals_sign_in_to_their_own_accounts(client, db, settings):
    settings.OPEN_SIGN_UP = True
    names = ("ilk", "ılk", "Фёдор")
    for name in names:
        Client().post("/sign-up/", {"username": name, "password": PASSWORD + name})
    assert [sign_in(name, PASSWORD + name) for name in names] == [302] * 3
    assert sign_in("фЁДОР", PASSWORD + "Фёдор") == 302
