"""A whole fight at a glance: on a laptop, in a crowd, and on a player's phone."""

import pytest
from playwright.sync_api import expect

from characters.actions import edit_sheet
from destino.table.upkeep.actions import end_scene
from scenes.actions import answer, make_move, place_aspect
from scenes.models import Scene
from tests.browser.pages import aspect, box, button, decision, log, show_tab, submit
from tests.table.fights import CROWD, SHEETS, fight_in

# Those that are cut off, by the window or by anything that scrolls round them.
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const own = each.getBoundingClientRect();
  if (!own.height) return true;
  for (let outer = each.parentElement; outer; outer = outer.parentElement) {
    if (outer !== document.documentElement && getComputedStyle(outer).overflowY === "visible") continue;
    const { top, bottom, left, right } = outer.getBoundingClientRect();
    if (Math.max(top - own.top, own.bottom - bottom, left - own.left, own.right - right) > 2) return true;
  }
}).map((each) => each.outerHTML.slice(0, 100))"""
COVERED = """() => [...document.querySelectorAll("#toasts > *")].flatMap((toast) => {
  const { top, bottom } = toast.getBoundingClientRect();
  return ["#panels", "#log", ".tabs", ".top"].filter((selector) => {
    const other = document.querySelector(selector).getBoundingClientRect();
    return other.height && other.top < bottom && top < other.bottom;
  });
})"""
AT_HAND = [".fighter", ".zone", "#decisions .card:first-child", "#lines > :last-child", "#say"]
SCROLLS = "document.documentElement.scrollHeight > innerHeight || document.body.scrollWidth > innerWidth"


def assert_in_sight(page, selectors):
    assert not page.evaluate(SCROLLS)
    for selector in selectors:
        assert page.locator(selector).count(), selector
        assert page.evaluate(OUT_OF_SIGHT, selector) == []


@pytest.mark.parametrize("system", SHEETS)
def test_an_ordinary_conflict_needs_no_scrolling(live, visit, system):
    fight = fight_in(system)
    page = visit(fight.gm, fight.table)
    expect(page.locator(".seat")).to_have_count(10)
    placed = [".aspect-card", "#party [data-aspect]"] if fight.gm.member.campaign.rules.aspect_rules else []
    assert_in_sight(page, [".seat", ".seat .gauge", "#party .aspects", ".props svg", *placed, *AT_HAND])

    page.set_viewport_size({"width": 1280, "height": 720})
    assert_in_sight(page, [".props svg", *AT_HAND])


def test_in_a_crowd_like_npcs_fold_into_a_row_that_opens(live, visit):
    fight = fight_in("fate-core", heroes=7, foes=CROWD)
    page = visit(fight.gm, fight.table)
    assert_in_sight(page, [".seat", "#party .track", *AT_HAND])
    deckhands = page.get_by_role("group", name="Deckhand", exact=True)
    assert deckhands.bounding_box()["height"] < 44

    deckhands.locator("summary").click()
    first_box = box(deckhands.get_by_role("article", name="Deckhand 3"), "Physical stress", 1)
    first_box.click()
    expect(first_box).to_be_checked()


def test_me_holds_all_that_a_player_needs_and_no_toast_covers_it(live, visit, errors):
    fight = fight_in("fate-core")
    vera, rui = fight.players[:2]
    page = visit(rui, fight.table, phone=True)
    mine = page.locator("#mine")
    for words in "Reads other people's mail", "Raised in a signal box", "Rail legs", "On a moving vehicle.":
        expect(mine.get_by_text(words)).to_be_visible()
    expect(decision(page)).to_have_count(0)

    button(page.get_by_role("group", name="Usual moves"), "Overcome").tap()
    submit(page, "Roll")
    make_move(vera.member, fight.heroes[0], "test", {"skill": "notice"})
    expect(log(page).locator(".roll")).to_have_count(2)
    expect(log(page).locator(".line:visible")).to_have_count(1)
    expect(log(page).locator(".line:visible")).to_contain_text("Bento")
    assert_in_sight(page, ["#mine .coin", "#mine .track", "#lines .own .sum"])

    errors.allow_status(409)
    edit_sheet(fight.gm.member, fight.heroes[1], {"fate_points": 0})
    expect(mine.locator(".coin")).to_have_text("0")
    button(mine, "Spend one").tap()
    expect(page.locator(".toast.refusal")).to_be_visible()
    assert page.evaluate(COVERED) == []
    show_tab(page, "log")
    assert page.evaluate(COVERED) == []


def test_the_gm_passes_a_players_turn_in_one_click(live, visit):
    fight = fight_in("fate-core")
    page = visit(fight.gm, fight.table)
    expect(page.locator(".order > .turn")).to_contain_text("Iara")
    button(page, "Next turn").click()
    expect(page.locator(".order > .turn")).to_contain_text("Bento")


def test_a_phone_shows_an_invoke_from_far_down_and_forgets_a_result_with_its_scene(live, visit, dice):
    fight = fight_in("fatebr")
    vera, gm = fight.players[0], fight.gm.member
    page = visit(vera, fight.table, phone=True)
    dice(*[0] * 8)
    attack = make_move(vera.member, fight.heroes[0], "attack", {"skill": "brawl", "target": fight.foes[0]})
    answer(gm, attack.pk, attack.step, "defend", "roll", {"skill": "athletics"})
    expect(button(decision(page), "Let it stand")).to_be_visible()
    page.evaluate("panels.scrollTop = 800")
    expect(decision(page)).not_to_be_in_viewport()
    button(page.locator("#mine"), "Grandmother's bone whistle").tap()
    page.locator("#point [hx-post]").first.tap()
    expect(decision(page)).to_be_in_viewport()

    end_scene(gm, Scene.objects.get().pk)
    expect(log(page).locator(".own")).to_be_hidden()


def test_a_token_goes_to_a_zone_that_is_tapped_on_its_aspect(live, visit):
    fight = fight_in("fate-core")
    place_aspect(fight.gm.member, Scene.objects.get().pk, {"text": "Loose slates", "zone": "Roof"})
    page = visit(fight.players[0], fight.table, phone=True)
    show_tab(page, "scene")
    page.locator(".map-token[data-move]").tap()
    aspect(page, "Loose slates").tap(force=True)
    expect(page.get_by_role("group", name="Roof").locator("[data-move]")).to_have_count(1)
