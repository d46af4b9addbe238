from playwright.sync_api import expect

from characters import actions as characters
from journal import actions as journal
from scenes import actions as scenes
from tests.browser.pages import button, log, say, sheet_of, until_live

TEAL = "rgb(12, 127, 134)"
COUNT_LANDINGS = """() => {
  const animate = Element.prototype.animate;
  window.landed = 0;
  Element.prototype.animate = function (...given) {
    window.landed += this.matches(".die");
    return animate.apply(this, given);
  };
}"""


def test_a_colour_chosen_on_the_sheet_reaches_the_log(cast, visit):
    journal.say(cast.owner.member, "Ahoy", cast.pc.pk)
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, cast.table)
    player.get_by_label("Colour: Rust").tap()
    button(player, "Teal").tap()
    expect(player.get_by_label("Colour: Teal")).to_be_visible()
    expect(player.locator(".brick").first).to_have_css("border-bottom-color", TEAL)
    expect(log(gm).locator(".token")).to_have_css("background-color", TEAL)


def test_only_dice_that_have_just_arrived_land(cast, visit):
    scenes.roll(cast.owner.member, "2d6", cast.pc.pk)
    page = visit(cast.gm, cast.table, reduced_motion="no-preference")
    page.add_init_script(f"({COUNT_LANDINGS})()")
    page.reload()
    until_live(page)
    characters.rename(cast.owner.member, cast.pc.pk, "Iara")
    expect(log(page).locator(".token")).to_have_attribute("data-initials", "Ia")
    assert page.evaluate("landed") == 0

    say(page, "/r 3d10")
    expect(log(page).locator(".d10")).to_have_count(3)
    assert page.evaluate("landed") == 3

    page.emulate_media(reduced_motion="reduce")
    say(page, "/r 4dF")
    expect(log(page).locator(".fudge")).to_have_count(4)
    assert page.evaluate("landed") == 3
