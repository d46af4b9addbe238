"""Proposed and called tests: their dice, their difficulty, and who is told what."""

import json
import re

import pytest
from django.urls import reverse

from tests.play.game import Refusal
from tests.systems.werewolf.play import CLAW, hurt, roll


def test_a_proposed_roll_waits_and_its_difficulty_stays_hidden(game, garra):
    talk = roll(garra, (6, 6, 2, 3, 4), trait="stealth", why="I keep low.")
    assert (talk["verdict"], talk.totals, talk["quote"]) == ("", [None], "I keep low.")
    assert talk.options(garra) == {}
    assert talk.rule("allow", difficulty=7)["verdict"] == "failure"
    assert talk.rule("amend", difficulty=6).totals == [2]
    seen = talk.seen_by(garra)
    assert (seen["verdict"], seen["rolls"][0]["total"], seen["rolls"][0]["dice"]) == (
        "success",
        None,
        [6, 6, 2, 3, 4],
    )
    told = json.dumps(game.cast.owner.feed()) + game.cast.owner.pages.get(game.cast.table).text
    assert [
        word for word in ("Difficulty 6", "Difficulty 7", '"difficulty"', "a success") if word in told
    ] == []


@pytest.mark.parametrize(("shown", "total", "difficulty"), [("successes", 2, None), ("all", 2, 6)])
def test_the_gm_can_tell_more(garra, shown, total, difficulty):
    (seen,) = roll(garra, (6, 6, 2, 3)).rule("allow", shown=shown).seen_by(garra)["rolls"]
    assert (seen["total"], seen.get("difficulty")) == (total, difficulty)


def test_a_player_cannot_set_a_difficulty(game, garra):
    assert game.refusal(garra.move, "test", difficulty=2)[0] == 400


def test_a_refused_roll_stays_as_void(garra):
    seen = roll(garra, (6, 6, 2, 3)).rule("refuse").seen_by(garra)
    assert (seen["verdict"], seen["rolls"][0]["dice"]) == ("void", [6, 6, 2, 3])


def test_a_called_test_is_ruled_at_once_unless_the_player_offers_another(game, garra):
    def called():
        return garra.run_by(game.cast.gm).move("call", attribute="wits", trait="Blefar", difficulty=8)

    talk = called()
    game.dice(7)
    assert talk.say(garra, "roll")["verdict"] == "failure"
    game.dice(7, 2, 2, 2, 2)
    talk = called().say(garra, "roll", attribute="dexterity", trait="stealth")
    assert (talk["verdict"], talk.rule("allow", difficulty=7)["verdict"]) == ("", "success")
    assert called().rule("waive")["verdict"] == "waived"


@pytest.mark.parametrize("offer", [{"modifier": 1}, {"attribute": "stamina"}])
def test_a_called_test_keeps_its_terms_when_the_player_rolls_another_way(game, garra, offer):
    talk = garra.run_by(game.cast.gm).move("call", attribute="wits", difficulty=10, shown="all")
    game.dice(7, 7)
    allow = talk.say(garra, "roll", **offer).options(game.cast.gm)["allow"]
    assert allow["shortcuts"][0]["inputs"] == {"difficulty": 10}
    seen = talk.rule("allow").seen_by(garra)
    assert (seen["verdict"], seen["rolls"][0]["difficulty"]) == ("failure", 10)


def test_an_npcs_pool_is_not_told(game, enemy, garra):
    seen = roll(enemy, CLAW, "attack", target=garra.id).seen_by(garra)["rolls"][0]
    assert (seen["total"], "dice" in seen) == (2, False)
    rolled = [event["data"] for event in game.cast.owner.feed() if event["kind"] == "dice.rolled"]
    assert [(each["total"], "dice" in each) for each in rolled] == [(None, False)]


def test_pain_takes_dice_and_the_worst_level_counts(game, garra):
    garra.write(health="cglgg")
    assert garra["health"] == "GGGLC"
    assert roll(garra, (6, 6))["rolls"][0]["dice"] == [6, 6]
    garra.write(health="G" * 7)
    assert game.refusal(garra.move, "test", modifier=3)[1] == "no_dice"
    assert roll(garra.run_by(game.cast.gm), (9,), modifier=1)["verdict"] == "success"


def test_pain_takes_extra_dice_too_and_the_sum_names_both(garra):
    garra.write(health="LLLL")
    (told,) = roll(garra, (6, 6), attribute="wits", modifier=2)["rolls"]
    assert (told["dice"], told["sum"]) == ([6], "Wits · Extra dice +2 · pain −2")


def test_an_npcs_extra_dice_are_not_told(garra, enemy):
    talk = roll(enemy, (*CLAW, 2), "attack", target=garra.id, modifier=1)
    assert "Extra dice +1" in talk["rolls"][0]["sum"]
    assert "Extra dice" not in talk.seen_by(garra)["rolls"][0]["sum"]


def test_only_the_gm_is_offered_the_rolls_of_the_incapacitated(game, garra, enemy):
    game.start_conflict(game.scene).put(garra, position=0)
    garra.write(health="L" * 7)
    by_gm, rolls = garra.run_by(game.cast.gm), {"attack", "test", "shift", "cross"}
    assert (rolls & garra.moves().keys(), rolls - by_gm.moves().keys()) == (set(), set())
    assert "/moves/attack/" not in game.cast.owner.pages.get(game.cast.table).text
    assert list(roll(enemy, CLAW, "attack", target=garra.id).options(garra)) == ["stand"]
    called = by_gm.move("call")
    assert (called.options(garra), list(called.options(game.cast.gm))) == ({}, ["roll"])


def test_the_forms_say_how_many_real_dice_to_roll(game, garra, enemy):
    def form(person, name, *args, **query):
        return person.pages.get(reverse(name, args=args), query).text

    owner = game.cast.owner
    assert "Dice to roll: 4" in form(owner, "move", garra.id, "test")
    assert "Dice to roll: 7" in form(owner, "move", garra.id, "test", outlook=1, trait="stealth", modifier=2)
    for move, size in ("attack", 4), ("shift", 3), ("cross", 3):
        assert f"Dice to roll: {size}" in form(owner, "move", garra.id, move)
    for talk, answer, size in [
        (enemy.move("attack", target=garra.id, dice=CLAW), "dodge", 8),
        (hurt(garra, 2, "L"), "soak", 2),
        (garra.run_by(game.cast.gm).move("call", attribute="wits"), "roll", 1),
    ]:
        assert f"Dice to roll: {size}" in form(owner, "answer", talk["id"], talk["step"], answer, answer)


def test_a_wrong_number_of_real_dice_is_told_the_right_one(garra):
    with pytest.raises(Refusal, match="This roll takes 4 dice"):
        garra.move("test", dice=[7])


def test_the_printed_uses_of_points_are_an_option(game, garra):
    assert game.refusal(garra.move, "rage-shift", into="crinos")[1] == "not_offered"
    assert game.refusal(garra.move, "test", willpower=True)[0] == 400
    game.set_options(printed_spending=True)
    talk = roll(garra, (1, 1, 2, 3), willpower=True).rule("allow")
    assert (talk.totals, talk.rule("amend", difficulty=8).totals, garra["willpower"]) == ([1], [1], 4)
    garra.move("rage-shift", into="crinos")
    assert (garra["form"], garra["rage"]) == ("crinos", 3)


def test_the_options_for_pain_ones_shifting_and_gnosis(game, garra):
    game.set_options(
        pain_everywhere=True, ones_spare_damage=True, printed_shifting=True, temporary_gnosis=True
    )
    garra.write(form="glabro", gnosis=2, health="CC")
    assert roll(garra, (6, 2, 2, 2), "shift", into="homid")["verdict"] == "failure"
    assert roll(garra, (5,), "cross")["rolls"][0]["dice"] == [5]
    game.dice(1, 6, 2)
    talk = hurt(garra, 1, "L").say(garra, "soak")
    assert (talk["rolls"][0]["dice"], talk["damage"]) == ([1, 6, 2], 0)


@pytest.mark.parametrize(("usual", "offered"), [(6, "4 5 6 7 8 9"), (10, "4 5 6 7 8 9 10")])
def test_the_difficulties_stand_in_order_with_the_usual_one_marked(game, garra, usual, offered):
    talk = garra.run_by(game.cast.gm).move("call", attribute="wits", difficulty=usual)
    game.dice(7, 7)
    talk.say(garra, "roll", modifier=1)
    table = game.cast.gm.pages.get(game.cast.table).text
    buttons = re.findall(r'<button type="button"( class="go")? [^>]*difficulty[^>]*>(\d+)<', table)
    assert [label for _marked, label in buttons] == offered.split()
    assert [label for marked, label in buttons if marked] == [str(usual)]
