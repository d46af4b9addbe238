import json

from playwright.sync_api import expect

from characters import actions as characters
from scenes import actions as scenes
from tests.browser.accessibility import faults
from tests.browser.pages import box, button, card, choose, decision, dialog, field, press, submit, until_live
from tests.characters.foreign.samples import SAMPLES
from tests.play.game import faces
from tests.systems.casts import gather_for


def test_a_player_brings_a_character_from_a_backup_and_fights_with_it(live, visit, dice):
    cast = gather_for("fate-condensed")
    gm_seat = cast.gm.member
    player = visit(cast.other, cast.table + "characters/", phone=True)
    backup = {"fariType": "full", "characters": [SAMPLES["fari-6"], SAMPLES["fari-1"] | {"name": "Spare"}]}
    press(button(player, "Import"))
    file = {"name": "all.fari.json", "mimeType": "application/json", "buffer": json.dumps(backup).encode()}
    dialog(player).locator("[type=file]").set_input_files(file)
    field(dialog(player), "Leave out").last.check()
    assert faults(player, phone=True) == []
    press(button(dialog(player), "Import"))
    player.wait_for_url("**/characters/*/")
    (ines,) = cast.campaign.characters.filter(owner=cast.other.member)
    stunt = {ines.sheet["stunts"][0]["id"]: {"skill": "notice"}}
    characters.edit_sheet(cast.other.member, ines.pk, {"stunts": stunt})

    scene = scenes.create_scene(gm_seat, {"name": "The lamp room"}).pk
    scenes.put_in_scene(gm_seat, scene, cast.npc.pk)
    scenes.open_scene(gm_seat, scene)
    scenes.start_conflict(gm_seat, scene, {"auto_defence": True})
    gm = visit(cast.gm, cast.table)
    player.goto(cast.table)
    dice(*faces(-1), *faces(0))
    press(decision(until_live(player)).get_by_role("button", name="Attack"))
    field(dialog(player), "Skill").select_option("notice")
    press(dialog(player).get_by_role("button", name="Fabrício"))
    choose(player, "Eagle eye +2")
    expect(decision(player)).to_contain_text("Success with style")
    choose(player, "Let it stand")
    choose(gm, "2 boxes + Mild")
    submit(gm, "Confirm", {"Mild: describe the consequence": "Dazzled"})
    expect(box(card(gm, cast.npc), "Physical stress", 2)).to_be_checked()
    expect(decision(player)).to_contain_text("Who goes next?")
    assert faults(player, phone=True) == faults(gm, phone=False) == []
    choose(player, "Fabrício")
    expect(decision(gm)).to_contain_text("Your turn")
