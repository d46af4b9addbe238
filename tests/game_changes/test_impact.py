"""What a GM is told before a change is saved."""

import pytest

from campaigns.actions import store_draft
from characters import actions as characters
from tests.game_changes.tables import (
    GAME,
    adding,
    changed,
    dropping,
    post_file,
    rolling,
    save,
    saying,
    setting,
)
from tests.table.play import make

COLUMNS = [
    {"kind": "text", "key": "name"},
    {"kind": "number", "key": "load", "high": 2},
    {"kind": "tick", "key": "worn"},
]
KEPT = "leaves the sheet. What it holds is kept, and comes back with it."
STAYS = "It stays until it is changed."
CASES = {
    "added ratings": (
        adding("ratings", "powers", traits=[{"key": "sorcery"}]),
        ["“Powers · Sorcery” is added."],
    ),
    "added": (adding("pool", "luck"), ["“Luck” is added."]),
    "retired": (dropping("coins", "guard"), ["“Guard” leaves the sheet.", f"“Coins” {KEPT}"]),
    "maximum": (setting("hp", maximum="might"), ["Hit points: 5 of 8 becomes 1 of 4."]),
    "emptied": (
        setting("hp", maximum=3),
        ["Hit points: 5 of 8 becomes 0 of 3.", "“Hit points” now puts this character out of any fight."],
    ),
    "derived": (setting("guard", formula="wits"), ["Guard: 17 becomes 7."]),
    "shorter": (
        setting("stress", boxes=3),
        [
            "Stress: 1 of 4 becomes 1 of 3.",
            "“Stress” has marks past its last box. They stay until they are cleared.",
        ],
    ),
    "range": (setting("stats", high=5), [f"Wits: 7 is outside the range of 0 to 5. {STAYS}"]),
    "choice": (
        setting("calling", choices=[{"key": "sailor"}]),
        ["Calling: “Smuggler” is no longer a choice. It is kept, but the sheet shows “Sailor”."],
    ),
    "columns": (
        setting("gear", columns=COLUMNS),
        ["“Gear · Worn” is added.", f"Harpoon · Load: 3 is outside the range of -100 to 2. {STAYS}"],
    ),
    "slot": (setting("scars", slots=[{"key": "new"}]), [f"“Scars · Old” {KEPT}"]),
    "mark": (setting("cuts", marks=[{"key": "d"}]), [f"“Cuts · L” {KEPT}", "Cuts: 1 of 2 becomes 0 of 2."]),
    "worked out": (setting("coins", kind="derived", formula=1), [f"“Coins” {KEPT}", "“Coins” is added."]),
    "type gone": (
        saying(sheets=[{"key": "any"}]),
        ["The type of sheet “Hero” is gone. It becomes “Any”."],
    ),
    "hidden": (
        setting("coins", seen_by="owner"),
        ["Who sees “Coins”: the character's player and the GM. Until now: whoever can read the sheet."],
    ),
    "limit": (
        saying(
            creation=[{"kind": "required", "field": "coins", "when": "coins < 9", "message": "Too rich."}]
        ),
        ["A limit for new characters: Too rich."],
    ),
    "ranks": (setting("stats", style="ranks", start=0, traits=[{"key": "might"}, {"key": "wits"}]), []),
    "only a label": (setting("coins", label="Silver"), []),
}


def impact(cast, text):
    response = post_file(cast, text, "game/file/review/")
    assert response.status_code == 200, response.text
    return response.json()


def notes(told, character):
    return next((each["notes"] for each in told["characters"] if each["id"] == character.pk), [])


@pytest.mark.parametrize(("edit", "sentences"), CASES.values(), ids=CASES)
def test_a_sheet_is_told_of_in_plain_words_and_nothing_is_saved(cast, edit, sentences):
    before = cast.last_event
    told = impact(cast, changed(edit))
    assert [each["text"] for each in notes(told, cast.pc)] == sentences
    assert (told["reveals"], cast.last_event) == (False, before)


def test_a_new_start_is_told_to_move_only_those_who_never_set_the_value(cast):
    told = impact(cast, changed(setting("coins", start=5)))
    assert notes(told, cast.pc) == []
    assert [each["text"] for each in notes(told, cast.npc)] == ["Coins: 0 becomes 5."]


def test_a_secret_that_comes_back_in_the_open_is_flagged(cast):
    save(cast, changed(dropping("fate")))
    assert [each["code"] for each in notes(impact(cast, GAME), cast.pc)] == ["returned"]
    told = impact(cast, changed(setting("fate", seen_by="sheet")))
    assert ([each["code"] for each in notes(told, cast.pc)], told["reveals"]) == (
        ["returned", "revealed"],
        True,
    )


def test_what_is_made_from_a_secret_is_revealed_with_it(cast):
    save(cast, changed(setting("stats", seen_by="gm")))
    revealed = [each["field"] for each in notes(impact(cast, GAME), cast.pc) if each["code"] == "revealed"]
    assert revealed == ["stats", "hp", "guard"]


def test_rolls_and_other_parts_are_listed_with_the_exchanges_that_wait(cast):
    push = {"key": "push", "timing": "after", "reroll": True}
    save(
        cast,
        text := changed(rolling("dare", options=[push]), lambda game: game["rolls"].append({"key": "rest"})),
    )
    waiting = make(cast.owner, cast.pc, "dare", stat="wits")
    edits = [
        rolling("dare", label="Risk", total="die"),
        rolling("rest", key="pray"),
        saying(name="Brine", resets=[{"at": "scene", "field": "hp"}]),
    ]
    told = impact(cast, changed(*edits, text=text))
    assert [(each["how"], each["name"], each["detail"]) for each in told["parts"]] == [
        ("changed", "Risk", "Was “Dare” · Total"),
        ("added", "Pray", ""),
        ("removed", "Rest", ""),
        ("changed", "Name", "Salt → Brine"),
        ("changed", "Time", "What resets as time passes: Hit points"),
    ]
    assert told["waiting"] == [waiting["id"]]


def test_the_page_puts_secrets_first_and_says_once_what_sheets_share(cast):
    characters.clone(cast.gm.member, cast.npc.pk, 2)
    edits = (
        adding("pool", "luck", label="<b>Luck"),
        setting("fate", seen_by="everyone"),
        setting("hp", maximum=9),
    )
    store_draft(cast.gm.member, changed(*edits))
    page = cast.gm.pages.get(cast.table + "game/review/").text
    assert page.index("Who sees “Fate”") < page.index("Every character") < page.index("5 of 8 becomes 6 of 9")
    assert page.count("“&lt;b&gt;Luck” is added.") == page.count("4 of 4 becomes 9 of 9") == 1
    assert "Save, and show the secrets" in page
