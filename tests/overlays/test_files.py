"""An overlay as a file, as a draft, as a copy and in an archive."""

import json

import pytest

from campaigns import actions as campaigns
from campaigns import games
from campaigns.undo import undo
from rules.definitions import file
from rules.refusals import Invalid
from rules.starters import STARTERS
from rules.systems import SYSTEMS, rules_from
from tests.archive.files import entries, exported, imported, packed, rows, with_rows
from tests.archive.overlay import PARED_DOWN, play_overlay
from tests.game_changes.tables import post_file
from tests.overlays.additions import text_for
from tests.play.game import call
from tests.systems.casts import gather_for


@pytest.fixture
def cast(db):
    return gather_for("fate-core")


def test_a_built_in_game_has_a_file_that_adds_nothing_until_another_is_sent(cast):
    empty = cast.gm.api.get(cast.route("game/file/")).text
    assert file.as_data(file.read(empty)) == {"format": 1, "name": "Fate Core", "base": "fate-core"}
    assert post_file(cast, empty).json()["version"] == 1
    assert post_file(cast, text_for("fate-core")).json()["version"] == 2
    assert cast.gm.api.get(cast.route("game/file/")).text == text_for("fate-core")
    assert cast.gm.api.get(cast.route("game/versions/1/file/")).text == empty
    assert cast.owner.api.get(cast.route("game/file/")).status_code == 403


def test_a_first_draft_can_name_the_version_that_is_not_stored_yet(cast):
    call(
        cast.gm,
        "put",
        f"campaigns/{cast.campaign.pk}/game/draft/",
        {"text": text_for("fate-core"), "base": 1},
    )
    assert call(cast.gm, "post", f"campaigns/{cast.campaign.pk}/game/draft/save/", {})["version"] == 2


@pytest.mark.parametrize(
    ("text", "system", "said"),
    [
        (text_for("fatebr"), "fate-core", "an overlay for “fatebr”, and this campaign plays Fate Core"),
        (STARTERS["custom"].text, "fate-core", "a whole game, and this campaign plays Fate Core"),
        (text_for("fatebr"), "custom", "an overlay for “fatebr”, and this campaign plays a game of its own"),
    ],
)
def test_a_file_for_another_base_is_refused_with_the_cause(text, system, said):
    with pytest.raises(Invalid, match=said) as caught:
        rules_from(text, system)
    assert caught.value.field == "base"


def test_a_copy_has_the_overlay_and_its_options_and_is_offered_only_where_it_fits(cast):
    gm, user = cast.gm.member, cast.gm.user
    campaigns.change_campaign(gm, options={"skill_list": ["Sailing", "fight"]})
    campaigns.save_game(gm, text_for("fate-core"))
    copy = campaigns.create_campaign(user, "Again", "custom", game_of=gm.campaign_id)
    assert (copy.campaign.system, copy.campaign.rules.text) == ("fate-core", text_for("fate-core"))
    assert copy.campaign.options["skill_list"] == ["Sailing", "fight"]
    assert not games.numbered_definition(copy, 1).rules.game.sections
    assert games.worth_copying(user, into=copy.campaign) == [gm.campaign]
    for other in "custom", "fatebr":
        assert games.worth_copying(user, into=campaigns.create_campaign(user, "New", other).campaign) == []


def test_an_archive_holds_every_version_and_plays_on(db, dice):
    played = play_overlay(dice)
    files, heir = entries(exported(played.gm.member)), played.outsider
    gm = imported(heir.user, packed(files))
    assert entries(exported(gm)) == files
    assert gm.campaign.rules.text == PARED_DOWN
    assert [bool(each["definition_key"]) for each in rows(files, "exchanges")] == [False, True]

    def after_undoing(kind):
        undo(gm, gm.campaign.events.filter(kind=kind, undone=False).latest("number").number)
        gm.campaign.refresh_from_db()
        return gm.campaign.characters.get(key=played.pc.key).sheet

    sheet = after_undoing("game.changed")
    assert (sheet["mana"], sheet["taint"][0], sheet["extras"][0]["name"]) == (3, True, "A staff")
    assert after_undoing("exchange.started")["mana"] == 4
    assert "mana" not in after_undoing("game.changed").fields
    assert gm.campaign.rules is SYSTEMS["fate-core"]
    again = entries(exported(gm))
    assert entries(exported(imported(heir.user, packed(again)))) == again

    for table, position, old, new, said in (
        ("definitions", 1, r"\"fate-core\"", r"\"fatebr\"", "an overlay for “fatebr”"),
        ("definitions", 0, "format = 1", r"format = 1\nsummary = 'More'", "contradict"),
        ("characters", 0, '"holds"', '"has"', "mana: "),
        ("characters", 0, '"A staff"', "7", "extras: "),
    ):
        found = rows(files, table)
        found[position] = json.loads(json.dumps(found[position]).replace(old, new))
        with pytest.raises(Invalid, match=said):
            imported(heir.user, packed(with_rows(files, table, found)))
