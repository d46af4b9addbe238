"""Ctrl-K."""

from playwright.sync_api import expect

from characters.actions import edit_sheet
from destino.table.upkeep.actions import start_session
from tests.browser.accessibility import faults
from tests.browser.pages import button, dialog, field, log, sheet_of, until_live
from tests.table.play import BLANK

RUSSIAN_CTRL_K = {"key": "л", "code": "KeyK", "ctrlKey": True, "bubbles": True}


def box(page):
    return page.get_by_role("combobox", name="Find or do anything")


def chosen(page):
    return dialog(page).get_by_role("option", selected=True)


def test_a_player_rolls_without_the_mouse_and_keeps_a_half_typed_line(cast, visit, dice):
    page = visit(cast.owner, cast.table)
    field(page, "Message").fill("I was about to")
    page.keyboard.press("Control+k")
    page.keyboard.type("iar pil\n")  # sooner than the list can come
    expect(dialog(page).get_by_role("heading")).to_contain_text("Iara Valente")
    dice(*BLANK)
    button(dialog(page), "Roll").press("Enter")
    expect(log(page)).to_contain_text("Pilot +4")
    expect(field(page, "Message")).to_be_focused()
    expect(field(page, "Message")).to_have_value("I was about to")


def test_at_the_table_a_sheet_opens_over_it(cast, visit):
    page = visit(cast.gm, cast.table)
    for typed, name in ("iara", "Iara Valente"), ("toll", "Toll captain"):
        page.keyboard.press("Control+k")  # the second time, from inside the first sheet
        expect(box(page)).to_be_focused()
        page.keyboard.type(f"{typed}\n")
        expect(page.locator("#over-title")).to_have_text(name)
    expect(page).to_have_url(cast.table)


def test_the_arrows_choose_and_the_last_row_searches_everything(cast, visit):
    page = visit(cast.gm, f"{cast.table}people/")
    page.locator("body").dispatch_event("keydown", RUSSIAN_CTRL_K)
    expect(chosen(page)).to_have_text("Iara Valente")
    assert faults(page, phone=False) == []
    page.keyboard.press("ArrowDown")
    expect(chosen(page)).to_contain_text("Toll captain")
    expect(box(page)).to_have_attribute("aria-activedescendant", chosen(page).get_attribute("id"))
    page.keyboard.press("Escape")
    expect(dialog(page)).to_have_count(0)

    page.keyboard.press("Meta+k")
    box(page).fill("toll & <b>")
    expect(dialog(page).get_by_role("option").last).to_have_text("Search everything for “toll & <b>”")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(field(page, "Search")).to_have_value("toll & <b>")


def test_a_gm_on_a_phone_ends_the_session_and_opens_a_sheet(cast, visit, errors):
    errors.allow_status(400)
    start_session(cast.gm.member)
    page = visit(cast.gm, f"{cast.table}history/", phone=True)

    def find(typed):
        page.locator("#account-menu > summary").tap()
        button(page, "Find or do anything").tap()
        box(page).fill(typed)

    find("a b c d e f g h i j k l m")
    expect(dialog(page).get_by_role("status")).to_have_text("Search for 12 words at most.")
    box(page).fill("end sess")
    expect(chosen(page)).to_have_text("End the session")
    assert faults(page, phone=True) == []
    chosen(page).tap()
    expect(page.locator("main")).to_contain_text("Session 1 ends")

    find("iara")
    dialog(page).get_by_role("option", name="Iara Valente", exact=True).tap()
    expect(until_live(page)).to_have_url(sheet_of(cast.pc))


def test_an_aspect_on_the_table_opens_its_menu_and_a_stunt_its_sheet(cast, visit):
    written = {"aspects": [{"text": "Lungs like an organ"}], "extras": [{"name": "Bark of iron"}]}
    edit_sheet(cast.gm.member, cast.pc.pk, written)
    page = visit(cast.owner, cast.table)
    page.keyboard.press("Control+k")
    page.keyboard.type("lungs\n")
    expect(page.locator("#point-title")).to_have_text("Lungs like an organ")
    page.keyboard.press("Escape")
    page.keyboard.press("Control+k")
    page.keyboard.type("bark\n")
    expect(page.locator("#over-title")).to_have_text("Iara Valente")
