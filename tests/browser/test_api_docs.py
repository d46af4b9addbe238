from playwright.sync_api import expect

from tests.browser.accessibility import faults


def test_the_api_is_browsed_with_nothing_from_another_site(visit):
    page = visit(None, "/api/docs/")
    page.locator("#operations-tag-exchanges").click()
    page.locator("#operations-exchanges-exchanges_answer_create .opblock-summary-method").click()
    expect(page.get_by_text("A stale, repeated or out-of-turn answer")).to_be_visible()
    expect(page.locator(".body-param__example")).to_contain_text("defend")
    assert faults(page, phone=False) == []
