from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from characters import actions as characters
from tests.browser.pages import (
    SlowAnswers,
    add_row,
    box,
    button,
    card,
    dialog,
    field,
    sheet_of,
    until_live,
    write,
)


def refusal_beside(control):
    return control.locator("xpath=ancestor::*[contains(@class, 'field')][1]").get_by_role("alert")


def test_findings_follow_the_typing(cast, visit):
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    expect(player.get_by_text("10 more aspects to write.")).to_be_visible()
    field(player, "Concept").press_sequentially("Pilot")
    expect(player.get_by_text("9 more aspects to write.")).to_be_visible()
    expect(player.get_by_text("A concept is recommended.")).to_have_count(0)
    expect(field(player, "Concept")).to_be_focused()

    button(player, "Brawl").tap()
    button(player, "Change its rank, or remove it").tap()
    button(dialog(player), "Great +4").tap()
    expect(player.get_by_text("1 skill too many at Great +4.")).to_be_visible()


def test_a_skill_of_ones_own_is_added_with_enter_and_taken_off(cast, visit):
    player = visit(cast.owner, sheet_of(cast.pc))
    button(player, "Choose: Fair +2").first.click()
    field(player, "Or write your own").fill("Knots & nets")
    player.keyboard.press("Enter")
    expect(player.get_by_text("“Knots & nets” is not on this campaign's skill list.")).to_be_visible()
    button(player, "Knots & nets").click()
    button(player, "Change its rank, or remove it").click()
    button(player, "Take it off the sheet").click()
    expect(button(player, "Knots & nets")).to_have_count(0)
    assert cast.sheet(cast.pc)["skills"] == {"pilot": 4, "brawl": 3, "stealth": 3}


def test_a_refusal_is_beside_its_field_and_keeps_the_text(cast, visit, errors):
    errors.allow_status(400)
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    for label, bad, good in ("Concept", "long " * 200, "Short"), ("Absorbs", "99", "2"), ("Name", "", "Iara"):
        control = field(player, label)
        control.fill(bad)
        control.blur()
        expect(refusal_beside(control)).to_be_visible()
        expect(control).to_have_attribute("aria-invalid", "true")
        characters.add_row(cast.gm.member, cast.pc.pk, "aspects", {"text": label})
        expect(field(player, "Aspect").last).to_have_value(label)
        expect(control).to_have_value(bad)
        expect(control).to_have_accessible_description(refusal_beside(control).inner_text())
        write(control, good)
        expect(player.get_by_role("alert")).to_have_count(0)
    assert cast.sheet(cast.pc)["arms"]["armour"]["bonus"] == 2


def test_whoever_has_scrolled_on_is_told_of_a_refusal(cast, visit, errors):
    errors.allow_status(400)
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    answers = SlowAnswers(player)
    field(player, "Name").fill("")
    field(player, "Private notes").tap()
    answers.release()
    expect(player.locator(".toast")).to_have_text(refusal_beside(field(player, "Name")).inner_text())
    expect(field(player, "Private notes")).to_be_in_viewport()


def test_a_sheet_is_submitted_sent_back_waived_and_approved(cast, visit):
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, cast.table)
    button(player, "Submit to the GM").tap()
    gm.get_by_role("link", name="Look it over").click()
    until_live(gm).get_by_text("Send it back").click()
    field(gm, "What should change?").fill("Who is she?")
    button(gm, "Send back to the player").click()
    expect(player.locator("#approval blockquote")).to_have_text("Who is she?")

    button(player, "Submit to the GM").tap()
    expect(gm.get_by_text("Send it back")).to_be_visible()
    expect(field(gm, "What should change?")).to_have_value("")
    finding = gm.locator(".finding", has_text="3 more extras")
    button(finding, "Waive").click()
    expect(player.locator(".finding.waived")).to_contain_text("3 more extras")
    button(finding, "Enforce").click()
    expect(player.locator(".finding.waived")).to_have_count(0)
    button(gm, "Approve").click()
    expect(player.locator("#sheet-title")).to_contain_text("Approved")


def test_a_sheet_is_handed_to_another_player(cast, visit):
    gm, before, after = (visit(person, sheet_of(cast.pc)) for person in (cast.gm, cast.owner, cast.other))
    write(field(before, "Private notes"), "She cannot swim.")
    field(gm, "Played by").select_option(label="Otto")
    expect(field(after, "Private notes")).to_have_value("She cannot swim.")
    expect(before.locator("main textarea")).to_have_count(0)
    expect(before.locator("#rescued textarea")).to_have_value("")
    box(after, "Physical stress", 3).click()
    expect(before.locator(".marked")).to_have_count(1)


def test_extra_fields_are_added_used_and_removed(cast, visit, errors):
    errors.allow_status(400)
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, cast.table)
    button(player, "Add a pool, track or text").tap()
    field(dialog(player), "Name").fill("Hunger")
    field(player, "Kind").select_option("track")
    button(player, "Save").tap()
    expect(refusal_beside(field(player, "Size"))).to_contain_text("from 1 to 50 boxes")
    field(player, "Size").fill("4")
    button(player, "Save").tap()
    box(player, "Hunger", 4).tap()
    expect(box(card(gm, cast.pc), "Hunger", 4)).to_be_checked()

    player.on("dialog", lambda question: question.accept())
    button(player, "Change: Hunger").tap()
    button(dialog(player), "Remove").tap()
    expect(card(gm, cast.pc)).not_to_contain_text("Hunger")
    expect(dialog(player)).to_have_count(0)


def test_an_extra_grants_a_consequence_and_its_fold_stays_open(cast, visit):
    player = visit(cast.owner, sheet_of(cast.pc), phone=True)
    add_row(player, "Name an extra", "Tough as rope")
    player.get_by_text("Bonus and uses").tap()
    field(player, "Grants one more consequence").check()
    expect(field(player, "Additional")).to_be_visible()
    field(player, "Grants one more consequence").uncheck()
    expect(field(player, "Additional")).to_have_count(0)


def test_a_portrait_is_uploaded_and_a_bad_file_refused(cast, visit, errors, tmp_path):
    errors.allow_status(400)
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, cast.table)

    def upload(content):
        file = tmp_path / f"{len(content)}.png"
        file.write_bytes(content)
        player.locator("[type=file]").set_input_files(file)

    upload(b"not a picture")
    expect(player.get_by_role("alert")).to_contain_text("picture")
    upload(bytes(10 * 2**20 + 1))
    expect(player.get_by_role("alert")).to_have_text("That picture is larger than 10 MB.")
    Image.new("RGB", (60, 80), "teal").save(picture := BytesIO(), "PNG")
    upload(picture.getvalue())
    expect(player.get_by_alt_text("Change the portrait")).to_have_js_property("naturalWidth", 60)
    expect(card(gm, cast.pc).locator("img")).to_be_visible()
    button(player, "Remove the portrait").tap()
    expect(card(gm, cast.pc).locator("img")).to_have_count(0)


def test_a_retired_character_leaves_the_table_and_returns(cast, visit):
    player, gm = visit(cast.owner, sheet_of(cast.pc), phone=True), visit(cast.gm, cast.table)
    button(player, "Retire").tap()
    expect(card(gm, cast.pc)).to_have_count(0)
    button(player, "Return to play").tap()
    expect(card(gm, cast.pc)).to_be_visible()
