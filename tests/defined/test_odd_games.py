"""Games that are valid, though few would write them."""

import re
from pathlib import Path

import pytest

from rules.refusals import Invalid
from tests.defined.skirmish import answer, change, labels, roll
from tests.play.game import call

HP_FOLLOWS_STRENGTH = "maximum = 3 }", 'maximum = "str" }'
GUARD = '{ kind = "number", key = "guard", start = 12 },'


def test_harm_that_lowers_a_maximum_is_undone_exactly(game):
    change(game, HP_FOLLOWS_STRENGTH)
    game.iara.write(hp=4)
    talk = game.iara.move("damage", amount=6)
    assert (game.iara["hp"], game.iara["stats"]["str"]) == (0, 8)
    talk.undo()
    assert (game.iara["hp"], game.iara["stats"]["str"]) == (4, 10)


def test_so_is_a_roll_that_fills_the_pool_that_paid_for_it(game):
    rest = 'key = "rest"\npay = "hp"\neffects = [{ do = "adjust", field = "hp", by = 9 }]\n[[rolls]]\n'
    change(game, ('key = "omen"', f'{rest}key = "omen"'))
    game.iara.write(hp=2)
    game.iara.move("rest").undo()
    assert game.iara["hp"] == 2


def test_a_roll_with_no_dice_says_what_it_costs_before_it_is_made(game):
    change(game, ('key = "omen"', 'key = "rest"\npay = "luck"\nhint = "Sit down."\n[[rolls]]\nkey = "omen"'))
    pages, path = game.cast.owner.pages, f"/{game.iara.path}moves/"
    assert f'hx-get="{path}rest/"' in pages.get(path).text
    assert "Rest (Luck: 1) · Sit down." in pages.get(path + "rest/").text


def test_a_chore_that_is_left_out_does_not_hold_up_those_after_it(game):
    resets = "resets = [", 'resets = [{ at = "scene", field = "str" },'
    change(game, HP_FOLLOWS_STRENGTH, resets)
    game.iara.move("damage", amount=12)
    scene = game.open_scene("Ford")
    game.end_scene(scene, keep=[game.chores(f"scenes/{scene}/end/")["Strength 8 → 10"]])
    assert (game.iara["hp"], game.iara["stats"]["str"]) == (8, 8)


def test_rows_that_differ_only_in_case_are_picked_apart(game):
    call(game.cast.owner, "post", game.iara.path + "lists/gear/", {"name": "bow", "ammo": 9})
    roll(game.iara, "attack", 1, weapon="bow", opponent=game.captain.id)
    assert [each["ammo"] for each in game.iara["gear"]] == [2, 8]


def test_what_decided_a_cost_is_not_amended(game):
    change(game, ('pay = "stress", cost = 2', 'pay = "stress", cost = "bonus"'))

    def amendable(**inputs):
        [prompt] = roll(game.iara, "check", 9, 9, difficulty=5, **inputs).seen_by(game.cast.gm)["prompts"]
        return [each["key"] for each in prompt["options"][0]["inputs"]]

    assert amendable(bonus=2, focus=True) == ["difficulty", "total", "outcome"]
    assert "bonus" in amendable(bonus=2)


def test_a_secret_pool_is_not_named_by_what_it_pays_for(game):
    change(game, ('key = "luck", start = 1', 'key = "luck", start = 1, seen_by = "gm"'))
    talk = answer(game.iara.move("pool"), game.cast.gm, "set", 2, 2, range="far")
    assert labels(talk, game.iara)["push"].startswith("Push ·")
    assert labels(talk, game.cast.gm)["push"].startswith("Push (Luck: 1) ·")


@pytest.mark.parametrize(
    "swap", [(GUARD, GUARD.replace("guard", "id")), ('{ key = "dex" }', '{ key = "dex" }, { key = "id" }')]
)
def test_no_name_of_a_sheet_is_hidden_by_the_id_of_a_row(game, swap):
    with pytest.raises(Invalid, match="The key “id” is taken"):
        change(game, swap)


def test_a_key_can_be_items(game):
    types = '{ key = "hero", used_for = "pc" },'
    change(game, (GUARD, GUARD + GUARD.replace("guard", "items")), (types, types + '{ key = "items" },'))
    pages, table = game.cast.gm.pages, game.cast.table
    assert "@items" in pages.get(table + "odds/", {"expression": "@it", "character": game.iara.id}).text
    editor = pages.get(table + "game/", {"place": "rolls.save.inputs.stat"})
    assert re.search(r'name="among"\s+value="items"', editor.text)


def test_no_template_looks_for_such_a_key_by_mistake():
    templates = (Path(__file__).parents[2] / "templates").rglob("*.html")
    assert [each.name for each in templates if re.search(r"\.items\b", each.read_text())] == []
