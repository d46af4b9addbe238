"""Four games of other shapes than the starters', each played from its file in tests/games/."""

import json

import pytest

from rules.defined import game_from
from rules.dice import GivenDice
from tests.defined.skirmish import answer, roll
from tests.starters.playing import PROOFS, add, findings, opening, proof
from tests.systems.casts import JOHN

CASES = json.loads((PROOFS.parent / "cases/roll-under.json").read_text())


def cases_of(rule):
    return pytest.mark.parametrize("case", [c for c in CASES if c["rule"] == rule], ids=lambda c: c["name"])


@pytest.fixture
def play(db, dice):
    return lambda name: opening("custom", name).with_dice(dice)


@cases_of("test")
def test_roll_under_agrees_on_a_test(case):
    given = dict(case["given"])
    given |= given.pop("options", {})
    [rule] = [each for each in game_from(proof("roll-under")).rules if each.key == "test"]
    reply = rule.calculate(given, {}, GivenDice([]))
    assert {**reply["readings"], "success": reply["outcome"] == "success"} == case["expect"]


@cases_of("derive")
def test_roll_under_agrees_on_a_sheet(play, case):
    john = play("roll-under").iara
    john.write(**case["given"])
    derived = {key: john[key] for key in case["expect"].keys() - {"valid"}}
    assert derived | {"valid": findings(john) == ["skills_short"]} == case["expect"]


def test_roll_under_budgets_skills_and_adds_the_bonus_to_a_daggers_damage(play):
    game = play("roll-under")
    game.iara.write(attributes=JOHN)
    add(game.iara, "skills", "Daggers", rank=2)
    add(game.iara, "skills", "Fast talk", rank=10)
    assert findings(game.iara) == []
    talk = roll(game.iara, "attack", 9, active="Daggers", opponent=game.captain.id)
    talk.say(game.iara, "roll").rule("set", weapon=2)
    assert (talk["readings"], game.captain["hit_points"]) == ({"needed": 9}, 1)


def test_damage_passes_armour_and_hit_points_to_strength_which_is_then_tested(play):
    game = play("no-roll-to-hit")
    game.iara.write(armour=1)
    before = game.state()
    for die, outcome in (8, "pass"), (9, "fail"):
        talk = roll(game.captain, "attack", 6, opponent=game.iara.id)
        assert (game.iara["hp"], game.iara["abilities"]["strength"]) == (0, 8)
        assert "Strength 8" in talk.seen_by(game.iara)["prompts"][0]["detail"]
        assert answer(talk, game.iara, "roll", die)["follow_ups"][0]["outcome"] == outcome
        talk.undo()
        assert game.state() == before


def test_a_push_keeps_sixes_and_ones_and_each_one_on_an_attribute_die_costs_a_point(play):
    game = play("pushed-pool")
    game.iara.write(attributes={"strength": 3}, skills={"fight": 2})
    assert game.iara.odds("test", attribute="strength")["chance"] == pytest.approx(91 / 216, abs=1e-6)
    talk = roll(game.iara, "test", 1, 6, 3, 4, 5, attribute="strength", skill="fight")
    assert game.iara["attributes"]["strength"] == 3
    answer(talk, game.iara, "push", 1, 1, 6)
    assert (talk["total"], talk["waiting"], game.iara["attributes"]["strength"]) == (2, False, 1)


def test_the_higher_of_two_exploding_dice_counts(play):
    game = play("wild-die")
    game.iara.write(agility=8)
    assert game.iara.odds("test", trait="agility")["chance"] == 13 / 16
    talk = roll(game.iara, "test", 8, 3, 6, 6, 1, trait="agility")
    assert (talk["total"], talk["verdict"], talk["readings"]) == (13, "success", {"raises": 2})
    assert roll(game.iara, "test", 1, 1, trait="agility")["flags"] == ["two_ones"]
