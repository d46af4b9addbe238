"""A sheet and a card with every kind of field that a GM's own game can have."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults
from tests.cast import page_of
from tests.defined_sheets.game import gather


@pytest.fixture
def cast(live):
    return gather()


def test_a_player_reads_why_turns_a_clock_and_rolls_a_row_on_a_phone(cast, visit):
    page = visit(cast.owner, page_of(cast.pc), phone=True)
    why = page.get_by_text("10 + Dexterity bonus (1) + Armour (2)")
    expect(why).to_be_hidden()
    page.locator("summary", has_text="Defence").press("Enter")
    expect(why).to_be_visible()
    doom = page.get_by_role("group", name="Doom")
    for key, count in ("Mark one", "3 of 6"), ("Mark one", "4 of 6"), ("Erase one", "3 of 6"):
        doom.get_by_role("button", name=key).tap()
        expect(doom.get_by_role("img", name=count)).to_be_visible()
    page.get_by_label("Dexterity", exact=True).fill("14")
    page.keyboard.press("Tab")
    expect(page.get_by_text("10 + Dexterity bonus (2) + Armour (2)")).to_be_visible()
    assert faults(page, phone=True) == []
    page.set_viewport_size({"width": 390, "height": 300})
    page.get_by_role("button", name="Roll: Mail").tap()
    expect(page.get_by_label("Weapon")).to_have_value("Mail")
    expect(page.locator("dialog h2")).to_be_in_viewport()


def test_the_gms_cards_fit_a_phone(cast, visit):
    page = visit(cast.gm, cast.table, phone=True)
    page.locator('[data-show="me"]').tap()
    expect(page.get_by_role("button", name="Luck d6")).to_be_visible()
    assert faults(page, phone=True) == []
