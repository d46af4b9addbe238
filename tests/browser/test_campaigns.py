from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.pages import HOME_NETWORK, button, card, field, sheet_of, until_live, write


def test_settings_save_by_themselves_and_reach_open_sheets(cast, visit, errors):
    errors.allow_status(400)
    gm, player = visit(cast.gm, f"{cast.table}settings/"), visit(cast.owner, sheet_of(cast.pc), phone=True)
    write(field(gm, "Name"), "The Amber Road")
    expect(player.locator(".brand")).to_have_text("The Amber Road")
    top = field(gm, "Top of the skill pyramid")
    top.fill("99")
    top.blur()
    expect(gm.get_by_role("alert")).to_be_visible()
    expect(top).to_have_value("99")
    write(top, "3")
    expect(player.get_by_text("1 skill too many at Great +4.")).to_be_visible()
    field(gm, "Skill that adds physical stress boxes").select_option(label="Brawl")
    expect(player.get_by_role("group", name="Physical stress").get_by_role("checkbox")).to_have_count(6)
    write(field(gm, "Skill list"), "Pilot\nBrawl\nSorcery")
    expect(player.get_by_text("“Stealth” is not on this campaign's skill list.")).to_be_visible()


def test_a_campaign_is_archived_reopened_and_deleted(cast, visit, errors):
    errors.allow_status(400, 403, 404)
    gm, player = visit(cast.gm, f"{cast.table}settings/"), visit(cast.owner, cast.table)
    button(gm, "Archive").click()
    expect(player.get_by_text("This campaign is archived.")).to_be_visible()
    expect(button(player, "Spend one")).to_have_count(0)
    button(gm, "Reopen").click()
    button(player, "Spend one").click()
    expect(card(player, cast.pc).locator(".coin")).to_have_text("9")

    gm.get_by_text("Delete this campaign").click()
    gm.get_by_label("Type its name").fill("The Silk Road")
    button(gm, "Delete for good").click()
    expect(gm.get_by_role("alert")).to_contain_text("nothing was deleted")
    gm.get_by_label("Type its name").fill("The Salt Road")
    button(gm, "Delete for good").click()
    expect(gm.locator(".toast")).to_have_text("“The Salt Road” is deleted.")
    expect(player.get_by_role("link", name="Back to your campaigns")).to_be_visible()
    assert not Campaign.objects.exists()


def test_roles_and_removal_apply_to_an_open_page(cast, visit, errors):
    errors.allow_status(404)
    gm, player = visit(cast.gm, f"{cast.table}people/"), visit(cast.owner, cast.table)
    olga = gm.get_by_role("listitem").filter(has_text="Olga")
    expect(olga).to_contain_text("Olga, here")
    gm.on("dialog", lambda question: question.accept())
    field(gm, "Role: Olga").select_option(label="GM")
    expect(card(player, cast.hidden_npc)).to_be_visible()
    field(gm, "Role: Olga").select_option(label="Spectator")
    expect(card(player, cast.hidden_npc)).to_have_count(0)
    expect(button(player, "Spend one")).to_have_count(0)
    button(olga, "Remove").click()
    expect(olga).to_have_count(0)
    expect(player.get_by_role("link", name="Back to your campaigns")).to_be_visible()


def test_a_role_changes_only_when_confirmed_and_an_arrow_key_saves_no_choice(live, cast, visit):
    gm = visit(cast.gm, f"{cast.table}people/", base_url=f"http://{HOME_NETWORK}:{live.port}")
    before, questions, role = cast.last_event, [], field(gm, "Role: Olga")
    gm.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    role.select_option(label="GM")
    expect(role).to_have_value("player")
    assert questions == ["Make Olga a GM? A GM sees the campaign's secrets at once."]

    gm.goto(sheet_of(cast.hidden_npc))
    owner = field(until_live(gm), "Played by")
    owner.press("ArrowDown")
    assert (owner.input_value(), cast.last_event) == ("", before)
    expect(gm.locator("#owner:open")).to_be_visible()


def test_the_last_gm_cannot_step_down(cast, visit, errors):
    errors.allow_status(409)
    gm = visit(cast.gm, f"{cast.table}people/")
    gm.on("dialog", lambda question: question.accept())
    field(gm, "Role: Gina").select_option(label="Player")
    expect(gm.get_by_role("alert")).to_contain_text("GM")
    expect(field(gm, "Role: Gina")).to_have_value("gm")


def test_an_invitation_is_copied_on_plain_http_used_and_revoked(live, cast, visit, errors):
    errors.allow_status(404)
    gm = visit(cast.gm, f"{cast.table}people/", base_url=f"http://{HOME_NETWORK}:{live.port}")
    assert gm.evaluate("navigator.clipboard") is None
    expect(gm.get_by_text("These links work on this computer only.")).to_be_visible()
    links = field(gm, "Invitation link")
    before = links.count()
    button(gm, "Make a link").click()
    expect(links).to_have_count(before + 1)
    link = links.first.input_value()
    button(gm, "Copy").first.click()
    expect(gm.locator(".toast")).to_have_text("Copied.")
    gm.goto(cast.table)
    field(until_live(gm), "Message").press("ControlOrMeta+v")
    expect(field(gm, "Message")).to_have_value(link)

    guest = visit(cast.outsider, link, phone=True)
    button(guest, "Join as Uma").tap()
    expect(gm.locator("#here")).to_contain_text("Uma, here")
    gm.goto(f"{cast.table}people/")
    button(until_live(gm), "Revoke").first.click()
    expect(links).to_have_count(before)
    assert guest.goto(link).status == 404


def test_signing_out_closes_the_table_in_another_tab(cast, visit, errors):
    errors.allow_status(401)
    table = visit(cast.gm, cast.table)
    home = table.context.new_page()
    home.goto("/")
    home.locator("#account-menu summary").click()
    button(home, "Sign out").click()
    expect(table.get_by_role("heading", name="Take your seat")).to_be_visible()


def test_the_chosen_theme_overrides_the_devices(cast, visit):
    page = visit(cast.owner, "/profile/", color_scheme="light")
    field(page, "Theme").select_option("dark")
    button(page, "Save").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
