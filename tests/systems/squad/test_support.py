"""Support, on the terms that the GM agrees to."""

import pytest

from tests.systems.squad.play import defend, hit, modifiers


def test_support_is_agreed_first_and_then_counts_for_the_whole_squad(game, john, drone):
    talk = john.move("support", text="Shield wall", scope="block", bonus=3, whole_squad=True)
    assert talk.options(john) == {}
    defend(talk.rule("agree", bonus=1, lasts="round"), john, 1).say(john, "confirm")
    assert modifiers(hit(game.squad[0], 2), 1) == [("Shield wall", 1)]
    assert modifiers(hit(john, 2), 1) == []
    game.fight.end_round()
    assert game.aspects() == {}
    assert john.move("support", text="Air strike").rule("refuse")["verdict"] == "refused"


def test_a_hostile_support_can_be_defended_against(game, john, drone):
    talk = drone.move("support", text="Pinned", kind="aspect", target=john.id).rule("agree", opposed=True)
    defend(defend(talk, drone, 2), john, 0).say(john, "confirm")
    assert game.aspects()["Pinned"]["character"]["id"] == john.id


@pytest.mark.parametrize(
    "terms",
    [
        {"kind": "aspect", "bonus": 3},
        {"kind": "aspect", "scope": "attack"},
        {"kind": "aspect", "whole_squad": True},
        {"kind": "boost", "bonus": 3},
    ],
)
def test_a_support_is_refused_terms_that_would_not_count(game, john, terms):
    assert game.refusal(john.move, "support", text="Cover", **terms) == (400, "unused")


def test_a_support_for_a_squad_needs_a_player_to_lead_it(game, john, drone):
    assert game.refusal(john.move, "support", text="Pinned", target=drone.id, whole_squad=True)[0] == 400


@pytest.mark.parametrize(
    "terms",
    [{"kind": "aspect", "bonus": 5}, {"opposed": True, "difficulty": 4}, {"lasts": "conflict", "left": 2}],
)
def test_the_gm_is_refused_terms_that_would_not_count(game, john, drone, terms):
    talk = john.move("support", text="Pinned", bonus=-2, target=drone.id)
    assert game.refusal(talk.rule, "agree", **terms) == (400, "unused")
    talk.rule("agree", kind="aspect")


def test_a_boost_lasts_as_long_as_the_gm_agreed(game, john):
    talk = john.move("support", text="Aimed", kind="boost").rule("agree", lasts="round")
    defend(talk, john, 1).say(john, "confirm")
    assert game.aspects()["Aimed"]["lasts"] == "round"
