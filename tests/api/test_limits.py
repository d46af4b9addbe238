"""Limited tokens, rates, conditional updates and CORS."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Allowance, Token
from campaigns.actions import create_campaign
from tests.api.calls import ROWS
from tests.cast import refusal
from tests.web.routes import each
from tests.web.stage import everything_stored, undone

# What is neither a campaign's nor the account's own keys.
COMMON = ("/me/", "/systems/", "/campaigns/", "/inbox/")
CALCULATIONS = ("/rules/", "/odds/", "/preview/", "/game/file/review/")
CONDITIONAL = ("$c/", "$pc/", "$scene/", "$counter/", "$post/", "$page/", "$session/", "drafts/story/")


def limit(stage, **limits):
    Token.objects.filter(user=stage.cast.gm.user).update(**limits)


def done_by_gm(stage):
    for row in ROWS:
        with undone():
            if stage.send(row, "gm").status_code < 400:
                yield row


def test_a_read_only_token_changes_nothing_and_finds_no_way_in(stage):
    limit(stage, read_only=True)
    before, read = everything_stored(), []
    for row in done_by_gm(stage):
        assert row.method == "GET" or (
            any(each in row.path for each in CALCULATIONS) and everything_stored() == before
        ), row
        read.append(row.path)
    assert "/api/v1/characters/$pc/" in read
    assert [path for path in read if path.endswith(("/invites/", "/tokens/", "/accounts/"))] == []


def test_a_token_for_one_campaign_reaches_no_other(stage):
    gm = stage.cast.gm
    elsewhere = create_campaign(gm.user, "Elsewhere", "fatebr").campaign_id
    limit(stage, campaign=elsewhere)
    allowed = {(row.method, row.path.removeprefix("/api/v1")) for row in done_by_gm(stage)}
    assert allowed == {*(("GET", path) for path in COMMON), ("POST", "/odds/"), ("POST", "/rules/dice/roll/")}
    assert [each["id"] for each in gm.api.get("/api/v1/campaigns/").json()["results"]] == [elsewhere]
    assert gm.api.post(f"/api/v1/campaigns/{elsewhere}/messages/", {"text": "Hi"}).status_code == 201
    assert "Salt Road" not in stage.cast.gm.api.get("/api/v1/inbox/").text


def test_a_token_expires_and_cannot_make_one_that_outlives_it(stage):
    api = stage.cast.owner.api
    assert api.post("/api/v1/tokens/", {"name": "Bot", "campaign": 0}).status_code == 400
    made = api.post("/api/v1/tokens/", {"name": "Bot", "days": 1}).json()
    bot = Client(headers={"Authorization": f"Bearer {made['token']}"})
    assert bot.get(stage.cast.route()).status_code == 200
    assert refusal(bot.post("/api/v1/tokens/", {"name": "Heir"}, "application/json")) == (
        403,
        "limited_token",
    )
    Token.objects.filter(pk=made["id"]).update(expires_at=timezone.now())
    assert refusal(bot.get(stage.cast.route())) == (401, "authentication_failed")


def test_the_page_makes_a_limited_token(stage):
    form = {"name": "Overlay", "read_only": "on", "campaign": stage.cast.campaign.pk, "days": 30}
    assert "read-only" in stage.cast.other.pages.post("/profile/tokens/", form).text
    token = Token.objects.get(name="Overlay")
    assert (token.read_only, token.campaign, (token.expires_at - timezone.now()).days) == (
        True,
        form["campaign"],
        29,
    )


def test_an_account_that_is_too_fast_is_told_how_long_to_wait(stage, settings):
    Allowance.objects.all().delete()
    settings.RATE_LIMIT, cast = 2, stage.cast
    answers = [cast.owner.api.get("/api/v1/me/") for _each in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert (answers[-1].json()["code"], answers[-1]["Retry-After"]) == ("too_fast", "60")
    assert cast.other.api.get("/api/v1/me/").status_code == cast.owner.pages.get("/").status_code == 200
    Allowance.objects.update(until=timezone.now() - timedelta(hours=1))
    assert cast.owner.api.get("/api/v1/me/").status_code == 200


@each(
    [
        row
        for row in ROWS
        if row.method in ("PATCH", "PUT") and row.path.endswith(CONDITIONAL) and row.path.count("$") == 1
    ]
)
def test_an_update_with_an_old_etag_is_refused(stage, row):
    client, path = stage.client(row, "gm"), stage.fill(row.path)
    first = client.get(path)["ETag"]
    saved = stage.send(row, "gm", **{"If-Match": f"W/{first}"})
    assert saved.status_code == 200
    assert saved["ETag"] == client.get(path)["ETag"] != first
    before = everything_stored()
    assert refusal(stage.send(row, "gm", **{"If-Match": first})) == (412, "changed")
    assert everything_stored() == before
    assert stage.send(row, "outsider", **{"If-Match": first}).status_code == 404


def test_another_site_may_call_the_api_only_when_the_host_says_so(stage, client, settings):
    def allowed(path, origin):
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return client.options(path, headers=asking).get("Access-Control-Allow-Origin")

    assert allowed("/api/v1/campaigns/", "https://overlay.example") is None
    settings.CORS_ALLOWED_ORIGINS = ["https://overlay.example"]
    assert allowed("/api/v1/campaigns/", "https://overlay.example") == "https://overlay.example"
    assert (
        allowed("/api/v1/campaigns/", "https://other.example")
        is allowed("/", "https://overlay.example")
        is None
    )


def test_lists_are_filtered_and_paged(stage):
    cast = stage.cast

    def names(person, query):
        return [each["name"] for each in person.api.get(cast.route(query)).json()["results"]]

    assert (
        names(cast.owner, "characters/?kind=npc")
        == names(cast.gm, "characters/?name=CAPT")
        == ["Toll captain"]
    )
    assert names(cast.owner, "scenes/?state=prepared") == [] != names(cast.gm, "scenes/?state=prepared")
    first = cast.gm.api.get(cast.route("characters/?limit=2")).json()
    assert [len(page["results"]) for page in (first, cast.gm.api.get(first["next"]).json())] == [2, 1]
    assert cast.gm.api.get(cast.route("characters/?kind=dragon")).json()["fields"].keys() == {"kind"}


@pytest.mark.parametrize(
    "query",
    [
        "characters/?limit=few",
        "characters/?limit=0",
        "characters/?deleted=maybe",
        "pages/?deleted=maybe",
        "counters/?archived=maybe",
    ],
)
def test_a_malformed_query_is_refused_rather_than_passed_over(stage, query):
    cast = stage.cast
    (field,) = cast.gm.api.get(cast.route(query)).json()["fields"]
    assert f"?{field}=" in query
