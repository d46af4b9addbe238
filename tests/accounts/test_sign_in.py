from axes.models import AccessAttempt
from django.db.models import F

from accounts.actions import set_password
from tests.accounts.passwords import NEW_PASSWORD, PASSWORD, is_signed_in, sign_in


def lock_out():
    return [sign_in(name, "wrong") for name in ("ana", "Ana", "ANA", "aNa", "ana ")]


def test_a_name_matches_in_any_case_and_a_password_does_not(ana):
    assert (sign_in("Ana"), sign_in(password=PASSWORD.upper())) == (302, 200)


def test_five_wrong_tries_lock_out_that_name_from_that_address(ana):
    assert lock_out() == [200, 200, 200, 200, 429]
    assert sign_in() == 429
    assert sign_in(address="127.0.0.2") == 302
    assert sign_in("someone", "else") == 200


def test_a_lockout_lifts_by_itself(ana, settings):
    lock_out()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - settings.AXES_COOLOFF_TIME)
    assert sign_in() == 302


def test_a_new_password_lifts_a_lockout(ana):
    lock_out()
    set_password(ana.user, NEW_PASSWORD)
    assert sign_in(password=NEW_PASSWORD) == 302


def test_a_mistyped_password_is_not_stored(ana):
    sign_in(password=NEW_PASSWORD)
    assert NEW_PASSWORD not in str(AccessAttempt.objects.values().get())


def test_signing_in_leads_on_within_this_site_only(ana, client):
    for target, expected in (("/profile/", "/profile/"), ("//elsewhere.test/", "/")):
        response = client.post("/sign-in/", {"username": "ana", "password": PASSWORD, "next": target})
        assert response["Location"] == expected
        client.post("/sign-out/")
        assert not is_signed_in(client)
