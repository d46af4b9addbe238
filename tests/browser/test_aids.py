"""The safety pause, the rules reference, the keyboard and the manifest."""

from playwright.sync_api import expect

from campaigns.actions import change_campaign
from tests.browser.pages import box, button, card, decision, dialog, field, follow_header, log, sheet_of
from tests.table.play import fight


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(100):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def decide(page, name):
    choice = decision(page).get_by_role("button", name=name).first
    expect(choice).to_be_visible()
    page.keyboard.press("d")
    tab_to(page, choice)
    page.keyboard.press("Enter")


def test_a_pause_reaches_every_screen_and_names_nobody(cast, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, sheet_of(cast.pc), phone=True)
    button(player, "Safety pause").tap()
    button(dialog(player), "Ask for a pause").tap()
    for page in gm, player:
        expect(page.locator("#pause")).to_contain_text("Someone has asked for a pause.")
    expect(log(gm).locator(".line").last).not_to_contain_text("Olga")
    expect(button(player, "Resume play")).to_have_count(0)
    button(gm, "Resume play").click()
    expect(player.locator("#pause")).to_have_text("")


def test_the_rules_are_one_click_from_the_table_and_their_page_follows_the_options(cast, visit):
    player = visit(cast.owner, cast.table)
    follow_header(player, "Rules")
    expect(dialog(player)).to_contain_text("A tie is a miss.")
    player.get_by_role("link", name="Open as a page").click()
    expect(player.get_by_role("heading", level=1)).to_have_text("FateBR")
    change_campaign(cast.gm.member, options={"tie_hits": True})
    expect(player.locator("main")).to_contain_text("A tie is a hit.")


def test_a_whole_exchange_is_played_by_keyboard(cast, visit, dice):
    fight(cast, cast.pc, cast.npc)
    player, gm = visit(cast.owner, cast.table), visit(cast.gm, cast.table)
    dice(1, 1, 0, 0, 0, 0, 0, 0)
    decide(player, "Attack: Brawl +3")
    tab_to(player, button(dialog(player), "Toll captain"))
    player.keyboard.press("Enter")
    decide(gm, "Athletics +1")
    expect(dialog(player)).to_have_count(0)
    decide(player, "Let it stand")
    decide(gm, "Moderate")
    expect(dialog(gm).locator("textarea")).to_be_focused()
    gm.keyboard.type("Cracked rib")
    gm.keyboard.press("Enter")
    expect(card(player, cast.npc)).to_contain_text("Cracked rib")
    expect(box(card(gm, cast.npc), "Physical stress", 2)).to_be_checked()
    expect(decision(gm)).to_contain_text("Your turn")
    expect(dialog(gm)).to_have_count(0)
    gm.keyboard.press("t")
    expect(decision(gm)).to_contain_text("Round 1 is over")


def test_shortcuts_leave_typing_alone_and_can_be_turned_off(cast, visit):
    gm = visit(cast.gm, cast.table)
    gm.keyboard.press("m")
    gm.keyboard.type("s")
    expect(field(gm, "Message")).to_have_value("s")
    gm.keyboard.press("Escape")
    gm.keyboard.press("s")
    expect(dialog(gm).get_by_role("heading")).to_have_text("New scene")
    button(dialog(gm), "Close").click()
    gm.keyboard.press("?")
    field(gm, "Use these keys in this browser").uncheck()
    button(dialog(gm), "Close").click()
    gm.keyboard.press("m")
    expect(field(gm, "Message")).not_to_be_focused()


def test_the_browser_reads_a_manifest_that_opens_this_table(live, cast, visit):
    page = visit(cast.owner, cast.table, phone=True)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == live.url + cast.table
    icons = [page.request.get(icon["url"]) for icon in found["manifest"]["icons"]]
    assert [icon.headers["content-type"] for icon in icons] == ["image/png"] * 2
