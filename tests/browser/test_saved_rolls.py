from playwright.sync_api import expect

from characters.actions import save_roll
from tests.browser.pages import button, dialog, field
from tests.table.play import fight


def test_a_roll_is_typed_with_a_name_from_the_sheet_saved_and_rolled(cast, visit, dice):
    player = visit(cast.owner, cast.table)
    player.locator("#speaker").select_option(str(cast.pc.pk))
    message = field(player, "Message")
    message.fill("/r 1d6 + @pi")
    player.locator("#typed-odds").get_by_role("button", name="Pilot").click()
    expect(message).to_have_value("/r 1d6 + @pilot ")
    player.locator("#save-typed").click()
    expect(dialog(player).locator(".scale span").first).to_have_text("5")
    field(dialog(player), "Name").fill("Steer")
    button(dialog(player), "Save").click()
    dice(3)
    button(player.locator("#saved-rolls"), "Steer").click()
    expect(player.locator("#lines .total").last).to_have_text("7")
    expect(message).to_have_value("/r 1d6 + @pilot ")


def test_a_gm_is_shown_the_rolls_of_the_npc_who_speaks(cast, visit):
    fight(cast, cast.pc, cast.npc)
    save_roll(cast.gm.member, {"name": "Bite", "expression": "1d6"}, cast.npc.pk)
    gm = visit(cast.gm, cast.table)
    bite = gm.locator("#saved-rolls button")
    expect(bite).to_be_hidden()
    gm.locator("#speaker").select_option(str(cast.npc.pk))
    bite.click()
    expect(gm.locator("#lines .fiction").last).to_have_text("Bite")
    expect(bite).to_be_visible()
