"""Changing a draft through the editor's pages."""

import json
import re
from html import unescape

import pytest
from django.urls import reverse

from campaigns import actions
from campaigns.models import Campaign
from characters.actions import create_character
from destino.editor.completions import completions
from destino.editor.places import part_at
from tests.editor.conftest import GAME

FIELDS = "sections.main.fields"


def keys(parts):
    return [each.key for each in parts]


def test_the_first_field_makes_its_section_and_only_the_draft_has_it(blank):
    assert "Three steps" in blank.page()
    assert blank.send("fields", "ratings", traits="Strength, Wits, Heart") == ""
    blank.send("fields", "harm-track", boxes="6")
    assert blank.send("rolls", "roll", label="Act") == "?place=rolls.act"
    stats, harm = blank.part("sections.character").fields
    assert keys(stats.traits) == ["strength", "wits", "heart"]
    assert (harm.key, harm.boxes, harm.on_card, harm.seen_by, harm.out) == ("harm", 6, True, "everyone", True)
    assert not blank.member.campaign.rules.game.sections
    page = blank.page()
    assert "Three steps" not in page
    assert "The table does not have these changes yet." in page
    assert "Strength, Wits, Heart · from 0 to 10" in page


def test_relabelling_keeps_the_key_and_the_files_comments(editor):
    editor.send(f"{FIELDS}.harm", label="Stress")
    assert editor.part(f"{FIELDS}.harm").label == "Stress"
    assert editor.draft.text.startswith("# Our own game.")


def test_a_new_key_avoids_the_reserved_the_taken_and_the_retired(editor):
    create_character(editor.member, "Ana")
    editor.send(FIELDS, "number", label="Luck")
    actions.save_game(editor.member, editor.draft.text)
    actions.discard_draft(editor.member)
    editor.arrange(f"{FIELDS}.luck", do="remove")
    for label in "Luck", "Total", "Str", "Description":
        editor.send(FIELDS, "tick", label=label)
    assert keys(editor.part("sections.main").fields)[3:] == ["luck_2", "total_2", "str_2", "description_2"]


def test_two_types_of_sheet_share_the_key_of_like_fields(blank):
    blank.send("sheets", "sheettype", label="Monster", used_for="npc")
    for sheet in "character", "monster":
        blank.send("sections", "section", label=sheet, sheets=sheet)
        blank.send(f"sections.{sheet}.fields", "harm-pool")
        assert keys(blank.part(f"sections.{sheet}").fields) == ["hit_points"]


@pytest.mark.parametrize(
    ("at", "add", "typed", "words"),
    [
        (f"{FIELDS}.guard", None, {"formula": "10 + strr"}, "Did you mean “str”?"),
        (FIELDS, "number", {"label": ""}, "cannot be empty"),
        (FIELDS, "ratings", {"traits": ""}, "cannot be empty"),
        (f"{FIELDS}.stats", None, {"high": "many"}, "whole number"),
        (f"{FIELDS}.stats", None, {"label-ru": "я" * 101}, "too long"),
        (f"{FIELDS}.harm", None, {"key": "a.b"}, "A key is a word"),
        (f"{FIELDS}.guard", None, {"key": "harm"}, "is taken"),
        ("rolls.act.effects.1", None, {"field": "nothing"}, "listed values"),
        ("", None, {"name": ""}, "cannot be empty"),
        ("turns", None, {"initiative": "("}, "brackets"),
    ],
)
def test_a_refusal_names_its_control(editor, at, add, typed, words):
    response = editor.attempt(at, add, **typed)
    assert response.status_code == 400
    assert f'data-field="{next(iter(typed))}"' in response.text
    assert words in response.text
    assert "another part" not in response.text
    assert not editor.draft.has_changes


def test_a_fault_elsewhere_is_named_and_linked(editor):
    refused = editor.arrange(f"{FIELDS}.harm", do="remove")
    assert refused.status_code == 400
    assert '"?place=rolls.act.effects.1" data-asks>Act › Add or take away › Field<' in refused.text
    assert "It still uses “Harm”." in refused.text
    refused = editor.attempt(f"{FIELDS}.stats", traits="Strength")
    assert "Act › Total" in refused.text
    assert "It still uses “Wits”." in refused.text
    assert not editor.draft.has_changes


def test_parts_are_moved_copied_and_removed(editor):
    editor.arrange(f"{FIELDS}.harm", do="up")
    editor.arrange(f"{FIELDS}.stats", do="down")
    editor.arrange(f"{FIELDS}.guard", section="pack")
    editor.arrange(f"{FIELDS}.stats", do="copy")
    editor.arrange("sections.pack.fields.gear", do="remove")
    assert keys(editor.part("sections.main").fields) == ["harm", "stats", "stats_copy"]
    assert keys(editor.part(f"{FIELDS}.stats_copy").traits) == ["strength", "wits"]
    assert keys(editor.part("sections.pack").fields) == ["guard"]
    for place in "sections.main", "rolls.act", "rolls.act.effects.1":
        assert editor.arrange(place, do="copy").status_code == 204


@pytest.mark.parametrize(("at", "asked"), [("turns", {"do": "remove"}), ("rolls.act", {"section": "pack"})])
def test_what_cannot_be_arranged_is_refused(editor, at, asked):
    assert editor.arrange(at, **asked).status_code == 400


def test_an_old_page_cannot_change_the_part_that_took_anothers_position(editor):
    form = editor.form("rolls.act.effects.1", when="total > 2")
    editor.arrange("rolls.act.effects.1", do="remove")
    assert editor.gm.click(editor.url("game-part"), form).status_code == 409


def test_changes_are_taken_back_one_by_one(editor):
    for boxes in "5", "6", "7":
        editor.send(f"{FIELDS}.harm", boxes=boxes)
    for boxes in 6, 5, 4, 4:
        editor.gm.click(editor.url("game-take-back"))
        assert editor.part(f"{FIELDS}.harm").boxes == boxes
    assert not editor.draft.has_changes


def test_a_form_leads_on_only_within_the_site(editor):
    assert editor.send("rolls.act.outcomes.hit", next=editor.url("game-review")) == "review/"
    assert editor.send("rolls.act.outcomes.hit", next="//elsewhere.test/").startswith("?place=rolls.act#")


def test_the_page_of_a_part_that_is_gone_leads_to_the_outline(editor):
    assert editor.gm.pages.get(editor.url(), {"place": "rolls.gone"})["Location"] == editor.url()


def test_the_text_is_edited_with_faults_by_line_or_key(editor):
    def send(text):
        return editor.gm.click(editor.url("game-text"), {"text": text.replace("\n", "\r\n")})

    assert "Line 3:" in send(GAME.replace('"Mine"', '"Mine')).text
    assert "Line 36: At rolls.act.total" in send(GAME.replace("dice + wit", "dice + luck")).text
    assert "Line 22: At sections.main.fields.guard.formula" in send(GAME.replace("10 + str", "luck")).text
    assert (
        "Line 39: At rolls.act.outcomes.miss.when"
        in send(GAME.replace('{ key = "miss"', '\n\n{ key = "miss", when = "?"')).text
    )
    assert not editor.draft.has_changes
    send(GAME.replace("Mine", "Ours"))
    assert editor.draft.text == GAME.replace("Mine", "Ours")
    assert 'name = "Ours"' in unescape(editor.gm.pages.get(editor.url("game-text")).text)


def test_a_formula_is_offered_the_names_that_it_can_use(editor):
    def offered(place):
        rules = editor.draft.rules
        return {each.name: each for each in completions(rules.checked, part_at(rules.game, place))}

    of_roll, of_sheet = offered("rolls.act.outcomes.hit"), offered(f"{FIELDS}.guard")
    assert (of_sheet["str"].label, of_sheet["harm.max"].label) == ("Strength", "Harm › Maximum")
    assert {"dice", "total", "face", "worn", "highest("} <= of_roll.keys()
    assert (of_roll["worn"].where, of_roll["face"].where) == (["gear,"], ["dice,"])
    assert "value" not in of_roll["gear"].where
    assert "'miss'" in offered("rolls.act.effects.1")
    assert not {"dice", "total", "guard"} & of_sheet.keys()
    assert not {"dice", "total", "outcome"} & offered("rolls.act.dice.dice").keys()
    assert offered("rolls.act")["dice"].where == ["#total"]
    assert json.dumps(["str", "Strength", ["value"]]) in unescape(editor.page(place="rolls.act"))


def test_only_a_gm_is_led_to_the_editor(editor):
    for page in editor.url("settings"), editor.url("find") + "?q=editor":
        assert f'"{editor.url()}"' in editor.gm.pages.get(page).text
    assert editor.url() not in editor.gm.pages.get(editor.url("table"), {"as": "any"}).text
    built_in = actions.create_campaign(editor.gm.user, "Fate", "fate-core").campaign_id
    assert "/game/" in editor.gm.pages.get(f"/campaigns/{built_in}/settings/").text
    assert editor.gm.pages.get(f"/campaigns/{built_in}/game/").status_code == 200


def test_a_new_outcome_goes_above_the_one_that_always_holds(editor):
    assert editor.send("rolls.act.outcomes", "outcome", label="Near", when="total = 6").endswith(
        "outcomes.near"
    )
    assert keys(editor.part("rolls.act").outcomes) == ["hit", "near", "miss"]


def test_a_blank_game_takes_its_campaigns_name_and_its_table_leads_to_the_editor(blank):
    assert (blank.part("").name, blank.part("").summary) == ("Ours", "")
    assert 'id="no-game"' in blank.gm.pages.get(blank.url("table")).text
    assert 'id="no-game"' not in blank.gm.pages.get(blank.url("table"), {"as": "any"}).text
    assert re.findall(
        r"add=([\w-]+)", blank.page(place="fields", add="", only="harm").split('"offers"')[1]
    ) == [
        "harm-track",
        "harm-pool",
        "harm-wounds",
    ]
    blank.send("fields", "harm-pool")
    assert "In a few words" not in blank.gm.pages.get(blank.url("game-review")).text
    assert "The game of “Ours”" not in blank.gm.pages.get(reverse("create-campaign")).text
    actions.save_game(blank.member, blank.draft.text)
    assert 'id="no-game"' not in blank.gm.pages.get(blank.url("table")).text
    assert "The game of “Ours”" in blank.gm.pages.get(reverse("create-campaign")).text


def test_summaries_say_what_a_part_does_by_todays_labels(editor):
    editor.send(f"{FIELDS}.stats", traits="Might\nWits")
    editor.send("rolls.act.outcomes.miss.effects", "adjust", field="harm", by="1")
    assert "= 10 + Might" in editor.page()
    of_roll = unescape(editor.page(place="rolls.act"))
    for summary in "If: Total >= 7", "Otherwise · marks 1 Harm", "is taken out if Harm > 3":
        assert f"<small>{summary}</small>" in of_roll


def test_the_log_leads_only_a_gm_to_what_a_version_changed(editor):
    actions.save_game(editor.member, GAME.replace('"Act"', '"Dare"'))
    editor.gm.click(editor.url("undo", Campaign.objects.get().last_event))
    editor.member.campaign.refresh_from_db()
    actions.save_game(editor.member, GAME.replace("10 + str", "9 + str"))
    link = editor.url("game-version-changes", 4)
    assert link in editor.gm.pages.get(editor.url("table")).text
    assert link not in editor.gm.pages.get(editor.url("table"), {"as": "any"}).text
    page = editor.gm.pages.get(link).text
    assert "Compared with version 2" in page
    assert re.findall(r"</span> <span><b>(.*?)</b>", page) == ["Guard"]
