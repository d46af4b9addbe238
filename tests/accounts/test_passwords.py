from django.test import Client

from accounts import links
from accounts.actions import add_user
from tests.accounts.passwords import NEW_PASSWORD, PASSWORD, is_signed_in, sign_in
from tests.cast import Person

CHANGE = {"current_password": PASSWORD, "password": NEW_PASSWORD}


def test_a_change_of_password_signs_out_the_other_browsers_only(ana, client):
    client.post("/sign-in/", {"username": "ana", "password": PASSWORD})
    ana.pages.post("/profile/password/", CHANGE)
    assert (is_signed_in(ana.pages), is_signed_in(client)) == (True, False)
    assert (sign_in(), sign_in(password=NEW_PASSWORD)) == (200, 302)
    assert ana.api.get("/api/v1/me/").status_code == 200


def test_a_change_needs_the_current_password(ana):
    for body in (CHANGE | {"current_password": "wrong"}, {"password": NEW_PASSWORD}):
        assert list(ana.api.post("/api/v1/me/password/", body).json()["fields"]) == ["current_password"]
        assert list(ana.pages.post("/profile/password/", body).context["form"].errors) == ["current_password"]
    assert sign_in() == 302


def test_the_owners_reset_link_works_once(ana, client):
    owner = Person("host")
    owner.user.is_owner = True
    owner.user.save()
    assert is_signed_in(ana.pages)
    link = owner.api.post(f"/api/v1/accounts/{ana.user.pk}/reset-link/").json()["url"]
    assert client.get(link).status_code == 200
    client.post(link, {"password": NEW_PASSWORD})
    assert (is_signed_in(client), is_signed_in(ana.pages)) == (True, False)
    assert Client().post(link, {"password": "a third phrase"}).status_code == 404
    assert sign_in(password=NEW_PASSWORD) == 302


def test_a_reset_link_opens_one_account_and_expires(ana, client, settings):
    link, other = links.password_link(ana.user), add_user("bia")
    assert client.get(link.replace(f"/{ana.user.pk}/", f"/{other.pk}/")).status_code == 404
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.get(link).status_code == 404
