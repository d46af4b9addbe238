"""Common rolls, and “try this roll”."""

import re
from urllib.parse import urlencode

import pytest

from rules.definitions.presets import PRESETS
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
