from playwright.sync_api import expect

from characters import actions as characters
from journal.actions import say as speak
from scenes import actions as scenes
from tests.browser.pages import box, button, card, caret, dialog, field, log, say, show_tab


def test_a_mistyped_roll_is_pointed_at_and_kept(cast, visit, errors, dice):
    errors.allow_status(400)
    player = visit(cast.owner, cast.table)
    message = field(player, "Message")
    message.fill("/r 4dF 2")
    message.press("Enter")
    expect(player.locator("#composer").get_by_role("alert")).to_be_visible()
    expect(message).to_have_value("/r 4dF 2")
    assert caret(message) == [7, 8]
    dice(1, 0, 0, 0)
    player.keyboard.type("+2")
    player.keyboard.press("Enter")
    expect(log(player).locator(".total")).to_contain_text("3")
    expect(player.get_by_role("alert")).to_have_count(0)


def test_the_dice_button_leaves_a_half_typed_message_alone(cast, visit):
    player = visit(cast.owner, cast.table)
    field(player, "Message").fill("As I was")
    button(player, "4dF").click()
    expect(log(player).locator(".die")).to_have_count(4)
    expect(field(player, "Message")).to_have_value("As I was")


def test_a_spend_from_an_empty_pool_says_why_not(cast, visit, errors):
    errors.allow_status(409)
    characters.adjust_pool(cast.owner.member, cast.pc.pk, "fate_points", -10)
    player = visit(cast.owner, cast.table, phone=True)
    button(player, "Spend one").tap()
    expect(player.get_by_role("alert")).to_be_in_viewport()
    expect(card(player, cast.pc).locator(".coin")).to_have_text("0")


def test_the_table_is_played_by_keyboard(cast, visit, dice):
    player = visit(cast.owner, cast.table)
    first = box(player, "Physical stress", 1)
    first.press("Space")
    expect(first).to_be_checked()
    expect(first).to_be_focused()
    player.keyboard.press("Space")
    expect(first).not_to_be_checked()
    dice(0, 0, 0, 0)
    button(player, "Pilot +4").press("Enter")
    expect(button(dialog(player), "Roll")).to_be_focused()
    player.keyboard.press("Enter")
    expect(log(player).locator(".total")).to_have_text("Great +4")
    expect(button(player, "Pilot +4")).to_be_focused()


def test_npcs_are_made_in_bulk(cast, visit):
    gm = visit(cast.gm, cast.table)
    button(gm, "New NPC").click()
    field(dialog(gm), "Name").fill("Rifleman")
    field(gm, "How many").fill("3")
    field(gm, "Hidden from the players").check()
    button(gm, "Create").click()
    riflemen = gm.locator(".secret h3", has_text="Rifleman")
    expect(riflemen).to_have_text(["Rifleman", "Rifleman 2", "Rifleman 3"])


def test_whoever_reads_earlier_lines_stays_where_they_are(cast, visit):
    for number in range(60):
        speak(cast.gm.member, f"Line {number}.")
    player = visit(cast.owner, cast.table)
    expect(log(player).get_by_text("Line 59.")).to_be_in_viewport()
    log(player).get_by_text("Earlier").click()
    expect(log(player).locator(".prose")).to_have_text([f"Line {number}." for number in range(60)])
    reading = log(player).get_by_text("Line 10.")
    expect(reading).to_be_in_viewport()

    speak(cast.gm.member, "Meanwhile.")
    characters.set_hidden(cast.gm.member, cast.hidden_npc.pk, False)
    expect(card(player, cast.hidden_npc)).to_be_visible()
    expect(log(player).locator(".prose")).to_have_count(61)
    expect(reading).to_be_in_viewport()
    say(player, "Back again.")
    expect(log(player).get_by_text("Back again.")).to_be_in_viewport()


def test_a_phone_marks_unread_lines_and_remembers_its_tab(cast, visit):
    player = visit(cast.owner, cast.table, phone=True)
    unread = player.locator(".unread")
    expect(unread).to_be_hidden()
    speak(cast.gm.member, "Anyone there?")
    expect(unread).to_be_visible()
    show_tab(player, "log")
    expect(unread).to_be_hidden()
    expect(card(player, cast.pc)).to_be_hidden()
    player.reload()
    expect(log(player).get_by_text("Anyone there?")).to_be_in_viewport()


def test_a_crowd_folds_and_still_rolls(cast, visit):
    member = cast.gm.member
    scene = scenes.create_scene(member, {"name": "The ferry", "zones": ["Deck"]})
    guards = scenes.add_npcs(member, scene.pk, "Guard", 20)
    scenes.open_scene(member, scene.pk)
    gm = visit(cast.gm, cast.table)
    folded = gm.get_by_role("group", name="Guard", exact=True)
    assert folded.bounding_box()["height"] < 70
    tray = gm.get_by_role("group", name="No zone")
    expect(tray.locator(".map-token")).to_have_count(21)
    assert tray.bounding_box()["height"] < 50
    folded.locator("summary").click()
    assert card(gm, guards[0]).bounding_box()["height"] < 70
    button(card(gm, guards[-1]), "Roll any").click()
    button(dialog(gm), "Roll").click()
    expect(log(gm).locator(".roll")).to_contain_text("Guard 20")
