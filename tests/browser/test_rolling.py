"""The odds before a roll, and what can be done to it afterwards."""

import pytest
from playwright.sync_api import expect

from characters import actions as characters
from tests.browser.pages import button, coin, dialog, field, show_tab, submit


def totals(within):
    return within.locator(".scale span")


def test_the_odds_follow_the_dialog(cast, visit):
    player = visit(cast.owner, cast.table)
    button(player, "Roll any").click()
    expect(field(dialog(player), "Skill")).to_have_value("pilot")
    expect(totals(dialog(player))).to_have_text([str(total) for total in range(9)])
    chance = dialog(player).locator(".chance b")
    field(player, "Difficulty").fill("4")
    expect(chance).to_have_text("62%")
    expect(field(player, "Difficulty")).to_be_focused()
    field(dialog(player), "Skill").select_option("brawl")
    expect(chance).to_have_text("38%")


def test_the_odds_follow_a_typed_roll(cast, visit):
    player = visit(cast.owner, cast.table)
    odds, message = player.locator("#typed-odds"), field(player, "Message")
    message.fill("/r 1d4")
    expect(totals(odds)).to_have_text(["1", "2", "3", "4"])
    message.press_sequentially("+2")
    expect(totals(odds)).to_have_text(["3", "4", "5", "6"])
    message.press("Enter")
    expect(odds).to_be_hidden()


@pytest.mark.parametrize("tab", ["me", "scene"])
def test_a_phone_spends_on_a_roll_from_its_result(cast, visit, dice, tab):
    characters.edit_sheet(cast.owner.member, cast.pc.pk, {"concept": "River pilot"})
    player = visit(cast.owner, cast.table, phone=True)
    result = player.locator("#lines .own")
    dice(-1, -1, -1, 0)
    button(player, "Pilot +4").tap()
    submit(player, "Roll")
    show_tab(player, tab)
    button(result, "+1 for a point").tap()
    expect(result.locator(".total")).to_have_text(["Fair +2"])
    button(result, "Invoke").tap()
    submit(player, "River pilot")
    expect(result.locator(".total")).to_have_text(["Great +4"])
    expect(coin(player, cast.pc)).to_have_text("8")


def test_a_page_that_shows_the_log_is_sent_no_toast(cast, visit):
    player = visit(cast.owner, cast.table)
    button(player, "Pilot +4").click()
    submit(player, "Roll")
    expect(player.locator("#lines .card.roll")).to_be_visible()
    expect(player.locator("dialog[open], .toast")).to_have_count(0)
