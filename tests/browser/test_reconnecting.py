from playwright.sync_api import expect

from characters import actions as characters
from scenes.actions import create_scene, open_scene, roll
from scenes.models import Roll
from tests.browser.pages import (
    SlowAnswers,
    box,
    button,
    card,
    dialog,
    field,
    log,
    lose_next_answer,
    say,
    until_live,
)
from tests.server.hosts import wait_until


def notice(page):
    return page.get_by_text("Connection lost.")


def test_a_page_catches_up_after_the_server_was_away(live, cast, visit, errors):
    errors.allow_lost_connection()
    player = visit(cast.owner, cast.table)
    characters.adjust_pool(cast.owner.member, cast.pc.pk, "fate_points", -9)
    roll(cast.gm.member, "1d6", note="before")
    expect(log(player)).to_contain_text("before")
    field(player, "Message").fill("Half a thought")

    live.stop()
    expect(notice(player)).to_be_visible()
    characters.mark_box(cast.gm.member, cast.pc.pk, "physical_stress", 2, True)
    roll(cast.gm.member, "1d6", note="first")
    roll(cast.gm.member, "1d6", note="second")
    live.start()

    until_live(player)
    roll(cast.gm.member, "1d6", note="after")
    expect(log(player).locator(".roll .fiction")).to_have_text(["before", "first", "second", "after"])
    expect(notice(player)).to_be_hidden()
    expect(box(player, "Physical stress", 2)).to_be_checked()
    expect(card(player, cast.pc).locator(".coin")).to_have_text(["1"])
    expect(field(player, "Message")).to_have_value("Half a thought")


def test_what_was_done_offline_is_sent_on_return(cast, visit, errors):
    errors.allow_lost_connection()
    player, gm = visit(cast.owner, cast.table, phone=True), visit(cast.gm, cast.table)
    player.context.set_offline(True)
    expect(notice(player)).to_be_visible()
    button(player, "Spend one").tap()
    expect(player.get_by_role("alert")).to_contain_text("Not sent yet")
    say(gm, "/r 1d6 # first")
    say(gm, "/r 1d6 # second")

    player.context.set_offline(False)
    for page in player, gm:
        expect(card(page, cast.pc).locator(".coin")).to_have_text("9")
        expect(log(page).locator(".roll .fiction")).to_have_text(["first", "second"])
    expect(notice(player)).to_be_hidden()
    expect(player.get_by_role("alert")).to_have_count(0)


def test_a_dialog_that_cannot_be_fetched_blames_the_connection(cast, visit, errors):
    errors.allow_lost_connection()
    player = visit(cast.owner, cast.table, phone=True)
    player.context.set_offline(True)
    button(player, "Pilot +4").tap()
    expect(player.get_by_role("alert")).to_contain_text("Connection lost")


def test_a_spend_whose_answer_was_lost_is_retried_and_acts_once(cast, visit, errors):
    errors.allow_lost_connection()
    player = visit(cast.owner, cast.table, phone=True)
    keys = lose_next_answer(player)
    with player.expect_response(lambda response: response.request.method == "POST"):
        button(player, "Spend one").tap()
    assert keys == [keys[0]] * 2
    assert cast.sheet(cast.pc)["fate_points"] == 9
    expect(button(player, "Spend one")).not_to_have_attribute("aria-busy", "true")
    button(player, "Spend one").tap()
    expect(card(player, cast.pc).locator(".coin")).to_have_text("8")


def test_a_roll_whose_answer_was_lost_is_retried_and_made_once(cast, visit, errors):
    errors.allow_lost_connection()
    player = visit(cast.owner, cast.table, phone=True)
    keys = lose_next_answer(player)
    button(player, "Pilot +4").tap()
    button(player, "Roll").tap()
    expect(player.locator(".toast .roll")).to_contain_text("Pilot")
    expect(dialog(player)).to_have_count(0)
    assert keys == [keys[0]] * 2
    assert Roll.objects.count() == 1


def test_a_double_click_rolls_once(cast, visit):
    player = visit(cast.owner, cast.table)
    button(player, "Pilot +4").click()
    answers = SlowAnswers(player)
    button(player, "Roll").dblclick()
    expect(log(player).locator(".roll")).to_have_count(1)
    answers.release()
    expect(dialog(player)).to_have_count(0)
    say(player, "Done")
    assert Roll.objects.count() == 1


def test_a_double_click_on_a_skill_leaves_its_dialog_open(cast, visit):
    player = visit(cast.owner, cast.table)
    skill = button(player, "Pilot +4")
    skill.hover()
    for count in 1, 2:
        player.mouse.down(click_count=count)
        player.mouse.up(click_count=count)
        expect(dialog(player)).to_be_visible()


def test_the_second_half_of_a_double_click_does_not_fall_through_a_dialog(cast, visit):
    player = visit(cast.owner, cast.table)
    button(player, "Pilot +4").click()
    button(player, "Roll").click()
    expect(dialog(player)).to_have_count(0)
    button(player, "Spend one").hover()
    player.mouse.down(click_count=2)
    player.mouse.up(click_count=2)
    say(player, "Done")
    assert cast.sheet(cast.pc)["fate_points"] == 10


def test_every_tap_on_a_pool_counts_while_answers_are_slow(cast, visit):
    player = visit(cast.owner, cast.table, phone=True)
    coin = card(player, cast.pc).locator(".coin")
    answers = SlowAnswers(player)
    button(player, "Spend one").tap()
    expect(coin).to_have_text("9")
    button(player, "Spend one").tap()
    button(player, "Spend one").tap()
    characters.adjust_pool(cast.gm.member, cast.pc.pk, "fate_points", 10)
    expect(coin).to_have_text("19")
    answers.release()
    expect(coin).to_have_text("17")


def test_a_message_sent_on_the_heels_of_a_slow_one_follows_it(cast, visit):
    player = visit(cast.owner, cast.table)
    answers = SlowAnswers(player)
    field(player, "Message").fill("Wait.")
    player.keyboard.press("Enter")
    expect(log(player)).to_contain_text("Wait.")
    player.keyboard.type("Now!")
    player.keyboard.press("Enter")
    answers.release()
    expect(log(player).locator(".prose")).to_have_text(["Wait.", "Now!"])
    expect(field(player, "Message")).to_have_value("")


def test_a_slow_page_does_not_send_away_someone_who_has_just_come(cast, visit):
    gm = visit(cast.gm, cast.table)
    held = []
    gm.route(gm.url, lambda route: held.append((route, route.fetch())), times=1)
    open_scene(cast.gm.member, create_scene(cast.gm.member, {"name": "The ferry"}).pk)
    wait_until(lambda: gm.wait_for_timeout(20) or held)  # Playwright calls routes only while it waits

    visit(cast.owner, cast.table)
    expect(gm.locator("#here")).to_contain_text("Olga, here")
    route, response = held[0]
    route.fulfill(response=response)
    expect(gm.locator(".scene-name")).to_have_text("The ferry")
    expect(gm.locator("#here")).to_contain_text("Olga, here")
