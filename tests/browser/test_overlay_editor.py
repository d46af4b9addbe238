"""A GM of a built-in game hides one of its parts, on a phone."""

from playwright.sync_api import expect

from campaigns import actions
from tests.browser.accessibility import faults
from tests.browser.pages import button


def test_a_part_is_hidden_in_one_tap(cast, visit):
    campaign = actions.create_campaign(cast.gm.user, "Ours", "roll-under").campaign
    page = visit(cast.gm, f"/campaigns/{campaign.pk}/game/", phone=True)
    on_the_sample = page.locator("#sample").get_by_text("Ranged bonus", exact=True)
    expect(on_the_sample).to_be_attached()
    button(page, "Hide: Ranged bonus").tap()
    expect(button(page, "Show: Ranged bonus")).to_be_visible()
    expect(on_the_sample).not_to_be_attached()
    expect(page.locator("#draft-bar")).to_contain_text("does not have these changes yet")
    assert faults(page, True) == []
