"""A live update may arrive at any moment of a click."""

import pytest
from playwright.sync_api import expect

from counters.actions import create_counter
from tests.browser.pages import SlowAnswers, box, button, dialog, field, overhear, sheet_of
from tests.server.hosts import wait_until
from tests.systems.casts import gather_for


def add_counters(cast):
    """The second one brings a button, "Mark several", in front of "New counter"."""
    for name in "Storm", "Tide":
        create_counter(cast.gm.member, {"preset": "foes", "name": name})


@pytest.mark.parametrize("page", ["", "counters/"])
def test_a_button_does_not_turn_into_a_new_neighbour(cast, visit, page):
    gm = visit(cast.gm, cast.table + page)
    button(gm, "New counter").focus()
    add_counters(cast)
    expect(button(gm, "Mark several")).to_be_visible()
    gm.keyboard.press("Enter")
    expect(field(dialog(gm), "Shape")).to_be_visible()


def test_the_page_holds_still_between_press_and_release(cast, visit):
    gm = visit(cast.gm, f"{cast.table}counters/")
    gm.clock.install(time=0)
    heard = overhear(gm)
    gm.clock.pause_at(3600)  # so that the press is a short one, however slow the machine
    button(gm, "New counter").hover()
    gm.mouse.down()
    add_counters(cast)
    wait_until(lambda: "Tide" in heard())  # not its event's number: the message before may have drawn both
    gm.evaluate("() => fetch(location).then((response) => response.text())")  # time enough to redraw
    expect(gm.locator(".counter")).to_have_count(0)

    gm.mouse.up()
    gm.clock.resume()
    expect(field(dialog(gm), "Shape")).to_be_visible()
    expect(gm.locator(".counter")).to_have_count(2)


def test_a_press_that_never_becomes_a_click_does_not_stop_the_page(cast, visit):
    gm = visit(cast.gm, f"{cast.table}counters/")
    button(gm, "New counter").hover()
    gm.mouse.down()
    add_counters(cast)
    expect(gm.locator(".counter")).to_have_count(2)


def test_a_box_can_be_unticked_before_the_answer_to_ticking_it_has_come(cast, visit):
    player = visit(cast.owner, cast.table)
    first = box(player, "Physical stress", 1)
    answers = SlowAnswers(player)
    first.click()
    expect(first).to_be_checked()
    first.click()
    answers.release()
    expect(first).not_to_be_checked()


def test_three_quick_taps_are_three_wounds(live, visit):
    cast = gather_for("werewolf")
    phone = visit(cast.owner, sheet_of(cast.pc), phone=True)
    wounds = phone.locator(".wounds button.lettered")
    answers = SlowAnswers(phone)
    button(phone, "+ L Lethal").evaluate("(button) => [1, 2, 3].forEach(() => button.click())")
    answers.release()
    expect(wounds).to_have_text(["L"] * 3)
    wounds.evaluate_all("(boxes) => boxes.forEach((box) => box.click())")
    expect(wounds).to_have_count(0)
