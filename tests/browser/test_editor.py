"""A GM builds a one-page game with the editor's forms."""

from playwright.sync_api import expect

from campaigns import actions
from campaigns.models import Campaign
from tests.browser.accessibility import faults
from tests.browser.pages import box, button, field, until_live
from tests.editor.conftest import GAME


def follow(page, name):
    page.locator("#work").get_by_role("link", name=name).first.click()
    until_live(page)


def send(page, verb):
    with page.expect_navigation():
        button(page.locator("#part-form"), verb).click()
    until_live(page)


def test_three_stats_a_harm_track_and_a_roll_on_a_phone(cast, visit, errors):
    errors.allow_status(400)
    campaign = actions.create_campaign(cast.gm.user, "Ours", "custom").campaign
    page = visit(cast.gm, f"/campaigns/{campaign.pk}/game/", phone=True)
    sample, form = page.locator("#sample"), page.locator("#part-form")

    follow(page, "Add the stats")
    field(form, "The stats or skills").first.fill("Strength, Wits, Heart")
    expect(field(sample, "Heart")).to_be_attached()
    send(page, "Add")
    follow(page, "Add harm or hit points")
    follow(page, "A harm track")
    field(form, "How many boxes").fill("3 + might")
    expect(form.locator(".refusal")).to_contain_text("Nothing is called “might”")
    button(form, "Add").click()
    expect(field(form, "How many boxes")).to_have_attribute("aria-invalid", "true")
    field(form, "How many boxes").fill("3 + hea")
    page.get_by_role("option", name="heart Heart", exact=True).tap()
    expect(field(form, "How many boxes")).to_have_value("3 + heart")
    expect(form.locator(".refusal")).to_have_count(0)
    send(page, "Add")

    page.goto(f"/campaigns/{campaign.pk}/game/?place=rolls&add=roll")
    field(form, "Name").first.fill("Act")
    send(page, "Add")
    field(form, "Total").fill("dice + wits")
    with page.expect_navigation():  # the form is sent on the way
        page.get_by_role("link", name="Add an outcome").click()
    field(form, "Name").first.fill("Success")
    field(form, "If").fill("total >= 7")
    send(page, "Add")
    assert faults(page, phone=True) == []

    page.locator(".editor-tabs").get_by_text("Sample").tap()
    field(sample, "Heart").fill("2")
    field(sample, "Heart").blur()
    box(sample, "Harm", 5).first.click()
    expect(box(page.locator("#sample-card"), "Harm", 5)).to_be_checked()

    page.get_by_role("link", name="Save for the table").click()
    with page.expect_navigation():
        page.locator("main form button.go").click()
    (roll,) = Campaign.objects.get(pk=campaign.pk).rules.game.rolls
    assert (roll.total, roll.outcomes[0].when) == ("dice + wits", "total >= 7")


def test_arranging_parts_and_being_refused(cast, visit, errors):
    errors.allow_status(400)
    gm = actions.create_campaign(cast.gm.user, "Ours", "custom")
    actions.save_game(gm, GAME)
    page = visit(cast.gm, f"/campaigns/{gm.campaign_id}/game/")
    names = page.locator("[id='section-sections.main'] .part:not(.heading) b")

    def choose(name, command):
        page.get_by_label(f"More: {name}", exact=True).click()
        button(page, command).click()

    choose("Harm", "Move up")
    expect(names).to_have_text(["Harm", "Stats", "Guard"])
    choose("Guard", "Remove")
    expect(page.locator("#sample")).not_to_contain_text("Guard")
    with page.expect_navigation():
        button(page, "Take back the last change").click()
    expect(names).to_have_text(["Harm", "Stats", "Guard"])
    choose("Harm", "Remove")
    page.locator(".refusal").get_by_role("link", name="Act › Add or take away › Field").click()
    expect(field(page, "Field")).to_have_value("harm")
    field(page, "Change by").fill("1 + Stren")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(field(page, "Change by")).to_have_value("1 + str.worth")
    expect(page.locator(".formula-key")).to_have_text("str.worth: Strength › Worth in a roll")
    for typed, offered in ("1 + wor", 0), ("sum(gear, wor", 1):
        page.get_by_role("combobox", name="Change by").fill(typed)
        expect(page.get_by_role("option", name="worn Worn")).to_have_count(offered)

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.goto(f"/campaigns/{gm.campaign_id}/game/?place=rolls&add=bands")
    until_live(page)
    field(page, "Name of the roll").fill("Sneak")
    page.get_by_role("link", name="Save for the table").click()
    expect(page.locator("#parts")).to_contain_text("Sneak")
    assert asked == ["beforeunload"]
