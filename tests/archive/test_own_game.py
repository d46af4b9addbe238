import json

import pytest

from campaigns import actions as campaigns
from campaigns.games import draft_of
from campaigns.undo import undo
from rules.refusals import Invalid
from rules.starters import STARTERS
from tests.archive.files import entries, exported, imported, packed, rows, with_rows
from tests.archive.own_game import FIRST, OWN_GAME_KINDS, OWN_GAME_TABLES, SMALLER, play_own_game
from tests.cast import Person, seat
from tests.table.play import answer


@pytest.fixture
def played(db, dice):
    return play_own_game(dice)


def test_it_comes_out_as_it_went_in_and_plays_on_by_each_definition(played):
    files, heir = entries(exported(played.gm.member)), played.outsider
    assert all(rows(files, table) for table in OWN_GAME_TABLES)
    assert {event["kind"] for event in rows(files, "events")} >= OWN_GAME_KINDS
    heir.member = gm = imported(heir.user, packed(files))
    assert entries(exported(gm)) == files
    assert (gm.campaign.rules.text, draft_of(gm).text) == (SMALLER, draft_of(played.gm.member).text)

    waiting = heir.api.get(f"/api/v1/exchanges/{gm.campaign.exchanges.get(waiting=True).pk}/").json()
    assert answer(heir, waiting, "choose", "stand")["verdict"] == "failure"
    undo(gm, gm.campaign.events.filter(kind="game.changed").latest("number").number)
    gm.campaign.refresh_from_db()
    sheet = gm.campaign.characters.get(key=played.pc.key).sheet
    assert gm.campaign.rules.text == FIRST
    assert (sheet["stats"], sheet["guard"], sheet["hp"], sheet["wounds"]) == (
        {"str": 17, "dex": 16},
        15,
        2,
        "L",
    )
    assert (sheet["gear"][0]["ammo"], sheet["scars"]["old"]["text"]) == (2, "A burn")


def test_another_gms_draft_stays_behind(played):
    other = seat(played.gm, Person("gwen"), "gm").member
    assert rows(entries(exported(other)), "game_drafts") == []


@pytest.mark.parametrize("key", STARTERS)
def test_a_new_campaign_of_a_starter_comes_out_as_it_went_in(db, key):
    gm = campaigns.create_campaign(Person("gina").user, "New", key)
    first = exported(gm)
    assert entries(exported(imported(gm.user, first))) == entries(first)


EDITS = [
    ("definitions", 1, "= 3, on_card", "= 3 on_card", "definitions.jsonl:2: Line 20: "),
    ("definitions", 1, "maximum = 3", "maximum = 'st'", "At sections.body.fields.hp.maximum: Nothing"),
    ("definitions", 1, "format = 1", "format = 2", "for a newer Destino"),
    ("definitions", 3, r"\"number\"", r"\"tick\"", "definitions.jsonl:4: At sections.body.fields.supply.key"),
    ("game_drafts", 0, "dex + 1", "dex +", "game_drafts.jsonl:1: At sections.body.fields.guard.formula"),
    ("campaign", 0, '"definition_key": "', '"definition_key": "x', "campaign.jsonl:1"),
    ("campaign", 0, '"custom"', '"fatebr"', "definitions.jsonl:1: At base: This file is a whole game"),
    ("exchanges", 0, '"definition_key": "', '"definition_key": "x', "does not hold: definition"),
    ("exchanges", 0, '"move": "check"', '"move": "dance"', "exchanges.jsonl"),
    ("characters", 0, '"ammo": 2', '"ammo": "two"', "gear: "),
    ("characters", 0, '"holds"', '"has"', "hp: "),
    ("characters", 0, '"guard"', '"later"', "has a field “later”"),
]


def test_a_broken_definition_or_retired_value_is_refused_with_its_place(played):
    files = entries(exported(played.gm.member))
    for table, position, old, new, said in EDITS:
        found = rows(files, table)
        found[position] = json.loads(json.dumps(found[position]).replace(old, new))
        with pytest.raises(Invalid) as caught:
            imported(played.outsider.user, packed(with_rows(files, table, found)))
        assert (caught.value.code, said in str(caught.value)) == ("damaged_archive", True), caught.value
    with pytest.raises(Invalid, match="does not hold: definition"):
        imported(played.outsider.user, packed(with_rows(files, "definitions", [])))
    assert not played.outsider.user.seats.exists()
