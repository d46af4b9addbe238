"""A few minutes of a player's evening, in the two engines that the other browser tests do not use."""

from journal.actions import say
from tests.engines.webdriver import CONTROL, ENTER
from tests.table.play import PLUS, fight

PASSWORD = "salt and rope"
NOTE_FAULTS = """window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));"""


def sign_in(browser, user, url):
    user.set_password(PASSWORD)
    user.save()
    browser.go(url)
    for name, text in ("username", user.username), ("password", PASSWORD):
        browser.click(f"[name={name}]")
        browser.type(text)
    browser.type(ENTER)
    browser.wait_for("html[data-live]")


def test_a_player_signs_in_rolls_hears_the_gm_and_drags_their_token(cast, live, browser, dice):
    fight(cast, cast.pc, cast.npc)
    sign_in(browser, cast.owner.user, live.url + cast.table)
    browser.run(NOTE_FAULTS)
    card = f"#character-{cast.pc.pk}"

    dice(*PLUS)
    browser.click(f"{card} [hx-get$='trait=pilot']")
    browser.click("dialog[open] .go")
    browser.wait_for("#lines .roll", "+8")

    say(cast.gm.member, "The rope gives way.")
    browser.wait_for("#lines", "The rope gives way.")

    token = f".map-token[data-character='{cast.pc.pk}']"
    browser.drag(token, onto="[data-zone=Hold]")
    browser.wait_for(f"[data-zone=Hold] {token}")
    browser.wait_for("#lines", "Hold")

    browser.type("k", holding=CONTROL)
    browser.type(f"iara brawl{ENTER}")
    browser.wait_for("#dialog", "Brawl")
    assert browser.run("return faults") == []
