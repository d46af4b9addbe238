"""A game is changed while its table is open."""

from playwright.sync_api import expect

from campaigns.actions import store_draft
from tests.browser.accessibility import faults
from tests.browser.pages import button, card, until_live
from tests.game_changes.tables import GAME, changed, gather, rules_of, save, setting


def test_an_upload_is_reviewed_and_reaches_an_open_table(live, visit, errors):
    errors.allow_status(400)
    cast = gather()
    gm, player = visit(cast.gm, cast.table + "game/files/"), visit(cast.owner, cast.table)

    def upload(text):
        gm.set_input_files(
            "#game-file", {"name": "salt.toml", "mimeType": "text/plain", "buffer": text.encode()}
        )

    upload(GAME.replace('"Salt"', "Salt"))
    expect(gm.locator("form .refusal")).to_contain_text("Line 3")
    assert faults(gm, phone=False) == []
    upload(changed(setting("hp", label="Vigour"), setting("fate", seen_by="everyone")))
    expect(gm.locator("#revealed")).to_contain_text("Iara")
    assert faults(until_live(gm), phone=False) == []
    button(gm, "Save, and show the secrets").click()
    expect(card(player, cast.pc)).to_contain_text("Vigour")
    expect(gm.locator("#toasts")).to_contain_text("version 3")


def test_a_review_follows_another_save_and_asks_whose_to_keep(live, visit):
    cast = gather()
    store_draft(cast.gm.member, changed(setting("hp", label="Vigour")))
    gm = visit(cast.gm, cast.table + "game/review/", phone=True)
    save(cast, changed(setting("hp", label="Grit")))
    gm.get_by_label("Vigour").check()
    assert faults(gm, phone=True) == []
    button(gm, "Keep these, and see what will change").click()
    expect(gm.locator("#parts")).to_contain_text("Was “Grit”")
    button(gm, "Save the game").click()
    expect(card(gm, cast.pc)).to_contain_text("Vigour")
    assert rules_of(cast).vocabulary.label("hp") == "Vigour"
