import pytest
from playwright.sync_api import expect

from characters import actions as characters
from scenes import actions as scenes
from tests.browser.pages import (
    box,
    button,
    card,
    caret,
    choose,
    decision,
    dialog,
    field,
    press,
    show_tab,
    turn_order,
    until_live,
)

COUNT_CLICKS = "() => { window.clicks = 0; addEventListener('click', () => (window.clicks += 1), true); }"


@pytest.fixture
def scene(cast):
    """Iara against the toll captain. She goes first."""
    gm = cast.gm.member
    scene = scenes.create_scene(gm, {"name": "The ferry"})
    scenes.put_in_scene(gm, scene.pk, cast.npc.pk)
    scenes.open_scene(gm, scene.pk)
    scenes.start_conflict(gm, scene.pk, {})
    return scene


def attack(page, dice):
    dice(0, 0, 0, 0, 0, 0, 0, 0)
    choose(page, "Attack: Brawl +3")
    press(button(dialog(page), "Toll captain"))


def defend(page):
    press(decision(page).get_by_role("button", name="Athletics +1"))


def test_a_hit_takes_the_attacker_three_clicks_and_the_defender_two(cast, scene, visit, dice):
    attacker, defender = visit(cast.owner, cast.table, phone=True), visit(cast.gm, cast.table)
    for page in attacker, defender:
        page.evaluate(COUNT_CLICKS)
    attack(attacker, dice)
    defend(defender)
    choose(attacker, "Let it stand")
    choose(defender, "Mark 2 boxes")
    expect(box(card(defender, cast.npc), "Physical stress", 2)).to_be_checked()
    expect(attacker.locator("#decisions")).to_contain_text("Waiting for: Toll captain")
    assert (attacker.evaluate("clicks"), defender.evaluate("clicks")) == (3, 2)


def test_an_attack_carries_on_after_a_restart(cast, scene, visit, live, errors, dice):
    errors.allow_lost_connection()
    player, gm = visit(cast.owner, cast.table), visit(cast.gm, cast.table)
    attack(player, dice)
    expect(decision(gm)).to_contain_text("Toll captain defends")
    live.stop()
    expect(gm.locator("#offline")).to_be_visible()
    live.start()
    defend(until_live(gm))
    choose(player, "Let it stand")
    choose(gm, "Mark 2 boxes")
    expect(card(player, cast.npc).locator(".box.marked")).to_have_count(2)


def test_typing_and_an_open_dialog_survive_the_moves_of_others(cast, scene, visit, dice):
    characters.create_character(cast.other.member, "Frei Bento")
    player, other = visit(cast.owner, cast.table), visit(cast.other, cast.table)
    field(other, "Message").fill("While they fight, I")
    button(other, "Moves…").click()
    button(dialog(other), "Create an aspect").click()
    wording = field(dialog(other), "Aspect")
    wording.fill("Thick sm")
    attack(player, dice)
    expect(other.locator("#decisions")).to_contain_text("Iara Valente attacks Toll captain")
    expect(wording).to_be_focused()
    expect(wording).to_have_value("Thick sm")
    assert caret(wording) == [8, 8]
    expect(field(other, "Message")).to_have_value("While they fight, I")


def test_the_order_is_changed_by_menu_and_by_dragging(cast, scene, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    turn_order(gm).last.click()
    button(gm, "Goes earlier").click()
    expect(turn_order(player)).to_contain_text(["Toll captain", "Iara Valente"])
    expect(decision(gm)).to_contain_text("Toll captain")
    turn_order(gm).first.drag_to(turn_order(gm).last)
    expect(turn_order(player)).to_contain_text(["Iara Valente", "Toll captain"])
    expect(decision(player)).to_contain_text("Your turn")


def test_no_fighters_menu_runs_off_a_phone(cast, scene, visit):
    conflict = scene.conflicts.get()
    for thug in scenes.add_npcs(cast.gm.member, scene.pk, "Thug", 4):
        scenes.add_fighter(cast.gm.member, conflict.pk, thug.pk)
    gm = visit(cast.gm, cast.table, phone=True)
    show_tab(gm, "scene")
    expect(turn_order(gm)).to_have_count(6)
    for fighter in turn_order(gm).all():
        fighter.locator("summary").tap()
        expect(button(fighter, "Leaves the conflict")).to_be_in_viewport(ratio=1)
        gm.keyboard.press("Escape")


def test_a_compel_is_withdrawn_from_where_it_waits(cast, scene, visit):
    fog = scenes.place_aspect(cast.gm.member, scene.pk, {"text": "Fog"})
    scenes.make_move(cast.owner.member, cast.pc.pk, "compel", {"aspect": fog.key, "target": cast.npc.pk})
    player = visit(cast.owner, cast.table, phone=True)
    expect(card(player, cast.pc).locator(".coin")).to_have_text("9")
    button(player.locator("#decisions"), "Withdraw").tap()
    expect(card(player, cast.pc).locator(".coin")).to_have_text("10")
