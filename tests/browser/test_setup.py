from playwright.sync_api import expect

from journal.actions.trio import run_trio
from scenes.actions.issues import raise_issue
from tests.browser.pages import aspect, button, dialog, field, menu_of
from tests.systems.casts import gather_for


def test_a_story_outlasts_its_dialog_and_an_issue_compels_someone(visit):
    cast = gather_for("fate-core", suffix="2")
    run_trio(cast.gm.member, True)
    raise_issue(cast.gm.member, {"text": "War"})
    player = visit(cast.owner, cast.table + "setup/")
    story = field(dialog(player), "What happened")
    button(player, "Write it").first.click()
    story.fill("I held the door.")
    story.press("Escape")
    button(player, "Write it").first.click()
    expect(story).to_have_value("I held the door.")
    field(dialog(player), "The aspect that it gives you").fill("Loyal")
    button(dialog(player), "Save").click()
    expect(player.locator("#trio")).to_contain_text("I held the door.")
    assert player.evaluate("Object.keys(localStorage).filter((key) => key.includes('phases'))") == []

    player.goto(player.url.removesuffix("setup/"))
    button(menu_of(aspect(player, "War")), "Compel").click()
    target = field(dialog(player), "On whom")
    expect(target.locator("option:checked")).to_have_text("John")
    field(dialog(player), "Aspect").select_option(label="Loyal")
    expect(target).to_have_value("")
