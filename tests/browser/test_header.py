"""The header: one row, five links and a menu."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults
from tests.browser.pages import button, dialog, follow_header, until_live

IN_BAR = ["Table", "Characters", "Scenes", "Counters", "Journal"]
GMS_MENU = ["Overview", "History", "Search", "People", "Settings", "Game editor", "Rules", "Export"]
GMS_MENU += ["See as a player"]
MEASURES = """(bar) => ({
  size: [bar.scrollWidth, bar.offsetHeight],
  outside: [...bar.querySelectorAll(":scope > *, .destinations > *")]
    .filter((each) => each.offsetHeight > bar.offsetHeight || each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.outerHTML.slice(0, 80)),
  name: bar.querySelector(".brand").offsetWidth,
})"""


@pytest.mark.parametrize("language", ["en", "pt-br", "ru"])
def test_it_is_one_row_at_any_width(cast, visit, language):
    assert cast.gm.api.patch(cast.route(), {"name": ("Холодный фронт " * 7)[:100]}).status_code == 200
    page = visit(cast.gm, cast.table, locale=language)
    page.locator("#account-menu .wide-only").evaluate("name => name.textContent = 'Аркадий Константинович'")
    for width in 320, 390, 899, 900, 1024, 1279, 1280, 1440:
        page.set_viewport_size({"width": width, "height": 800})
        bar = page.locator(".top").evaluate(MEASURES)
        assert (bar["size"], bar["outside"]) == ([width, 44], [])
        assert bar["name"] > (width * 0.6 if width < 900 else 80), width
        expect(page.locator("#raise-pause")).to_be_in_viewport(ratio=1)


def test_the_campaigns_menu_holds_what_the_role_may_open(cast, visit):
    gm = visit(cast.gm, cast.table)
    links = gm.get_by_role("navigation", name="Campaign").get_by_role("link")
    expect(links).to_have_text(IN_BAR)
    gm.keyboard.press("h")
    expect(dialog(gm).get_by_role("link", name="Open as a page")).to_be_visible()
    button(dialog(gm), "Close").click()

    gm.locator("#campaign-menu > summary").click()
    expect(links).to_have_text(IN_BAR + GMS_MENU)
    gm.keyboard.press("Tab")
    gm.keyboard.press("Escape")
    expect(gm.locator("#campaign-menu > summary")).to_be_focused()
    follow_header(gm, "Export")
    expect(gm.get_by_role("link", name="Export the campaign")).to_be_in_viewport()

    follow_header(gm, "See as a player")
    expect(gm.get_by_text("Back to the GM's view")).to_be_visible()
    follow_header(until_live(gm), "People")
    expect(gm).to_have_url(f"{cast.table}people/?as=any")
    gm.locator("#campaign-menu > summary").click()
    expect(links).to_have_text([*IN_BAR, "Overview", "History", "Search", "People", "Rules"])
    expect(links.and_(gm.locator("[aria-current]"))).to_have_text(["People"])


def test_a_phone_has_one_menu_for_everything(cast, visit):
    page = visit(cast.gm, f"{cast.table}people/", phone=True)
    page.set_viewport_size({"width": 320, "height": 640})
    links = page.locator(".top").get_by_role("link")
    expect(links).to_have_text([cast.campaign.name])
    page.locator("#account-menu > summary").tap()
    expect(page.get_by_role("navigation", name="Campaign").get_by_role("link")).to_have_text(
        IN_BAR + GMS_MENU
    )
    expect(button(page, "Sign out")).to_be_in_viewport(ratio=1)
    assert faults(page, phone=True) == []


def test_the_pause_is_one_press_away_while_a_sheet_fills_a_phone(cast, visit):
    page = visit(cast.owner, cast.table, phone=True)
    page.locator(f"#character-{cast.pc.pk} a[data-over]").first.tap()
    expect(page.locator("#over-title")).to_have_text("Iara Valente")
    button(page, "Safety pause").tap()
    expect(dialog(page).get_by_role("heading")).to_have_text("Safety pause")
