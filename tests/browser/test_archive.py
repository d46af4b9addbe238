from playwright.sync_api import expect

from tests.browser.pages import button, field, until_live
from tests.cast import Person, seat


def test_a_campaign_moves_to_another_gm_who_hands_out_its_characters(cast, visit, errors, tmp_path):
    errors.allow_status(400)
    settings = visit(cast.gm, f"/campaigns/{cast.campaign.pk}/settings/")
    with settings.expect_download() as download:
        settings.get_by_role("link", name="Export the campaign").click()
    assert download.value.suggested_filename.startswith("the-salt-road-")
    whole, half = tmp_path / "whole.zip", tmp_path / "half.zip"
    download.value.save_as(whole)
    half.write_bytes(whole.read_bytes()[:1000])

    heir = cast.outsider
    page = visit(heir, "/", phone=True)
    page.get_by_role("link", name="Import a campaign").tap()
    page.locator("#file").set_input_files(half)
    button(page, "Import").tap()
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    page.locator("#file").set_input_files(whole)
    button(page, "Import").tap()
    expect(page.get_by_role("heading", name="Hand out the characters")).to_be_visible()

    heir.member = heir.user.seats.get()
    owner = field(until_live(page), "Played by: Iara Valente")
    newcomer = seat(heir, Person("nina"))
    with page.expect_response(lambda response: response.request.method == "POST"):
        owner.select_option(label="Nina")
    assert newcomer.member.characters.get().name == "Iara Valente"
