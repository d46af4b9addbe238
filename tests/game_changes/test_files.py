"""Download, upload, and reuse in another campaign."""

import pytest

from campaigns import actions, games
from campaigns.models import Campaign
from rules.definitions import limits
from rules.systems import GAMES
from tests.cast import refusal
from tests.game_changes.tables import (
    GAME,
    adding,
    as_upload,
    changed,
    post_file,
    rules_of,
    save,
    saying,
    setting,
)

BRINE = changed(saying(name="Brine"))
BROKEN = {
    "syntax": (GAME.replace('name = "Salt"', "name = Salt"), "Line 3"),
    "formula": (GAME.replace("wits + 10", "wit + 10"), "sections.body.fields.guard.formula"),
    "kind": (changed(setting("coins", kind="tick")), "sections.story.fields.coins.key"),
    "bytes": (b"\x89PNG\r\n", "UTF-8"),
    "size": (GAME + "#" * limits.FILE_BYTES, "200 kB"),
}


def test_a_file_comes_back_as_it_went(cast):
    response = post_file(cast, b"\xef\xbb\xbf" + BRINE.replace("\n", "\r\n").encode())
    assert response.json().items() >= {"version": 3, "author": "Gina", "current": True}.items()
    assert cast.gm.api.get(cast.route("game/file/"), headers={"Accept": "application/toml"}).text == BRINE
    assert cast.gm.pages.get(cast.table + "game/file/").text == BRINE
    assert cast.gm.api.get(cast.route("game/versions/2/file/")).text == GAME
    versions = cast.gm.api.get(cast.route("game/versions/")).json()["results"]
    assert [(each["version"], each["current"]) for each in versions] == [(1, False), (2, False), (3, True)]
    assert cast.owner.api.get(cast.route()).json()["game"] == "Brine"


@pytest.mark.parametrize(("text", "said"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_is_refused_whole_with_its_place(cast, text, said):
    before, response = cast.last_event, post_file(cast, text)
    assert response.status_code == 400
    assert said in response.json()["detail"]
    assert said in cast.gm.click(cast.table + "game/files/", {"file": as_upload(text)}).text
    assert (cast.last_event, games.draft_of(cast.gm.member).has_changes) == (before, False)


def test_an_upload_can_name_the_version_that_it_replaces(cast):
    read = cast.gm.api.get(cast.route("game/file/"))["ETag"]
    first = post_file(cast, BRINE, **{"If-Match": read})
    assert first["ETag"] == cast.gm.api.get(cast.route("game/file/"))["ETag"] != read
    assert refusal(post_file(cast, GAME, **{"If-Match": read})) == (412, "changed")
    assert rules_of(cast).name == "Brine"


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../a"b\\;\nc', 'filename="ab-c.toml"'),
        ("???", 'filename="game.toml"'),
        ("Я", "filename*=utf-8''%D1%8F.toml"),
    ],
)
def test_a_download_has_a_safe_name(cast, name, header):
    save(cast, changed(saying(name=name)))
    assert cast.gm.api.get(cast.route("game/file/"))["Content-Disposition"] == f"attachment; {header}"


def test_whatever_is_brought_in_on_the_page_is_reviewed_first(cast):
    other = actions.create_campaign(cast.gm.user, "Other", "custom")
    actions.save_game(other, theirs := changed(adding("pool", "luck")))
    assert "Other · Salt" in cast.gm.pages.get(cast.table + "game/files/").text
    for route, form, text in (
        ("", {"file": as_upload(BRINE)}, BRINE),
        ("copy/", {"campaign": other.campaign_id}, theirs),
        ("1/", {}, 'format = 1\nname = "The Salt Road"\n'),
    ):
        assert (
            cast.gm.click(f"{cast.table}game/files/{route}", form)["HX-Redirect"]
            == cast.table + "game/review/"
        )
        assert cast.gm.pages.get(cast.table + "game/files/draft/").text == text
        assert rules_of(cast).text == GAME
    cast.gm.click(cast.table + "game/review/discard/")
    assert "Nothing to save" in cast.gm.pages.get(cast.table + "game/review/").text


def test_a_new_campaign_copies_a_game_that_its_maker_runs(cast):
    page = cast.gm.pages.get("/campaigns/new/").text
    assert all(f'value="{key}"' in page for key in [*GAMES, f"campaign:{cast.campaign.pk}"])
    cast.gm.pages.post("/campaigns/new/", {"name": "By page", "system": f"campaign:{cast.campaign.pk}"})
    cast.gm.api.post(
        "/api/v1/campaigns/", {"name": "By API", "system": "custom", "game_of": cast.campaign.pk}
    )
    save(cast, BRINE)
    assert [each.rules.text for each in Campaign.objects.filter(name__startswith="By ")] == [GAME, GAME]
    assert cast.gm.pages.get("/").text.count('<p class="eyebrow">Salt</p>') == 2


def test_only_the_blank_game_leads_straight_to_the_editor(cast):
    for system, tail in ("custom", "game/"), ("forged", ""), (f"campaign:{cast.campaign.pk}", ""):
        response = cast.gm.pages.post("/campaigns/new/", {"name": "New", "system": system})
        assert response.url == Campaign.objects.latest("pk").get_absolute_url() + tail


def test_nobody_copies_a_game_that_they_only_play(cast):
    theirs, pk = actions.create_campaign(cast.owner.user, "Olga's", "custom").campaign, cast.campaign.pk
    assert f"campaign:{pk}" not in cast.owner.pages.get("/campaigns/new/").text
    cast.owner.pages.post("/campaigns/new/", {"name": "Copy", "system": f"campaign:{pk}"})
    by_api = cast.owner.api.post("/api/v1/campaigns/", {"name": "Copy", "system": "custom", "game_of": pk})
    assert list(by_api.json()["fields"]) == ["game_of"]
    assert cast.owner.click(f"/campaigns/{theirs.pk}/game/files/copy/", {"campaign": pk}).status_code == 400
    assert Campaign.objects.count() == 2


def test_the_starters_are_listed_with_the_built_in_games(cast):
    assert [each["key"] for each in cast.owner.api.get("/api/v1/systems/").json()["results"]] == list(GAMES)
