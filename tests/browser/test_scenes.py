from playwright.sync_api import expect

from characters import actions as characters
from scenes import actions as scenes
from tests.browser.pages import aspect, button, card, field, menu_of, show_tab, submit, until_live, write


def open_scene(cast, name, **more):
    scene = scenes.create_scene(cast.gm.member, {"name": name, **more})
    return scenes.open_scene(cast.gm.member, scene.pk)


def test_a_scene_is_prepared_in_secret_and_opened(cast, visit):
    gm, player = visit(cast.gm, f"{cast.table}scenes/"), visit(cast.owner, cast.table)
    button(gm, "New scene").click()
    submit(gm, "Create", {"Name": "Smugglers' cove"})
    expect(gm.get_by_text("Players know nothing of this scene")).to_be_visible()
    write(field(until_live(gm), "Zones"), "Shingle\nGrotto")
    write(field(gm, "GM's notes"), "The tide turns at midnight")
    for text, hidden in ("Slippery weed", False), ("False floor", True):
        button(gm, "New aspect").click()
        submit(gm, "Add", {"Aspect": text, "Hidden from the players": hidden})
    button(gm, "New NPC").click()
    submit(gm, "Create", {"Name": "Lookout"})
    field(gm, "Zone: Lookout").select_option("Grotto")
    expect(field(gm, "Zone: Lookout").locator("[selected]")).to_have_text("Grotto")

    player.reload()
    shown = until_live(player).content()
    assert [word for word in ("Smugglers", "Grotto", "Slippery", "Lookout") if word in shown] == []
    button(gm, "Open the scene").click()
    expect(player.get_by_role("group", name="Grotto")).to_contain_text("Lookout")
    expect(aspect(player, "Slippery weed")).to_be_visible()
    assert [word for word in ("False floor", "midnight") if word in player.content()] == []
    button(menu_of(aspect(gm, "False floor")), "Reveal").click()
    expect(aspect(player, "False floor")).to_be_visible()


def test_a_player_moves_only_their_own_character_between_zones(cast, visit):
    scene = open_scene(cast, "The ferry", zones=["Bank", "Deck"])
    scenes.put_in_scene(cast.gm.member, scene.pk, cast.npc.pk, "Bank")
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table, phone=True)
    show_tab(player, "scene")
    movable = player.locator(".map [data-move]")
    expect(movable).to_have_text(["Iara Valente"])
    movable.tap()
    button(player, "Move here: Deck").tap()
    expect(gm.get_by_role("group", name="Deck", exact=True)).to_contain_text("Iara Valente")
    expect(button(player, "Move here: Bank")).to_be_hidden()


def test_each_half_of_a_split_party_has_its_own_scene_first(cast, visit):
    characters.create_character(cast.other.member, "Frei Bento")
    open_scene(cast, "The ferry")
    chapel = open_scene(cast, "The chapel")
    gm, stays, leaves = (visit(person, cast.table) for person in (cast.gm, cast.owner, cast.other))
    button(gm.get_by_role("region", name=chapel.name), "Bring someone in").click()
    submit(gm, "Frei Bento")
    expect(leaves.locator(".scene-name")).to_have_text(["The chapel", "The ferry"])
    expect(stays.get_by_role("region", name=chapel.name)).to_contain_text("Frei Bento")
    expect(stays.locator(".scene-name")).to_have_text(["The ferry", "The chapel"])


def test_ending_a_scene_warns_of_who_appears_with_the_chosen_one(cast, visit):
    open_scene(cast, "The ferry")
    for name, npc in ("Docks", "Lurker"), ("Crypt", "Ghoul"):
        scenes.add_npcs(cast.gm.member, scenes.create_scene(cast.gm.member, {"name": name}).pk, npc)
    gm = visit(cast.gm, cast.table)
    gm.keyboard.press("Control+k")
    gm.keyboard.type("end the scene\n")
    expect(gm.locator("dialog .warning:visible b")).to_have_text(["Lurker"])
    field(gm, "Then open").select_option(label="Crypt")
    expect(gm.locator("dialog .warning:visible b")).to_have_text(["Ghoul"])


def test_an_npc_is_hidden_and_revealed_from_its_card(cast, visit):
    gm, player = visit(cast.gm, cast.table), visit(cast.owner, cast.table)
    button(card(gm, cast.npc), "Hide").click()
    expect(card(player, cast.npc)).to_have_count(0)
    button(card(gm, cast.npc), "Reveal").click()
    expect(card(player, cast.npc)).to_be_visible()
