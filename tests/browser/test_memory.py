from playwright.sync_api import expect

from destino.table.upkeep import actions as upkeep
from scenes import actions as scenes
from tests.browser.accessibility import faults
from tests.browser.pages import button, field, follow_header, press, until_live, write
from tests.table.play import fight


def test_the_gm_writes_a_recap_and_a_player_finds_their_way_back(cast, visit):
    upkeep.start_session(cast.gm.member)
    conflict = fight(cast, cast.pc, cast.npc)
    scenes.set_out(cast.gm.member, conflict.pk, cast.npc.pk, True)
    gm, player = visit(cast.gm, cast.table + "home/"), visit(cast.owner, cast.table + "home/", phone=True)
    gm.get_by_role("link", name="Session 1").click()
    expect(until_live(gm).locator("#beats")).to_contain_text("Toll captain · Taken out")
    write(field(gm, "Recap"), "The toll went **unpaid**.")
    expect(player.locator("#last-recap strong")).to_have_text("unpaid")
    with gm.expect_download() as file:
        gm.get_by_role("link", name="Markdown").click()
    assert "**Toll captain** · Taken out" in file.value.path().read_text()
    assert faults(gm, phone=False) == faults(player, phone=True) == []

    follow_header(player, "Search")
    field(player, "Search").fill("CAPTAINS")
    press(button(player, "Find"))
    expect(player.locator(".hit")).to_have_text(["Toll captain"])
    assert faults(player, phone=True) == []
    press(player.get_by_role("link", name="Toll captain"))
    expect(player.get_by_role("heading", name="Toll captain")).to_be_visible()
