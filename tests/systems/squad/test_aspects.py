"""Placed aspects, and imposing them on a roll."""

import json

import pytest

from tests.cast import HIDDEN_NAME
from tests.play.game import call
from tests.systems.squad.play import hit, modifiers, roll, volley


def test_a_consequence_is_imposed_with_no_refusal(game, john, drone):
    hit(john, 2).say(john, "medium", text="Concussed")
    talk = roll(john, "check", 0, difficulty=1).say(john, "confirm")
    talk.rule("impose", aspect=john.ref("consequences", "medium"))
    assert (talk["verdict"], talk["waiting"], modifiers(talk)[-1]) == ("failure", False, ("Concussed", -2))


def test_a_secret_aspect_that_is_imposed_stays_secret(game, john):
    secret = game.place("Poisoned rations", hidden=True)["ref"]
    talk = roll(john, "check", 0).rule("impose", aspect=secret)
    volley(game, 0, 0, 0, 0, **{f"attacker_{john.id}": game.unseen.id})
    told = json.dumps(
        [talk.seen_by(john), game.cast.owner.feed(), call(john.player, "get", game.path + "exchanges/")]
    )
    told += game.cast.owner.pages.get(game.cast.table).text
    assert [word for word in ("Poisoned", HIDDEN_NAME) if word in told] == []


def test_like_aspects_and_like_rolls_can_be_told_apart(game, john, drone):
    for more in {}, {}, {"uses": 2}, {"character": john.id}:
        game.place("Smoke", scene=game.scene, **more)
    (prompt,) = [each for each in volley(game, 0, 0, 0, 0)["prompts"] if each["key"] == "gm"]
    impose = next(each for each in prompt["options"] if each["key"] == "impose")
    rolls, aspects = (list(each["choices"].values()) for each in impose["inputs"])
    assert sorted(aspects) == [
        "Smoke · John",
        "Smoke · Scene (1)",
        "Smoke · Scene (2)",
        "Smoke · Uses left: 2",
    ]
    assert rolls[:2] == ["Fabrício · Attack · John", "Fabrício · Attack · Trooper"]


@pytest.mark.parametrize(
    "details",
    [
        {"bonus": -1},
        {"scope": "attack"},
        {"kind": "boost", "uses": 2},
        {"kind": "modifier", "whole_squad": True},
    ],
)
def test_a_placed_aspect_is_refused_details_that_would_not_count(game, details):
    assert game.refusal(game.place, "Fog", **details) == (400, "unused")
    fog = game.place("Fog")["id"]
    assert game.refusal(game.gm, "patch", f"aspects/{fog}/", **details) == (400, "unused")


def test_a_modifier_becomes_an_aspect_though_the_form_sends_its_bonus_back(game):
    fog = game.place("Fog", kind="modifier", bonus=-2)["id"]
    assert game.gm("patch", f"aspects/{fog}/", kind="aspect", bonus=-2)["details"]["kind"] == "aspect"


def test_an_earned_boost_that_the_gm_makes_an_advantage_gives_the_usual_bonus(game, john):
    roll(john, "check", 0, difficulty=2).say(john, "confirm")
    boost = game.aspects()["Boost"]["id"]
    call(game.cast.gm, "patch", f"aspects/{boost}/", {"kind": "modifier", "text": "Sure footing"})
    game.fight.end_round()
    assert modifiers(roll(john, "check", 0))[-1] == ("Sure footing", 1)
    assert "Sure footing" in game.cast.gm.pages.get(game.cast.table).text
