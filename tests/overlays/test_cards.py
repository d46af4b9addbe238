"""What an overlay puts on a character's card."""

import re

import pytest

from characters import actions as characters
from characters.visible import VisibleCharacter
from destino.table.pointing.aspects import AspectMenu
from tests.overlays.additions import overlaid

GIFTED = """
[[sections]]
key = "mind"
fields = [
    { kind = "pool", key = "focus", maximum = "scrying", on_card = true },
    { kind = "text", key = "doom", aspect = true, seen_by = "gm" },
]
sheets = ["character"]
"""


def card_of(game, **sheet):
    gm = game.cast.gm.member
    return VisibleCharacter(gm, characters.create_character(gm, "Ada", "npc", sheet=sheet))


@pytest.mark.parametrize(
    ("system", "own", "row"),
    [
        ("fate-core", {"skills": {"fight": 3, "lore": 1}}, ["Fight", "Sorcery", "Lore"]),
        ("fate-core", {}, ["Sorcery"]),
        ("werewolf", {"abilities": {"brawl": 1}}, ["Sorcery", "Brawl"]),
        ("roll-under", {"skills": [{"name": "Sail", "base": "strength", "rank": 1}]}, ["Sail", "Sorcery"]),
    ],
)
def test_added_ratings_stand_in_one_row_with_the_games_own_and_not_at_0(db, system, own, row):
    [shown] = card_of(overlaid(system), arts={"sorcery": 2}, **own).trait_rows
    assert [each.label for each in shown.traits] == row


def test_an_added_pool_is_on_the_card_once_it_can_hold_anything(db):
    game = overlaid("fate-core", GIFTED)
    pools = [card_of(game, arts={"scrying": rank}).card["pool"] for rank in (0, 1)]
    assert [[each.field.key for each in found] for found in pools] == [["mana"], ["mana", "focus"]]


def test_a_mobs_two_gauges_are_not_cut_to_one_initial(db):
    game = overlaid("fate-core")
    assert [each.card_label for each in card_of(game, nameless="1", mob=3).alike_gauges] == ["Still standing"]
    assert card_of(game).alike_gauges == []


def test_the_gms_own_aspect_looks_secret(db):
    game = overlaid("fate-core", GIFTED)
    game.iara.run_by(game.cast.gm).write(doom="Drowned", trouble="Rash")
    page = game.cast.gm.pages.get(game.cast.table).text
    assert re.findall(r'secret" role="button"[^>]*>([^<]*)', page) == ["Drowned"]
    menus = [AspectMenu(game.cast.gm.member, game.iara.ref(key)) for key in ("doom", "trouble")]
    assert [each.is_secret for each in menus] == [True, False]
