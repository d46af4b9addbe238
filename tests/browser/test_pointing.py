"""The menus of tokens and aspects, long lists of choices, and a sheet over the table."""

import pytest
from playwright.sync_api import expect

from characters import actions as characters
from scenes import actions as scenes
from tests.browser.accessibility import faults
from tests.browser.pages import (
    aspect,
    button,
    card,
    dialog,
    exchange,
    field,
    menu_of,
    press,
)
from tests.table.play import BLANK, fight, make, open_scene


def token(page, character):
    return card(page, character).locator("[data-character]")


def open_sheet(page, character):
    press(card(page, character).get_by_role("link", name=character.name))
    sheet = page.frame_locator("#over iframe:not([hidden])")
    expect(sheet.locator("html[data-live]")).to_be_attached()
    return sheet


def test_an_attack_is_token_attack_skill_and_the_gm_can_choose_who_makes_it(cast, visit, dice):
    bosun = characters.create_character(cast.gm.member, "Bosun", "npc")
    fight(cast, cast.npc, bosun, cast.pc)
    gm = visit(cast.gm, cast.table)
    menu = menu_of(token(gm, cast.pc))
    expect(button(menu, "Toll captain attacks")).to_be_visible()
    assert faults(gm, phone=False) == []
    field(menu, "Who acts").select_option(label="Bosun")
    button(menu, "Bosun attacks").click()
    dice(*BLANK)
    dialog(gm).get_by_role("button", name="Brawl").click()
    expect(exchange(gm, "Bosun attacks Iara Valente")).to_contain_text("Brawl")
    expect(menu).to_be_hidden()


def test_a_menu_follows_the_game_takes_no_click_and_works_by_keyboard(cast, visit, dice):
    scene = open_scene(cast, cast.npc)
    fog = scenes.place_aspect(cast.gm.member, scene.pk, {"text": "Fog"})
    characters.edit_sheet(cast.owner.member, cast.pc.pk, {"concept": "River pilot"})
    player = visit(cast.owner, cast.table)
    menu = menu_of(aspect(player, "Fog"))
    expect(menu).to_contain_text("Aspects are invoked after a roll.")
    dice(*BLANK)
    make(cast.owner, cast.pc, "test", skill="pilot")
    invoke = button(menu, "Invoke +2 · 1 fate point")
    expect(invoke).to_be_visible()
    scenes.remove_aspect(cast.gm.member, fog.pk)
    expect(menu).to_be_hidden()

    on_map = f'[data-character="{cast.pc.pk}"]'
    menu_of(player.locator(".map").locator(on_map))
    player.get_by_role("group", name="Hold").click()
    expect(player.get_by_role("group", name="Hold").locator(on_map)).to_be_visible()
    expect(menu).to_be_hidden()

    concept = button(card(player, cast.pc), "River pilot")
    for key in "Escape", "Enter":
        concept.press("Enter")
        expect(invoke).to_be_focused()
        player.keyboard.press(key)
        expect(menu).to_be_hidden()
        expect(concept).to_be_focused()
    expect(exchange(player, "Iara Valente").locator(".total")).to_contain_text("+6")


def test_long_lists_are_searched_without_accents_and_drop_whoever_has_gone(cast, visit):
    gm = cast.gm.member
    joao = characters.create_character(gm, "João", "npc")
    scene = open_scene(cast, joao, cast.npc)
    scenes.add_npcs(gm, scene.pk, "Deckhand", 12)
    player = visit(cast.owner, cast.table)
    button(card(player, cast.pc), "Moves…").click()
    button(dialog(player), "Attack").click()
    targets = dialog(player).locator("[name=target]:visible")
    search = field(dialog(player), "Find in the list: Target")
    search.fill("JOAO")
    expect(targets).to_have_text(["João"])
    scenes.take_from_scene(gm, scene.pk, joao.pk)
    expect(targets).to_have_count(0)
    search.fill("toll")
    search.press("Enter")
    expect(button(dialog(player), "Toll captain")).to_be_focused()
    button(dialog(player), "Close").click()

    button(menu_of(token(player, cast.npc)), "Create an aspect").click()
    whom = field(dialog(player), "On whom").locator(":checked")
    expect(whom).to_have_text("Toll captain")
    scenes.take_from_scene(gm, scene.pk, cast.npc.pk)
    expect(whom).to_have_text("Toll captain (no longer available)")
    field(dialog(player), "Find in the list: On whom").fill("12 deck")
    player.keyboard.press("Enter")
    expect(whom).to_have_text("Deckhand 12")


@pytest.mark.parametrize("phone", [False, True])
def test_a_sheet_opens_over_the_table_and_closing_it_loses_nothing(cast, visit, dice, phone):
    player = visit(cast.owner, cast.table, phone=phone)
    over, address = player.locator("#over"), player.url
    sheet = open_sheet(player, cast.pc)
    assert over.bounding_box()["width"] <= 620
    field(sheet, "Concept").fill("River pilot")
    player.go_back() if phone else player.keyboard.press("Escape")
    expect(over).to_be_hidden()
    expect(card(player, cast.pc)).to_contain_text("River pilot")
    expect(over.locator("iframe")).to_have_count(0)

    sheet = open_sheet(player, cast.pc)
    dice(*BLANK)
    sheet.get_by_role("button", name="Pilot").first.click()
    button(sheet.locator("dialog"), "Roll").click()
    expect(sheet.locator(".toast.result")).to_contain_text("Great +4")
    if phone:
        dice(*BLANK)
        make(cast.gm, cast.npc, "attack", target=cast.pc.pk)
        sheet.get_by_role("link", name="The table is waiting for you.").tap()
    else:
        button(over, "Close").click()
    expect(over).to_be_hidden()
    assert player.url == address


def test_a_sheet_over_a_preview_is_a_preview_and_one_that_is_hidden_closes(cast, visit, errors):
    errors.allow_status(404)
    open_scene(cast, cast.npc)
    gm = visit(cast.gm, f"{cast.table}?as={cast.owner.member.pk}")
    sheet = open_sheet(gm, cast.npc)
    expect(sheet.locator("main")).to_contain_text("The rest of this sheet is not yours to read.")
    characters.set_hidden(cast.gm.member, cast.npc.pk, True)
    expect(gm.locator("#toasts")).to_contain_text("That sheet can no longer be shown.")
    expect(gm.locator("#over")).to_be_hidden()
