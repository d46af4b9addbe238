"""What happened under one definition, read and undone under another."""

import pytest

from characters import actions as characters
from journal import actions as journal
from journal.citations import citation
from tests.cast import page_of, refusal
from tests.game_changes.tables import FATE, changed, dropping, rolling, save, saying, setting
from tests.table.play import answer, fight, make, undo
from tests.web.stage import undone

STEEL = {"key": "steel", "timing": "after", "pay": "stress", "reroll": True}
RUINOUS = [
    {"key": "win", "label": "Triumph", "when": "total >= 7"},
    {
        "key": "lose",
        "label": "Ruin",
        "effects": [{"do": "adjust", "field": f, "by": -1} for f in ("hp", "coins")],
    },
]
EMPTY = saying(sections=[], rolls=[], sheets=[])
CHANGES = {
    "all gone": [EMPTY, saying(turns={"order": "picked"})],
    "parts gone": [
        setting("stats", traits=[{"key": "might"}], high=3),
        setting("guard", formula=1),
        setting("gear", columns=[{"kind": "text", "key": "title"}]),
        setting("scars", slots=[{"key": "other"}]),
        setting("cuts", marks=[{"key": "x"}], levels=["Down"]),
        setting("calling", choices=[{"key": "cook"}]),
        setting("stress", boxes=1),
        setting("hp", maximum=1),
    ],
    "now derived": [
        dropping("hp", "stress", "coins", "gear"),
        lambda game: game["sections"][0]["fields"].extend(
            {"kind": "derived", "key": key, "formula": 1, "on_card": True}
            for key in ("hp", "stress", "coins", "gear")
        ),
    ],
    "stored alike": [
        dropping("calling"),
        lambda game: game["sections"][0]["fields"].append({"kind": "text", "key": "calling"}),
        setting("fate", kind="choice", choices=[{"key": "none"}]),
        setting("coins", kind="die"),
        setting("stress", kind="clock"),
        setting("stats", style="ranks", start=0),
    ],
}


def lines_about(person, field):
    return [each["data"] for each in person.feed() if each["data"].get("field") == field]


def test_an_old_roll_reads_as_it_did(cast, dice):
    dice(6)
    made = make(cast.owner, cast.pc, "dare", stat="might")
    started = next(each["number"] for each in cast.owner.feed() if each["kind"] == "exchange.started")

    def read():
        rolls = [
            each["data"] for each in cast.owner.feed() if each["kind"].startswith(("exchange.", "dice."))
        ]
        exchange = cast.owner.api.get(f"/api/v1/exchanges/{made['id']}/").json()
        cast.owner.member.campaign.refresh_from_db()
        return rolls, exchange, citation(cast.owner.member, started).label

    before = read()
    assert before[1]["verdict"] == "win"
    for edit in rolling("dare", label="Risk", total="die", outcomes=[{"key": "meh"}]), EMPTY:
        save(cast, changed(edit))
        assert read() == before
        assert "Triumph" in cast.owner.pages.get(cast.table).text


def test_a_waiting_exchange_finishes_by_its_own_rules_on_todays_sheet(cast, dice):
    save(cast, changed(rolling("dare", options=[STEEL], outcomes=RUINOUS, takes_turn=True)))
    fight(cast, cast.pc, cast.npc)
    dice(1, 2)
    waiting = make(cast.owner, cast.pc, "dare", stat="might")
    save(cast, changed(dropping("coins"), rolling("dare", key="risk", takes_turn=True)))
    again = cast.owner.api.post(f"/api/v1/characters/{cast.pc.pk}/moves/risk/", {"inputs": {"stat": "might"}})
    assert refusal(again) == (409, "move_in_progress")
    for path in cast.table, "/":
        assert cast.owner.pages.get(path).status_code == 200
    assert answer(cast.owner, waiting, "choose", "steel")["verdict"] == "lose"
    sheet = cast.sheet(cast.pc)
    assert (sheet["hp"], sum(sheet["stress"]), sheet.stored["coins"]) == (4, 2, 40)
    undo(cast, cast.last_event)
    assert cast.sheet(cast.pc)["hp"] == 5


def test_a_waiting_exchange_tells_nothing_of_what_has_been_made_secret_since(cast):
    count = {"key": "count", "total": "coins"}
    asks = rolling("dare", effects=[{"do": "roll", "roll": "count", "optional": True}])
    save(cast, changed(asks, lambda game: game["rolls"].append(count)))
    waiting = make(cast.owner, cast.pc, "dare", stat="might")
    save(cast, changed(setting("coins", seen_by="gm")))
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"coins": 987})
    assert "987" not in str(waiting := cast.owner.api.get(f"/api/v1/exchanges/{waiting['id']}/").json())
    assert "987" not in str(answer(cast.owner, waiting, "roll", "roll"))
    assert "987" in cast.gm.api.get(f"/api/v1/exchanges/{waiting['id']}/").text


def test_a_retired_field_keeps_its_lines_and_its_secrecy(cast):
    before = lines_about(cast.other, "hp"), lines_about(cast.gm, "fate")
    assert all(before)
    save(cast, changed(setting("coins", seen_by="gm")))
    save(cast, changed(EMPTY))
    assert (lines_about(cast.other, "hp"), lines_about(cast.gm, "fate")) == before
    assert lines_about(cast.gm, "coins")
    assert lines_about(cast.owner, "coins") == lines_about(cast.owner, "fate") == []


def test_what_was_written_in_secret_stays_out_of_the_history_of_a_field_that_is_opened(cast):
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"fate": "Lives"})
    save(cast, changed(setting("fate", seen_by="everyone")))
    assert "Lives" in cast.other.pages.get(page_of(cast.pc)).text
    assert FATE not in str(cast.owner.feed())


def test_a_line_names_a_choice_that_is_gone_and_a_field_by_its_new_label(cast):
    save(cast, changed(setting("calling", label="Trade", choices=[{"key": "sailor"}])))
    [line] = lines_about(cast.owner, "calling")
    assert (line["label"], line["changes"]) == ("Trade", [{"label": "", "was": "Sailor", "now": "smuggler"}])


def test_undoing_an_edit_to_a_retired_field_names_the_save_in_its_way(cast):
    edit = next(each["number"] for each in cast.gm.feed() if each["data"].get("field") == "coins")
    saved = save(cast, changed(dropping("coins")))
    characters.edit_sheet(cast.gm.member, cast.pc.pk, {"fate": "Lives"})
    assert cast.gm.api.post(cast.route(f"events/{edit}/undo/")).json()["in_the_way"] == saved
    undo(cast, saved)
    undo(cast, edit)
    assert cast.sheet(cast.pc)["coins"] == 0


@pytest.mark.parametrize("edits", CHANGES.values(), ids=CHANGES)
def test_every_page_opens_and_every_undo_answers_after_a_change(cast, dice, edits):
    save(cast, changed(rolling("dare", outcomes=RUINOUS)))
    dice(1)
    make(cast.owner, cast.pc, "dare", stat="might")
    scene = fight(cast, cast.pc, cast.npc).scene
    journal.write_post(cast.owner.member, scene.pk, "Ahoy", character=cast.pc.pk, with_tracks=True)
    save(cast, changed(*edits))
    paths = [cast.table + tail for tail in ("", "history/", "home/", "characters/", "search/?q=a")]
    paths += [page_of(cast.pc, tail) for tail in ("", "history/", "print/")] + [f"/scenes/{scene.pk}/story/"]
    for person in cast.gm, cast.other:
        for path in paths:
            page = person.pages.get(path)
            assert page.status_code == 200, path
            assert person is cast.gm or FATE not in page.text
    for number in [each["number"] for each in cast.gm.feed()][:-1]:
        with undone():
            assert cast.gm.api.post(cast.route(f"events/{number}/undo/")).status_code in (201, 409)
            assert cast.gm.api.get(cast.route("characters/")).status_code == 200
