"""From an empty server to a first roll, with nothing set up behind the scenes."""

import json
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import expect

from accounts.links import first_account_link
from characters.models import Character
from tests.browser.pages import (
    HOME_NETWORK,
    add_row,
    box,
    button,
    card,
    dialog,
    field,
    follow_header,
    log,
    show_tab,
    until_live,
    write,
)

PYRAMID = {
    "Great +4": ["Pilot"],
    "Good +3": ["Brawl", "Stealth"],
    "Fair +2": ["Athletics", "Deceit", "Will"],
    "Average +1": ["Art", "Contacts", "Lore", "Survival"],
}


def sign_up(page, name, label):
    field(page, "Your name at the table").fill(name)
    field(page, "Username").fill(name.lower())
    field(page, "Password").fill("salt on the road")
    button(page, label).click()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).click()
    until_live(page)


def fill_in_sheet(page):
    write(field(page, "Concept"), "River pilot with a price on her head")
    write(field(page, "Motivation"), "Buy back the family's boat")
    for number in range(8):
        add_row(page, "Write an aspect", f"Owes ferryman number {number}")
    for rank, skills in PYRAMID.items():
        for skill in skills:
            button(page, f"Choose: {rank}").first.tap()
            button(dialog(page), skill).tap()
            expect(dialog(page)).to_have_count(0)
            expect(button(page.get_by_role("group", name=rank), skill)).to_be_visible()
    for number, name in enumerate(["Knows the shoals", "Old crew", "Lucky knife"]):
        add_row(page, "Name an extra", name)
        write(field(page, "Effect").nth(number), "+2 to a roll")
        write(field(page, "Scope").nth(number), "On the river")
    write(field(page, "Weapon"), "Knife")
    write(field(page, "Stress"), "1")
    write(field(page, "Private notes"), "She sank it herself.\nNobody knows.")


def post(url, token, body):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    build_opener(ProxyHandler({})).open(Request(url, json.dumps(body).encode(), headers)).close()


def test_a_first_evening(live, visit, dice, settings):
    gm = visit(None, first_account_link())
    sign_up(gm, "Gina", "Create my account")
    gm.get_by_role("link", name="Create a campaign").click()
    field(gm, "Name").fill("The Salt Road")
    gm.get_by_role("radio", name="FateBR").check()
    button(gm, "Create a campaign").click()
    settings.SITE_URL = f"http://{HOME_NETWORK}:{live.port}"
    follow(gm, "Invite players")
    button(gm, "Make a link").click()
    invitation = field(gm, "Invitation link").input_value()
    follow_header(gm, "Table")
    until_live(gm)
    loads = []
    gm.on("load", loads.append)

    player = visit(None, invitation, phone=True)
    assert player.evaluate("isSecureContext") is False
    sign_up(player, "Olga", "Create my account and join")
    expect(gm.locator("#here")).to_contain_text("Olga, here")
    button(until_live(player), "New character").tap()
    field(dialog(player), "Name").fill("Iara Valente")
    button(player, "Create").tap()
    player.wait_for_url("**/characters/*/")
    fill_in_sheet(until_live(player))
    expect(player.locator("#approval")).to_contain_text("This sheet keeps the campaign's limits.")
    iara = Character.objects.get()
    assert iara.sheet["private_notes"] == "She sank it herself.\nNobody knows."
    assert iara.sheet["arms"]["weapon"] == {"name": "Knife", "bonus": 1, "ranged": False}
    expect(card(gm, iara)).to_contain_text("River pilot with a price on her head")

    follow_header(player, "Table")
    until_live(player)
    player.on("load", loads.append)
    box(player, "Physical stress", 1).tap()
    expect(box(gm, "Physical stress", 1)).to_be_checked()
    button(player, "Spend one").tap()
    expect(card(gm, iara).locator(".coin")).to_have_text("9")
    dice(1, 1, 0, -1)
    button(player, "Brawl +3").tap()
    button(player, "Roll").tap()
    expect(log(gm).locator(".total")).to_have_text(["Great +4"])
    expect(player.locator(".toast .total")).to_have_text("Great +4")

    tokens = player.context.new_page()
    tokens.goto(f"{settings.SITE_URL}/profile/tokens/")
    field(tokens, "What is it for?").fill("Dice bot")
    button(tokens, "Make a token").tap()
    token = field(tokens, "Your new token").input_value()
    tokens.close()
    routes = f"{live.url}/api/v1/characters/{iara.pk}"
    dice(-1, -1, 0, 0)
    post(f"{routes}/tracks/mental_stress/mark/", token, {"box": 2, "marked": True})
    post(f"{routes}/pools/fate_points/adjust/", token, {"by": -1})
    post(f"{routes}/moves/test/", token, {"inputs": {"skill": "pilot"}})
    for page in gm, player:
        expect(box(page, "Mental stress", 2)).to_be_checked()
        expect(card(page, iara).locator(".coin")).to_have_text("8")
        expect(log(page).locator(".total")).to_have_text(["Great +4", "Fair +2"])
    show_tab(player, "log")
    expect(log(player).get_by_text("Fair +2")).to_be_in_viewport()
    assert loads == []
