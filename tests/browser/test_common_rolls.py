"""A GM fills in a common roll beside its odds, and tries it."""

from playwright.sync_api import expect

from campaigns import actions
from tests.browser.accessibility import faults
from tests.browser.pages import button, field
from tests.browser.test_editor import follow, send
from tests.defined.test_presets import SMALL


def test_the_odds_follow_the_form_and_the_sample(cast, visit, dice):
    member = actions.create_campaign(cast.gm.user, "Ours", "custom")
    actions.save_game(member, SMALL)
    page = visit(cast.gm, f"/campaigns/{member.campaign_id}/game/")
    form, tried = page.locator("#part-form"), page.locator("#try")
    follow(page, "Add a roll")
    follow(page, "Beat a number")
    expect(tried).to_contain_text("55%")
    field(form, "The number to reach").fill("18")
    expect(tried).to_contain_text("25%")
    field(page.locator("#sample"), "Might").fill("3")
    field(form, "On a failure").select_option("harm")
    expect(tried).to_contain_text("30%")
    field(tried, "Modifier").click()
    page.keyboard.type("2")
    expect(field(tried, "Modifier")).to_have_value("2")
    expect(tried).to_contain_text("40%")
    dice(4)
    button(tried, "Roll").click()
    expect(tried.locator(".verdict")).to_contain_text("Harm +1")
    assert faults(page, False) == []
    send(page, "Add")
    follow(page, "Test")
    expect(tried).to_contain_text("30%")
