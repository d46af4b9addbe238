from datetime import UTC, datetime

import pytest

from campaigns.models import Event

PROFILE = {"display_name": "Ana Lúcia", "language": "pt-br", "time_zone": "Asia/Tokyo", "theme": "dark"}


def test_pages_follow_their_readers_profile_and_nobody_elses(cast):
    Event.objects.update(at=datetime(2020, 5, 1, 12, 34, tzinfo=UTC))
    cast.owner.pages.post("/profile/", PROFILE)
    hers, his = (person.pages.get(cast.table).text for person in (cast.owner, cast.other))
    for personal in ('lang="pt-br"', 'data-theme="dark"', "21:34"):
        assert (personal in hers, personal in his) == (True, False)
    assert "Ana Lúcia" in his


def test_with_no_language_chosen_pages_follow_the_browser(ana):
    assert '<html lang="ru"' in ana.pages.get("/", headers={"Accept-Language": "ru-RU"}).text


def test_the_api_changes_the_profile_but_not_the_name_or_the_ownership(ana):
    ana.api.patch("/api/v1/me/", PROFILE | {"is_owner": True, "username": "root"})
    assert ana.api.get("/api/v1/me/").json() == PROFILE | {
        "id": ana.user.pk,
        "is_owner": False,
        "username": "ana",
    }


@pytest.mark.parametrize("field", PROFILE)
def test_a_bad_value_is_named_and_nothing_is_saved(ana, field):
    body = PROFILE | {field: "x" * 61}
    assert list(ana.api.patch("/api/v1/me/", body).json()["fields"]) == [field]
    assert list(ana.pages.post("/profile/", body).context["form"].errors) == [field]
    assert ana.api.get("/api/v1/me/").json()["theme"] == "auto"


@pytest.mark.parametrize("path", ["/profile/", "/profile/password/", "/profile/tokens/", "/campaigns/new/"])
def test_no_form_has_the_browser_cut_a_pasted_text(ana, path):
    page = ana.pages.get(path)
    assert (page.status_code, "maxlength" in page.text) == (200, False)


def test_a_name_that_is_too_long_is_refused_and_handed_back_whole(ana):
    page = ana.pages.post("/profile/", PROFILE | {"display_name": "x" * 61}).text
    assert ("x" * 61 in page, "at most 60 characters" in page) == (True, True)
