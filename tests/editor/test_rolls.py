"""Common rolls, and “try this roll”."""

import re
from urllib.parse import urlencode

import pytest

from campaigns import actions
from rules.definitions.presets import PRESETS
from rules.starters import STARTERS
from tests.editor.conftest import GAME


def tried(editor, roll="", form=None, **sent):
    unsent = urlencode(form or {}, doseq=True)
    response = editor.gm.click(f"{editor.url('game-try')}?roll={roll}", {"unsent": unsent, **sent})
    assert response.status_code == 200
    return response.text


def chances(html):
    return dict(re.findall(r"<dt>(.*?)</dt>.*?<b>(.*?)</b>", html, re.DOTALL))


@pytest.mark.parametrize("preset", PRESETS)
def test_each_common_roll_is_offered_and_added_as_it_opens(editor, preset):
    assert f"add={preset}" in editor.page(place="rolls", add="")
    assert editor.send("rolls", preset, label="Act", cost="harm") == ""
    assert editor.part("rolls.act_2").outcomes[-1].effects[0].field == "harm"
    assert 'id="try"' in editor.page(place="rolls.act_2")
    assert chances(tried(editor, "act_2"))


def test_a_common_roll_that_makes_no_sense_is_refused_at_its_control(editor):
    assert editor.attempt("rolls", "bands", full="7").status_code == 400
    assert 'data-field="full"' in editor.preview(editor.form("rolls", "bands", full="7"))
    assert "once the form is filled in" in tried(editor, form=editor.form("rolls", "bands", full="7"))
    assert editor.draft.text == GAME


def test_the_odds_follow_the_sample_and_the_open_form(editor):
    assert chances(tried(editor, "act")) == {"Hit": "58%", "Miss": "42%"}
    editor.on_sample("edit/", path=["stats", "wit"], value="1")
    assert chances(tried(editor, "act"))["Hit"] == "72%"
    assert (
        chances(tried(editor, "act", editor.form("rolls.act.outcomes.hit", when="total > 12")))["Hit"] == "3%"
    )


def test_an_input_follows_its_default_until_it_is_changed(editor):
    form = editor.form("rolls", "beat", source="", difficulty="16")
    drawn_with = {"try-difficulty-default": "12"}
    assert chances(tried(editor, form=form, **drawn_with, **{"try-difficulty": "12"}))["Success"] == "25%"
    assert chances(tried(editor, form=form, **drawn_with, **{"try-difficulty": "2"}))["Success"] == "95%"


def test_a_throw_is_shown_and_nothing_is_kept(editor, dice):
    dice(3, 4)
    before = editor.gm.feed()
    assert re.search(r'class="tag mixed">Hit<.*Harm \+1', tried(editor, "act", throw="on"), re.DOTALL)
    assert editor.gm.feed() == before


OPTIONS = "rolls.act.options"


def test_a_reroll_needs_no_formula_and_holds_on_to_what_pays_for_it(editor):
    editor.send("sections.main.fields", "pool", label="Luck", maximum="3")
    editor.send("rolls.act.outcomes.hit", tone="good")
    assert "add=reroll" in editor.page(place=OPTIONS, add="")
    editor.send(OPTIONS, "reroll", pay="luck")
    option = editor.part(f"{OPTIONS}.roll_again")
    assert (option.timing, option.reroll, option.when) == ("after", True, "outcome != 'hit'")
    assert "After the dice · costs 1 Luck · rolls again" in editor.page(place="rolls.act")
    assert (
        "“Roll again” is paid with “Luck”." in editor.arrange("sections.main.fields.luck", do="remove").text
    )


@pytest.mark.parametrize(
    ("kind", "by", "chance"), [("die", "1", "91%"), ("bonus", "2", "83%"), ("bonus", "-1", "42%")]
)
def test_an_option_before_the_dice_is_worked_into_the_roll_and_out_again(editor, kind, by, chance):
    before = editor.part("rolls.act")
    editor.send(OPTIONS, kind, label="Push", by=by, pay="")
    assert chances(tried(editor, "act"))["Hit"] == "58%"
    assert chances(tried(editor, "act", **{"try-push": "on"}))["Hit"] == chance
    assert "Nothing uses" not in editor.page()
    editor.arrange(f"{OPTIONS}.push", do="remove")
    assert editor.part("rolls.act") == before


def test_what_nothing_uses_is_marked(editor):
    editor.send(OPTIONS, "option", label="Pray", timing="after")
    editor.send("rolls.act.inputs", "number", label="Edge")
    editor.send("rolls.act.dice", "group", label="Spare")
    assert "Nothing uses: Edge, Spare, Pray" in editor.page()
    editor.send("rolls.act", total="dice + edge + spare")
    assert editor.page(place="rolls.act").count("Nothing uses this") == 1


def test_damage_falls_on_the_target_of_a_roll_that_has_one(editor):
    assert editor.form("rolls.act.effects", "harm")["on"] == ["self"]
    assert "There is no target here." in editor.attempt("rolls.act.effects.1", on="target").text
    editor.send("rolls.act", target="required")
    assert editor.form("rolls.act.effects", "harm")["on"] == ["target"]
    assert "Who rolls it" in editor.page(place="rolls.act.effects", add="roll")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_first_game_is_drawn_by_its_draft_at_every_step(blank, preset):
    blank.send("fields", "ratings", traits="Strength, Wits, Heart")
    assert "Heart" in blank.preview(blank.form("rolls", preset, label="Dare"))
    blank.send("rolls", preset, label="Dare")
    assert "Dare" in blank.page().partition('id="sample-card"')[2]


@pytest.mark.parametrize("key", STARTERS)
def test_each_type_of_sheet_is_drawn_before_its_game_is_saved(blank, key):
    actions.store_draft(blank.member, STARTERS[key].text)
    for sheet in STARTERS[key].checked.sheets:
        assert 'id="sample"' in blank.preview(sheet=sheet)


def test_a_common_roll_can_cost_points_and_take_a_turn(editor):
    editor.send("sections.main.fields", "pool", label="Mana")
    editor.send("rolls", "beat", label="Spell", pay="mana", price="2", takes_turn="on")
    spell = editor.part("rolls.spell")
    assert (spell.pay, spell.cost, spell.takes_turn, spell.inputs[0].among) == ("mana", 2, True, ("stats",))
    editor.send("rolls.spell.options", "reroll", choose="1", keep="higher")
    assert [(each.choose, each.keep) for each in editor.part("rolls.spell").options] == [(1, "higher")]


def test_a_gm_who_adds_the_roll_first_is_led_to_the_stats(blank):
    assert "no stats yet" in blank.page(place="rolls", add="bands")
    blank.send("rolls", "bands")
    blank.send("fields", "harm-pool")
    assert "Three steps" in blank.page()
    blank.send("fields", "ratings", traits="Wits")
    assert "No roll uses these yet" in blank.page()
    blank.send("rolls", "bands")
    assert "No roll uses these yet" not in blank.page()
