from playwright.sync_api import expect

from characters import actions as characters
from scenes.actions import make_move
from tests.browser.pages import box, button, card, coin, exchange, log, lose_next_answer, sheet_of


def test_the_gm_undoes_a_roll_with_its_points_and_the_dice_stay(cast, visit, dice):
    dice(1, 1, 0, 0)
    make_move(cast.owner.member, cast.pc.pk, "test", {"skill": "pilot"})
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    button(exchange(player, "Iara"), "+1 for a point").click()
    expect(coin(gm, cast.pc)).to_have_text("9")
    button(exchange(gm, "Iara"), "Undo").click()
    expect(coin(player, cast.pc)).to_have_text("10")
    expect(exchange(player, "Iara")).to_contain_text("undone")
    expect(exchange(player, "Iara").locator(".die")).to_have_count(4)


def test_a_player_undoes_only_their_last_tick_or_spend(cast, visit):
    player = visit(cast.owner, cast.table)
    first = box(card(player, cast.pc), "Physical stress", 1)
    first.click()
    expect(first).to_be_checked()
    button(player, "Spend one").click()
    expect(log(player)).to_contain_text("Fate points −1")
    expect(button(log(player), "Undo")).to_have_count(1)
    button(log(player), "Undo").click()
    expect(coin(player, cast.pc)).to_have_text("10")
    expect(first).to_be_checked()


def test_a_removed_row_comes_back_from_its_toast_even_on_a_bad_line(cast, visit, errors):
    errors.allow_lost_connection()
    characters.add_row(cast.owner.member, cast.pc.pk, "aspects", {"text": "Owes the ferryman"})
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    remove, toasts = button(player, "Remove: Owes the ferryman"), player.locator("#toasts")
    remove.tap()
    expect(remove).to_have_count(0)
    keys = lose_next_answer(player)
    button(toasts, "Undo").tap()
    expect(remove).to_be_visible()
    expect(button(toasts, "Undo")).to_have_count(0)
    assert keys == [keys[0]] * 2


def test_a_sheet_shows_its_history_and_the_gm_undoes_from_it(cast, visit):
    make_move(cast.gm.member, cast.pc.pk, "award", {"skill": "brawl"})
    gm = visit(cast.gm, sheet_of(cast.pc))
    gm.get_by_role("link", name="History").click()
    award = gm.locator("#history .roll", has_text="Brawl: Good +3 → Great +4")
    button(award, "Undo").click()
    expect(award).to_contain_text("undone")
    assert cast.sheet(cast.pc)["skills"]["brawl"] == 3
