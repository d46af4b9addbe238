import re

from playwright.sync_api import expect

from journal import actions as journal
from tests.browser.accessibility import faults
from tests.browser.pages import button, dialog, field, press, show_tab, until_live
from tests.characters.pictures import upload


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


def test_the_gm_writes_a_handout_and_shows_it_to_a_player_who_is_typing(cast, visit, errors):
    gm, player = visit(cast.gm, cast.table + "journal/"), visit(cast.owner, cast.table, phone=True)
    link(gm, "New page").click()
    field(until_live(gm), "Title").fill("The letter")
    button(gm, "Start writing").click()
    gm.wait_for_url("**/edit/")
    text = field(until_live(gm), "Text")
    text.press_sequentially("For [[iar")
    expect(gm.get_by_role("option")).to_have_text(["Iara Valente Character"])
    assert faults(gm, phone=False) == []
    text.press("Enter")
    expect(text).to_have_value("For [[Iara Valente]]")
    picture = {"name": "seal.png", "mimeType": "image/png", "buffer": upload().read()}
    gm.locator("#page-text-picture input").set_input_files(picture)
    expect(text).to_have_value(re.compile("picture:"))
    field(gm, "GM only").fill("It is forged.")
    link(gm, "Done").click()
    expect(gm.locator("#gm-text")).to_contain_text("It is forged.")

    show_tab(player, "log")
    field(player, "Message").fill("I open it")
    button(until_live(gm), "Show to the table").click()
    handout = player.locator("#handout")
    expect(link(handout, "Iara Valente")).to_be_visible()
    expect(handout.locator("img")).to_have_js_property("complete", True)
    expect(field(player, "Message")).to_be_focused()
    assert "forged" not in player.content()
    assert faults(player, phone=True) == []
    press(button(handout, "Close"))
    player.reload()
    expect(until_live(player).locator("#handout")).to_be_hidden()
    press(link(player, "The letter"))
    expect(handout).to_be_visible()
    errors.allow_status(404)  # which is how the handout learns that it is a secret again
    button(gm.locator("#toasts"), "Undo").click()
    expect(handout).to_be_hidden()


def test_a_player_shares_a_page_and_goes_back_to_an_earlier_version(cast, visit):
    page = journal.create_page(cast.owner.member, "Diary", text="Day one", tags=["mine"])
    journal.edit_page(cast.owner.member, page.pk, {"text": "Day two"})
    author = visit(cast.owner, page.get_absolute_url(), phone=True)
    friend = visit(cast.other, cast.table + "journal/", phone=True)
    press(button(author, "Private"))
    dialog(author).get_by_label("For chosen members").check()
    field(dialog(author), "Otto").check()
    assert faults(author, phone=True) == []
    press(button(dialog(author), "Save"))
    expect(link(friend, "Diary")).to_be_visible()
    assert faults(friend, phone=True) == faults(author, phone=True) == []
    press(link(friend, "Diary"))

    press(author.locator("#page-menu summary"))
    press(link(author, "Earlier versions"))
    press(author.locator("#versions a"))
    press(button(until_live(author), "Restore this version"))
    expect(friend.locator("#text")).to_have_text("Day one")


def test_two_write_one_page_and_closing_it_gives_back_what_was_unsaved(cast, visit, errors):
    page = journal.create_page(cast.gm.member, "Log", audience="all", text="A red door.", party_writes=True)
    writer = visit(cast.owner, page.get_absolute_url() + "edit/", phone=True)
    text = field(writer, "Text")
    text.fill("A blue door. It creaks.")
    journal.edit_page(cast.other.member, page.pk, {"text": "Lo! A green door."})
    errors.allow_status(409)
    text.press("Control+s")
    expect(writer.locator(".refusal blockquote:visible")).to_have_text(
        ["Lo! A blue door. It creaks.", "Lo! A green door. It creaks."]
    )
    expect(writer.locator(".refusal")).to_contain_text("Otto:")
    text.fill("A blue door. It creaks. Run!")
    press(button(writer, "Keep mine"))
    expect(text).to_have_value("Lo! A blue door. It creaks. Run!")
    expect(writer.locator(".status.done")).to_be_visible()
    text.fill("Half a thought")
    errors.allow_status(403)
    journal.open_page(cast.gm.member, page.pk, False)
    expect(writer.locator("#rescued textarea")).to_have_value("Half a thought")
    expect(writer.locator("#closed")).to_contain_text("closed to the party's writing")
    press(button(writer, "Copy"))
    expect(writer.locator("#toasts")).to_contain_text("Copied")
