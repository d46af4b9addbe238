from playwright.sync_api import expect

from campaigns.actions import change_campaign
from campaigns.models import Mood
from tests.browser.accessibility import axe_faults
from tests.browser.pages import button
from tests.characters.pictures import encoded
from tests.table.play import fight


def test_a_new_mood_and_cover_reach_open_pages(cast, visit):
    gm, player = visit(cast.gm, f"{cast.table}settings/"), visit(cast.owner, f"{cast.table}home/", phone=True)
    button(gm, "Noir").click()
    expect(button(gm, "Noir")).to_have_attribute("aria-pressed", "true")
    expect(player.locator("body")).to_have_css("background-color", "rgb(233, 232, 229)")
    expect(player.locator("meta[name=theme-color]")).to_have_attribute("content", "#0c0c0d")
    gm.get_by_label("Choose a cover").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": encoded()}
    )
    expect(player.locator(".hero .art img")).to_have_js_property("naturalWidth", 30)
    button(gm, "Remove").click()
    expect(player.locator(".hero .art img")).to_have_count(0)


def test_a_new_campaigns_form_tries_a_mood_on(cast, visit):
    page = visit(cast.gm, "/campaigns/new/")
    page.get_by_role("radio", name="Forest").check()
    expect(page.locator("html")).to_have_attribute("data-mood", "forest")


def test_a_fight_is_legible_in_every_mood(cast, visit):
    fight(cast, cast.pc, cast.npc)
    page = visit(cast.gm, cast.table)
    for mood in Mood.values:
        change_campaign(cast.gm.member, {"mood": mood})
        expect(page.locator("html")).to_have_attribute("data-mood", mood)
        assert axe_faults(page, only_colours=True) == [], mood
