import re

from playwright.sync_api import expect

from campaigns.actions import create_campaign
from characters import actions as characters
from rules.systems import SYSTEMS
from tests.browser.accessibility import faults
from tests.browser.pages import button, dialog, field, press, sheet_of, until_live


def test_a_player_exports_a_character_and_imports_it_with_a_correction(cast, visit, errors):
    errors.allow_status(400)
    characters.edit_sheet(cast.owner.member, cast.pc.pk, {"concept": "River pilot"})
    page = visit(cast.owner, sheet_of(cast.pc), phone=True)
    with page.expect_download() as download:
        press(page.get_by_role("link", name="Export"))
    content = download.value.path().read_bytes()

    def choose(content):
        file = {"name": "iara.json", "mimeType": "application/json", "buffer": content}
        dialog(page).locator("[type=file]").set_input_files(file)

    page.goto(cast.table + "characters/")
    press(button(until_live(page), "Import"))
    choose(content[:200])
    expect(dialog(page).get_by_role("alert")).to_contain_text("cut off")
    choose(content)
    field(dialog(page), "Name").fill("Yara")
    with page.expect_response("**/import/"):
        field(dialog(page), "Concept").select_option(label="Motivation")
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert faults(page, phone=True) == []
    press(button(dialog(page), "Import"))
    expect(page).to_have_title(re.compile("^Yara"))
    expect(field(page, "Motivation")).to_have_value("River pilot")


def test_every_blank_sheet_prints_on_one_page_of_either_paper(cast, visit):
    page = visit(cast.gm, sheet_of(cast.pc) + "print/", phone=True)
    assert faults(page, phone=True) == []
    for system in SYSTEMS:
        page.goto(
            f"/campaigns/{create_campaign(cast.gm.user, 'On paper', system).campaign_id}/characters/blank/"
        )
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (system, paper)
