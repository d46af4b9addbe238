"""A page that says "Live" is up to date, and one that has stopped comes back by itself."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import change_campaign, change_role, remove_member
from scenes.actions import roll
from tests.browser.pages import log, until_live
from tests.server.hosts import wait_until
from tests.table.play import fight
from tests.table.test_restored_log import lose_events_after

KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};"""
COUNT_ECHOES = """window.echoes = 0;
for (const socket of sockets) socket.addEventListener("message", ({ data }) => (echoes += !data));"""
# As on a line that has died without a word.
DEAFEN = """for (const socket of sockets) {
  socket.onmessage = socket.onclose = null;
  socket.close();
  Object.defineProperties(socket, { readyState: { value: WebSocket.OPEN }, send: { value() {} } });
}"""


def notes(page):
    return log(page).locator(".roll .fiction")


def says_live(page):
    return page.get_by_text("Live", exact=True)


def keep_sockets(page):
    page.add_init_script(KEEP_SOCKETS)
    page.reload()
    until_live(page)
    wait_until(lambda: page.evaluate("sockets.filter((each) => each.readyState === 1).length") == 2)
    return page


def go_back_to(cast, number, *instead):
    lose_events_after(cast, number)
    for note in instead:
        roll(cast.gm.member, "1d6", note=note)


@pytest.mark.parametrize("instead", [[], ["a", "b"], ["a", "b", "c"]], ids=["shorter", "as long", "longer"])
def test_a_page_follows_a_log_that_was_restored(live, cast, visit, errors, instead):
    errors.allow_lost_connection()
    backed_up = cast.last_event
    for note in "lost", "also lost":
        roll(cast.gm.member, "1d6", note=note)
    page = visit(cast.owner, cast.table)
    live.stop()
    expect(says_live(page)).to_be_hidden()
    go_back_to(cast, backed_up, *instead)
    live.start()
    assert notes(until_live(page)).all_inner_texts() == instead
    roll(cast.gm.member, "1d6", note="next")
    expect(notes(page)).to_have_text([*instead, "next"])


def test_a_phone_that_slept_through_a_restore_follows_it(cast, visit):
    backed_up = cast.last_event
    roll(cast.gm.member, "1d6", note="lost")
    page = keep_sockets(visit(cast.owner, cast.table))
    page.evaluate(DEAFEN)
    go_back_to(cast, backed_up, "instead")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(notes(page)).to_have_text(["instead"])


def test_a_line_that_falls_silent_is_replaced_and_a_quiet_one_is_kept(cast, visit):
    page = visit(cast.owner, cast.table)
    page.clock.install()
    keep_sockets(page)
    page.evaluate(COUNT_ECHOES)
    wait_until(lambda: page.clock.run_for(4000) or page.wait_for_timeout(50) or page.evaluate("echoes >= 4"))
    assert page.evaluate("sockets.length") == 2
    page.evaluate(DEAFEN)
    roll(cast.gm.member, "1d6", note="unheard")
    page.clock.run_for(25_000)
    expect(notes(page)).to_have_text(["unheard"])


def test_a_page_goes_on_after_a_navigation_that_was_cancelled(cast, visit, errors):
    errors.allow_lost_connection()
    errors.allow_status(404)
    page = visit(cast.owner, cast.table)
    page.clock.install()
    page.route("**/nowhere", lambda route: route.fulfill(status=204))  # which leaves a browser where it is
    with page.expect_response("**/nowhere"):
        page.evaluate("location.assign('/nowhere')")
    change_campaign(cast.gm.member, {"name": "The Salt Flats"})
    expect(page).to_have_title("The Salt Flats · Destino")
    expect(says_live(page)).to_be_visible()

    remove_member(cast.gm.member, cast.owner.member.pk)
    expect(says_live(page)).to_be_hidden()
    page.clock.fast_forward(10_000)
    expect(log(page)).to_have_count(0)


def test_both_sockets_come_back_after_any_close_code(cast, visit):
    page = keep_sockets(visit(cast.owner, cast.table))
    for code in 1000, 1001, 1005, 1008, 1014:
        # A script may not close with these codes itself.
        page.evaluate("code => sockets.splice(0).forEach((each) => each.onclose?.({ code }))", code)
        until_live(page)
        wait_until(lambda: page.evaluate("sockets.filter((each) => each.readyState === 1).length") == 2)
    fight(cast, cast.pc, cast.npc)
    expect(until_live(page)).to_have_title("(1) Your turn · The Salt Road · Destino")
    expect(page.locator(".order")).to_be_visible()


def test_a_page_that_cannot_fetch_itself_does_not_say_live(cast, visit, errors):
    errors.allow_status(500)
    page = visit(cast.owner, cast.table)
    page.route(page.url, lambda route: route.fulfill(status=500))
    change_role(cast.gm.member, cast.owner.member.pk, "gm")
    expect(says_live(page)).to_be_hidden()
    page.unroute(page.url)
    expect(says_live(page)).to_be_visible()
