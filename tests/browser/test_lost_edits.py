import pytest
from playwright.sync_api import expect

from characters import actions as characters
from scenes.actions import roll
from tests.browser.pages import (
    SlowAnswers,
    box,
    button,
    card,
    caret,
    dialog,
    field,
    log,
    say,
    sheet_of,
    until_live,
    write,
)


@pytest.mark.parametrize("label", ["Write an aspect", "Concept", "Mild"])
def test_half_typed_text_caret_and_focus_survive_what_others_do(cast, visit, label):
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    typing = field(player, label)
    typing.fill("Owes the man")
    for _ in "man":
        typing.press("ArrowLeft")

    roll(cast.gm.member, "4dF")
    characters.mark_box(cast.gm.member, cast.pc.pk, "physical_stress", 1, True)
    characters.add_row(cast.gm.member, cast.pc.pk, "aspects", {"text": "Marked by the GM"})
    expect(field(player, "Aspect")).to_have_value("Marked by the GM")
    expect(box(player, "Physical stress", 1)).to_be_checked()

    expect(typing).to_be_focused()
    assert caret(typing) == [9, 9]
    player.keyboard.type("ferry")
    expect(typing).to_have_value("Owes the ferryman")


def test_a_half_typed_message_and_an_open_dialog_survive_a_redrawn_table(cast, visit):
    player = visit(cast.owner, cast.table)
    field(player, "Message").fill("I hold the")
    button(player, "Pilot +4").click()
    dialog(player).get_by_text("More").click()
    field(dialog(player), "What for?").fill("Through the")
    characters.set_hidden(cast.gm.member, cast.hidden_npc.pk, False)
    expect(card(player, cast.hidden_npc)).to_be_attached()
    player.keyboard.type(" fog")
    expect(field(dialog(player), "What for?")).to_have_value("Through the fog")
    expect(field(player, "Message")).to_have_value("I hold the")


def test_an_edit_and_another_persons_tick_both_persist(cast, visit):
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, sheet_of(cast.pc))
    field(player, "Concept").fill("River pilot")
    box(gm, "Mental stress", 2).click()
    expect(box(player, "Mental stress", 2)).to_be_checked()
    expect(field(gm, "Concept")).to_have_value("River pilot")
    sheet = cast.sheet(cast.pc)
    assert (sheet["concept"], sheet["mental_stress"]) == ("River pilot", [False, True, False])


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("Keep mine", "Cut hand"), ("Take theirs", "Limping"), ("Keep both", "Limping Cut hand")],
)
def test_the_second_editor_of_a_text_is_shown_both_and_chooses(cast, visit, errors, choice, kept):
    errors.allow_status(409)
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, sheet_of(cast.pc))
    field(player, "Mild").fill("Cut hand")
    write(field(gm, "Mild"), "Limping")
    field(player, "Mild").press("Enter")
    expect(player.get_by_role("alert").locator("blockquote")).to_have_text("Limping")
    expect(field(player, "Mild")).to_have_value("Cut hand")
    expect(button(player, choice)).to_be_in_viewport(ratio=1)
    assert cast.sheet(cast.pc)["consequences"]["mild"]["text"] == "Limping"

    button(player, choice).tap()
    expect(player.get_by_role("alert")).to_have_count(0)
    for page in player, gm:
        expect(field(page, "Mild")).to_have_value(kept)


def test_typing_on_while_a_save_is_slow_is_no_clash_with_oneself(cast, visit):
    player, gm = visit(cast.owner, sheet_of(cast.pc)), visit(cast.gm, sheet_of(cast.pc))
    answers = SlowAnswers(player)
    field(player, "Concept").fill("River")
    field(player, "Concept").press("Enter")
    expect(player.get_by_text("A concept is recommended.")).to_have_count(0)
    player.keyboard.type(" pilot")
    field(player, "Concept").blur()
    answers.release()
    expect(field(gm, "Concept")).to_have_value("River pilot")
    expect(player.get_by_role("alert")).to_have_count(0)


def test_a_draft_survives_a_reload_and_a_change_of_speaker_until_it_is_sent(cast, visit):
    player = visit(cast.owner, cast.table)
    field(player, "Message").fill("I hold the lantern")
    field(player, "Speak and roll as").select_option(label="Iara Valente")
    expect(field(player, "Message")).to_have_value("I hold the lantern")
    player.reload()
    expect(field(until_live(player), "Message")).to_have_value("I hold the lantern")
    button(player, "Send").click()
    expect(log(player).locator(".card")).to_contain_text("I hold the lantern")
    expect(field(player, "Message")).to_have_value("")
    player.reload()
    expect(field(until_live(player), "Message")).to_have_value("")


def test_a_secret_draft_is_still_secret_after_a_reload(cast, visit):
    player = visit(cast.owner, cast.table)
    field(player, "Message").fill("I pocket the key")
    field(player, "Speak and roll as").select_option(label="Iara Valente")
    field(player, "GM only").check()
    player.reload()
    expect(field(until_live(player), "Message")).to_have_value("I pocket the key")
    expect(field(player, "GM only")).to_be_checked()
    expect(field(player, "Speak and roll as")).to_have_value(str(cast.pc.pk))
    say(player, "I pocket the key")
    expect(log(player).locator(".secret")).to_contain_text("Iara Valente")


def test_text_written_offline_is_saved_after_the_page_is_opened_again(cast, visit, errors):
    errors.allow_lost_connection()
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    player.context.set_offline(True)
    field(player, "Open notes").fill("Two lines,\nwritten in a tunnel.")
    expect(player.get_by_role("alert")).to_contain_text("Not sent yet")
    player.goto("about:blank")
    player.context.set_offline(False)
    player.goto(sheet_of(cast.pc))
    gm = visit(cast.gm, sheet_of(cast.pc))
    for page in player, gm:
        expect(field(page, "Open notes")).to_have_value("Two lines,\nwritten in a tunnel.")


def test_unsaved_words_stay_on_screen_when_their_field_is_taken_away(cast, visit):
    player = visit(cast.owner, sheet_of(cast.pc))
    field(player, "Write an aspect").fill("Owes the ferrym")
    characters.hand_over(cast.gm.member, cast.pc.pk, cast.other.member.pk)
    expect(field(player, "Write an aspect")).to_have_count(0)
    expect(player.locator("#rescued textarea")).to_have_value("Owes the ferrym")
    button(player.locator("#rescued"), "Close").click()
    expect(player.locator("#rescued")).to_be_hidden()


def test_a_click_beside_a_dialog_closes_it_only_while_nothing_is_typed(cast, visit):
    gm = visit(cast.gm, cast.table)
    for typed, still_open in ("", 0), ("The ferry", 1):
        button(gm, "New scene").click()
        field(dialog(gm), "Name").fill(typed)
        gm.mouse.click(5, 500)
        expect(dialog(gm)).to_have_count(still_open)
