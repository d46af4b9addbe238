"""A turn, a milestone and a released outcome are hard to miss."""

import pytest
from playwright.sync_api import expect

from counters.actions import Entry, create_counter, enter, settle_trigger
from scenes.actions import make_move
from tests.browser.accessibility import faults
from tests.browser.pages import button, choose, decision, dialog, show_tab, until_live
from tests.systems.casts import gather_for
from tests.table.play import fight

LISTEN = """() => {
  Object.assign(window, { notes: 0, buzzes: 0 });
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
  navigator.vibrate = () => (buzzes += 1);
}"""


def reloaded(page):
    page.reload()
    until_live(page).evaluate(LISTEN)


def redraw(page):
    page.evaluate("""() => new Promise((done) => {
      document.addEventListener("destino:redrawn", done);
      document.dispatchEvent(new Event("destino:stale"));
    }).then(() => {})""")


@pytest.mark.parametrize("sound", [True, False])
def test_a_turn_shows_in_the_title_buzzes_and_chimes_once_if_asked_to(cast, visit, sound):
    page = visit(cast.owner, cast.table, phone=True)
    show_tab(page, "log")
    switch = button(page, "Sound on your turn")
    expect(switch).to_have_attribute("aria-pressed", "false")
    if sound:
        switch.tap()
    reloaded(page)
    show_tab(page, "log")  # the first touch
    fight(cast, cast.pc)
    expect(page).to_have_title("(1) Your turn · The Salt Road · Destino")
    redraw(page)
    expect(switch).to_have_attribute("aria-pressed", str(sound).lower())
    assert page.evaluate("[notes, buzzes]") == [2 * sound, 1]

    reloaded(page)
    show_tab(page, "me")
    redraw(page)
    assert page.evaluate("[notes, buzzes]") == [0, 0]
    expect(decision(page)).to_be_in_viewport()
    choose(page, "End the turn")
    expect(page).to_have_title("The Salt Road · Destino")


def test_news_stands_above_every_tab_until_it_is_dealt_with(live, visit):
    cast = gather_for("fate-core")
    gm, page = cast.gm.member, visit(cast.owner, cast.table, phone=True)
    flood = create_counter(gm, {"kind": "event", "levels": [{"title": "The dam breaks"}]})
    enter(gm, [Entry(flood.pk, "limited")])
    settle_trigger(gm, flood.pk, flood.order["main"][0], "revealed")
    outcome, milestone = page.locator(".outcome-card"), page.locator(".milestone-card")
    expect(outcome).to_contain_text("The dam breaks")
    make_move(gm, None, "milestone", {"kind": "minor"})
    for tab in "log", "scene", "me":
        show_tab(page, tab)
        expect(outcome).to_be_in_viewport()
        expect(milestone).to_be_in_viewport()
    assert faults(page, phone=True) == []

    button(outcome, "Got it").tap()
    expect(outcome).to_have_count(0)
    milestone.locator("summary").tap()
    redraw(page)
    expect(button(milestone, "Take a new stunt")).to_be_hidden()
    milestone.locator("summary").tap()
    button(milestone, "Take a new stunt").tap()
    dialog(page).locator("[name=name]").fill("Sea legs")
    button(dialog(page), "Confirm").tap()
    expect(page.locator("#asks")).to_be_hidden()
