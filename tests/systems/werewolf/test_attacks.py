"""Attacks, damage and soaking."""

import re

import pytest

from tests.systems.werewolf.play import CLAW, clawed, hurt, roll


def attack_inputs(hero):
    moves = hero.player.api.get(f"/api/v1/characters/{hero.id}/moves/").json()["results"]
    return {each["key"]: each for move in moves if move["key"] == "attack" for each in move["inputs"]}


def test_no_faces_are_asked_for_a_hit_with_no_damage_dice(game, enemy, garra):
    talk = enemy.move("attack", target=garra.id, dice=CLAW, damage_dice=0).say(garra, "stand")
    assert list(talk.options(game.cast.gm)) == ["damage"]


def test_an_attack_with_real_dice_asks_for_those_of_its_damage(game, enemy, garra):
    talk = enemy.move("attack", target=garra.id, dice=CLAW).say(garra, "stand")
    assert game.refusal(talk.say, enemy, "roll", dice=[7, 8])[1] == "wrong_dice"
    assert talk.say(enemy, "roll", dice=[7, 8, 2, 2]).rule("damage")["damage"] == 2


@pytest.mark.parametrize(
    ("form", "dice", "kind"), [("homid", 3, "C"), ("glabro", 5, "C"), ("crinos", 8, "G"), ("lupus", 5, "G")]
)
def test_the_dialog_suggests_claws_only_to_a_form_that_has_them(garra, form, dice, kind):
    garra.write(form=form)
    page = garra.player.pages.get(f"/characters/{garra.id}/moves/attack/").text
    assert re.search(r'name="damage_dice"[^>]* value="(\d+)"', page)[1] == str(dice)
    assert re.search(r'<option value="([CLG])" selected', page)[1] == kind
    assert attack_inputs(garra)["kind"]["default"] == "G"


def test_an_attack_can_be_made_with_no_ability(enemy, garra):
    assert attack_inputs(enemy)["trait"]["choices"][""] == "No ability"
    talk = roll(enemy, (6, 7, 8), "attack", target=garra.id, trait="")
    assert talk["rolls"][0]["trait_label"] == "Dexterity"


def test_a_gift_is_named_only_to_those_who_read_the_sheet(game, enemy, garra):
    enemy.write(gifts=[{"name": "Bark", "soak": 1, "active": True}])
    talk = hurt(enemy, 3, "L")
    game.dice(6, 7)
    assert "Bark +1" in talk.rule("soak")["rolls"][0]["sum"]
    assert "Bark" not in str(talk.seen_by(garra))


def test_the_sources_claw_gets_through_and_cannot_be_soaked(game, enemy, garra):
    before = game.state()
    talk = clawed(enemy, garra, (7, 8, 9, 2))
    assert talk.totals == [2, 1, 3]
    assert (talk.rule("damage")["damage"], garra["health"]) == (3, "GGG")
    talk.undo()
    assert game.state() == before


def test_the_gm_changes_the_kind_and_active_gifts_help_to_soak(game, enemy, garra):
    garra.write(gifts=[{"name": "Bark", "soak": 1, "active": True}, {"name": "Asleep", "soak": 5}])
    talk = clawed(enemy, garra, (7, 8, 9, 2)).rule("damage", kind="L")
    game.dice(6, 7, 3)
    assert (talk.say(garra, "soak")["damage"], garra["health"]) == (1, "L")
    assert talk["rolls"][-1]["sum"] == "Soak · Bark +1 · Difficulty 6"
    assert talk.rule("amend", difficulty=7)["verdict"] == "miss"
    assert garra["health"] == ""


def test_an_amended_attack_keeps_the_dice_of_its_soak(game, enemy, garra):
    talk = clawed(enemy, garra, (7, 8, 9, 2)).rule("damage", kind="L")
    game.dice(6, 3)
    talk.say(garra, "soak").rule("amend").rule("damage", kind="C", amount=4)
    assert (talk["rolls"][-1]["dice"], talk["waiting"], garra["health"]) == ([6, 3], False, "CCC")
    assert (talk.rule("amend").rule("damage", kind="G")["damage"], len(talk["rolls"])) == (3, 3)


def test_options_add_damage_dice_and_roll_the_soak(game, enemy, garra):
    game.set_options(margin_adds_damage=True, auto_soak=True, soak_aggravated=True)
    talk = roll(enemy, CLAW, "attack", target=garra.id)
    game.dice(7, 7, 7, 7, 7, 10, 2)
    assert talk.say(garra, "stand").rule("damage").totals == [2, 5, 2]
    assert garra["health"] == "GGG"


def test_an_overflow_is_put_to_the_gm(game, garra):
    fight = game.start_conflict(game.scene)
    garra.write(health="CCCCCC")
    talk = hurt(garra, 3, "G")
    assert (garra["health"], fight.out, list(talk.options(game.cast.gm))) == ("GGGCCCC", {}, ["hold", "out"])
    talk.rule("out")
    assert fight.out == {garra.id: "taken_out"}


def test_excess_bashing_can_turn_lethal(game, garra):
    game.set_options(excess_upgrades=True)
    garra.write(health="CCCCCC")
    hurt(garra, 3, "C").say(garra, "take")
    assert garra["health"] == "LLCCCCC"


def test_an_amended_margin_changes_the_number_of_damage_dice_and_keeps_their_faces(game, enemy, garra):
    game.set_options(margin_adds_damage=True)
    talk = roll(enemy, (6, 7, 8, 2, 2, 2), "attack", target=garra.id, difficulty=7, damage_dice=1)
    game.dice(9, 3)
    assert talk.rule("stand")["rolls"][1]["dice"] == [9, 3]
    assert talk.rule("amend", difficulty=8)["rolls"][1]["dice"] == [9]
    game.dice(5)
    assert talk.rule("amend", difficulty=6)["rolls"][1]["dice"] == [9, 3, 5]


def test_the_odds_of_a_hit_need_the_targets_sheet(game, garra, enemy):
    assert garra.odds("attack", target=enemy.id)["chance"] is None
    garra.write(attributes={"dexterity": 1}, abilities={"dodge": 0})
    # One die each: a 10 beats anything but a 10, and 6 to 9 beat 1 to 5.
    assert enemy.odds("attack", target=garra.id, modifier=-5)["chance"] == pytest.approx(
        0.1 * 0.9 + 0.4 * 0.5
    )
