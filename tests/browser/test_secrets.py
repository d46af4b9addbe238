from playwright.sync_api import expect

from characters import actions as characters
from journal.actions import say as speak
from tests.browser.pages import box, button, card, field, follow_header, log, say, sheet_of, until_live
from tests.cast import HIDDEN_NAME


def overhear(page):
    """The page itself, and every fragment and socket frame that it gets from now on."""
    heard = []

    def keep(route):
        if route.request.is_navigation_request():
            return route.continue_()  # Chromium lets no page that was served by a route open a local socket
        response = route.fetch()
        heard.append(response.text())
        return route.fulfill(response=response)

    def keep_frame(frame):  # Playwright cannot take a built-in method as a listener
        heard.append(frame)

    page.route(lambda url: "/static/" not in url, keep)
    page.on("websocket", lambda socket: socket.on("framereceived", keep_frame))
    heard.append(page.reload().text())
    until_live(page)
    return heard


def test_a_hidden_npc_reaches_no_player_until_it_is_revealed(cast, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    heard = overhear(player)
    lurker = card(gm, cast.hidden_npc)
    box(lurker, "Physical stress", 1).click()
    button(lurker, "Gain one").click()
    field(gm, "Speak and roll as").select_option(str(cast.hidden_npc.pk))
    say(gm, "/r 4dF")
    say(gm, "Soon.")
    characters.clone(cast.gm.member, cast.hidden_npc.pk)
    speak(cast.gm.member, "Nothing stirs.")
    expect(log(gm)).to_contain_text("Soon.")
    expect(log(player)).to_contain_text("Nothing stirs.")
    heard += [player.request.get(cast.table + tail).text() for tail in ("", "characters/", "people/")]
    assert any("Nothing stirs." in text and "hx-swap-oob" in text for text in heard)
    assert [text for text in heard if HIDDEN_NAME in text] == []

    button(lurker, "Reveal").click()
    expect(card(player, cast.hidden_npc)).to_contain_text(HIDDEN_NAME)
    characters.set_hidden(cast.gm.member, cast.hidden_npc.pk, True)
    expect(player.locator("body")).not_to_contain_text(HIDDEN_NAME)
    player.unroute_all(behavior="ignoreErrors")


def test_hiding_an_npc_closes_its_page_for_a_player(cast, visit, errors):
    errors.allow_status(404)
    gm, player = visit(cast.gm, sheet_of(cast.npc)), visit(cast.owner, sheet_of(cast.npc), phone=True)
    expect(player.get_by_text("The rest of this sheet is not yours to read.")).to_be_visible()
    expect(player.locator("body")).not_to_contain_text("Athletics")
    button(gm, "Hide").click()
    expect(player.get_by_role("link", name="Back to your campaigns")).to_be_visible()
    assert cast.npc.name not in player.content()


def test_a_roll_for_the_gm_alone_skips_the_other_players(cast, visit):
    gm, player, other = (visit(person, cast.table) for person in (cast.gm, cast.owner, cast.other))
    say(player, "/gr 4dF # picking a pocket")
    say(player, "Nice weather.")
    for page in gm, player:
        expect(log(page).locator(".secret")).to_contain_text("picking a pocket")
    expect(log(other)).to_contain_text("Nice weather.")
    expect(log(other).locator(".roll")).to_have_count(0)


def test_the_gm_previews_the_table_as_a_player(cast, visit):
    for number in range(55):
        speak(cast.owner.member, f"Line {number}.")
    gm = visit(cast.gm, cast.table)
    follow_header(gm, "See as a player")
    expect(gm.get_by_role("link", name="Back to the GM's view")).to_be_visible()
    expect(field(until_live(gm), "Message")).to_be_disabled()
    speak(cast.gm.member, "A secret.", hidden=True)
    speak(cast.gm.member, "In the open.")
    expect(log(gm)).to_contain_text("In the open.")
    log(gm).get_by_text("Earlier").click()
    expect(log(gm)).to_contain_text("Line 0.")
    assert "A secret." not in gm.content()
    assert HIDDEN_NAME not in gm.content()
    gm.get_by_role("link", name="Back to the GM's view").click()
    expect(card(gm, cast.hidden_npc)).to_be_visible()
