from playwright.sync_api import expect

from characters import actions as characters
from journal import actions as journal
from journal.models import Bookmark, Draft, Post
from scenes.actions import make_move
from tests.browser.accessibility import faults
from tests.browser.pages import button, caret, dialog, field, press, submit, until_live
from tests.journal.threads import fill
from tests.table.play import open_scene


def post(page, text):
    return page.locator(".post", has_text=text)


def manage(page, text, choice):
    press(field(post(page, text), "Manage the post"))
    press(post(page, text).get_by_text(choice, exact=True))


def top(control):
    return round(control.bounding_box()["y"])


def test_a_player_writes_through_interruptions(cast, visit, errors):
    errors.allow_lost_connection()
    errors.allow_status(400, 409)
    gm, scene = cast.gm.member, open_scene(cast).pk
    story = [
        journal.write_post(gm, scene, f"Mile {mile}. The road is *white* with salt.") for mile in range(16)
    ]
    journal.mark_read(cast.owner.member, scene, "story", story[5].number)
    characters.mark_box(gm, cast.pc.pk, "physical_stress", 2, True)
    player = visit(cast.owner, f"/scenes/{scene}/story/", phone=True)
    expect(post(player, "Mile 6.")).to_be_in_viewport()
    expect(post(player, "Mile 4.")).not_to_be_in_viewport()
    expect(player.locator(".post .new")).to_have_count(10)

    place = top(post(player, "Mile 6."))
    journal.write_post(gm, scene, "A bridge.")
    expect(button(player, "New posts")).to_be_visible()
    assert top(post(player, "Mile 6.")) == place
    press(button(player, "New posts"))
    expect(post(player, "A bridge.")).to_be_in_viewport()

    words = field(player, "Your post")
    words.fill("Iara hauls on the  and **prays**.")
    words.evaluate("field => field.setSelectionRange(18, 18)")
    expect(player.get_by_text("Draft saved")).to_be_visible()
    place = top(words)
    journal.write_post(gm, scene, "“Halt, @Iara!”", character=cast.npc.pk)
    make_move(cast.owner.member, cast.pc.pk, "test", {"skill": "pilot"})
    expect(post(player, "Halt")).to_contain_text("mentions you")
    expect(player.locator("#citing input")).to_have_count(1)
    expect(words).to_be_focused()
    assert caret(words) == [18, 18]
    assert abs(top(words) - place) <= 1
    expect(player.locator(".post .new")).to_have_count(12)

    player.context.set_offline(True)
    player.keyboard.type("tiller")
    expect(player.get_by_text("in this browser only")).to_be_visible()
    player.context.set_offline(False)
    expect(player.get_by_text("Draft saved")).to_be_visible()
    laptop = visit(cast.owner, f"/scenes/{scene}/story/")
    expect(field(laptop, "Your post")).to_have_value("Iara hauls on the tiller and **prays**.")

    # The same draft in two windows: neither text is lost.
    field(laptop, "Your post").fill("On the laptop.")
    expect(laptop.get_by_text("Draft saved")).to_be_visible()
    laptop.close()
    words.fill("Я" * 50_001)
    expect(player.get_by_text("Both texts are here")).to_be_visible()
    expect(player.get_by_text("Draft saved")).to_be_visible()
    press(button(player, "Post"))
    expect(player.locator(".refusal")).to_contain_text("too long")
    player.evaluate("localStorage.clear()")
    until_live(player.reload() and player)
    assert words.input_value() == "On the laptop.\n\n" + "Я" * 50_001

    words.fill("She **prays**. <script>alert(1)</script>")
    press(player.get_by_text("Cite a roll"))
    player.locator("#citing input").check()
    field(player, "Show the character’s tracks").check()
    press(button(player, "Preview"))
    expect(dialog(player).locator("strong")).to_have_text("prays")
    press(button(dialog(player), "Close"))
    press(button(player, "Post"))
    expect(post(player, "prays")).to_contain_text("<script>alert(1)</script>")
    expect(words).to_have_value("")
    expect(player.locator("#citing input")).not_to_be_checked()
    expect(post(player, "prays").locator(".box.marked")).to_have_count(1)
    expect(player.locator(".die")).to_have_count(0)
    press(player.get_by_text("Whisper", exact=True))
    assert faults(player, phone=True) == []
    press(post(player, "prays").locator(".citation"))
    expect(dialog(player).locator(".die")).to_have_count(4)
    press(button(dialog(player), "Close"))
    assert Draft.objects.get().text == ""
    assert Bookmark.objects.get().number > story[-1].number


def test_a_link_into_an_unread_thread_marks_only_what_is_on_screen(cast, visit):
    scene = open_scene(cast)
    numbers = fill(cast, scene, 40)
    player = visit(cast.owner, Post.objects.get(number=numbers[20]).get_absolute_url(), phone=True)
    expect(player.locator(f"[data-number='{numbers[20]}']:not([data-unread])")).to_be_in_viewport()
    read = list(filter(Bookmark.objects.get().has_read, numbers))
    assert read == numbers[20 : 20 + len(read)]
    expect(player.locator(f"[data-number='{read[-1]}']")).to_be_in_viewport(ratio=1)


def test_the_gm_keeps_order(cast, visit, errors):
    errors.allow_status(409)
    scene = open_scene(cast).pk
    mine = journal.write_post(cast.owner.member, scene, "I pay the toll.", character=cast.pc.pk)
    gm, player = visit(cast.gm, cast.table), visit(cast.other, f"/scenes/{scene}/story/", phone=True)
    gm.get_by_role("link", name="Story unread: 1").click()
    until_live(gm)

    field(gm, "Your post").fill("The coin is false.")
    field(gm, "Post as").select_option(label="Toll captain")
    gm.get_by_text("Whisper", exact=True).click()
    gm.get_by_label("Olga").check()
    button(gm, "Send the whisper").click()
    expect(post(gm, "The coin is false.")).to_contain_text("Whispered to: Olga")
    expect(gm.get_by_label("Olga")).to_be_checked()

    manage(gm, "I pay", "Edit the post")
    field(until_live(gm), "Text").fill("I pay twice.")
    journal.edit_post(cast.owner.member, mine.pk, "I pay in salt.")
    until_live(gm.reload() and gm)
    expect(field(gm, "Text")).to_have_value("I pay twice.")
    button(gm, "Save").click()
    button(gm, "Keep both").click()
    button(gm, "Save").click()
    expect(post(gm, "I pay in salt.")).to_contain_text("I pay twice.")
    press(post(player, "I pay twice.").get_by_role("link", name="edited"))
    expect(dialog(player).locator("blockquote")).to_have_text(["I pay in salt.", "I pay the toll."])
    press(button(dialog(player), "Close"))
    expect(player.locator(".post")).to_have_count(1)

    manage(until_live(gm), "I pay", "Remove")
    expect(player.locator(".post")).to_have_count(0)
    button(gm, "Undo").click()
    expect(player.locator(".post")).to_have_count(1)
    manage(gm, "I pay", "Move the post")
    submit(gm, "Move the post", {"Room": "ooc"})
    expect(player.get_by_role("link", name="Out of character")).to_be_visible()
    expect(player.locator(".post")).to_have_count(0)

    gm.locator("#thread-head summary").click()
    button(gm, "Limit to some characters").click()
    submit(gm, "Save", {"Iara Valente": True, "Only their players can read it": True})
    expect(player.locator("#private")).to_be_visible()
    expect(gm.locator("#limits")).to_contain_text("Iara Valente")
    assert faults(gm, phone=False) == []
