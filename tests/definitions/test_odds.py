"""A defined roll's odds, against throwing its dice in every way that they can fall."""

from collections import Counter
from fractions import Fraction

import pytest

from benchmarks.games.rolls import AWKWARD, OF_REAL_GAMES, game_of
from rules.defined.odds import odds_of
from rules.defined.reading import RollValues
from rules.dice import GivenDice
from rules.refusals import Invalid


def values_of(roll, thrown=None):
    return RollValues(roll, {}, {}, thrown)


def by_throwing(roll, sides, faces=()):
    try:
        thrown = values_of(roll).throw(GivenDice(faces))
    except Invalid:
        return sum((by_throwing(roll, sides, (*faces, face + 1)) for face in range(sides)), Counter())
    return Counter({values_of(roll, thrown).total: Fraction(1, sides ** len(faces))})


def roll_of(total, group):
    return game_of({"key": "test", "dice": [{"key": "a", **group}], "total": total}).checked.rolls["test"]


@pytest.mark.parametrize("total", ["a", "highest(a) * 10 + count(a, face = 2)"])
@pytest.mark.parametrize(
    "group",
    [
        {"count": 3, "sides": 3},
        {"count": 2, "sides": 3, "explode": True},
        {"count": 2, "sides": 2, "explode": True, "reroll": "face = 1", "keep_lowest": 1},
        {"count": 3, "sides": 2, "explode": True, "keep_highest": 2},
        {"count": 3, "sides": 3, "reroll": "face < 3", "keep_lowest": 2},
    ],
    ids=str,
)
def test_they_are_exact(total, group):
    roll = roll_of(total, group)
    assert odds_of(values_of(roll), ["total"]).totals == by_throwing(roll, group["sides"])


@pytest.mark.parametrize(("keep", "totals"), [(0, {7: 1, 8: 1, 9: 1, 10: 1}), (2, {6: 2, 7: 1, 8: 1})])
def test_dice_that_are_held_stay_as_they_are(keep, totals):
    roll = roll_of("a", {"count": 3, "sides": 4, "keep_highest": keep})
    odds = odds_of(values_of(roll), ["total"], {"a": ((4,), (2,))})
    assert odds.totals == {total: Fraction(ways, 4) for total, ways in totals.items()}
    assert odds_of(values_of(roll), ["total"], {"a": ((4,), (2,), (0,))}).totals == {6: 1}


@pytest.mark.parametrize("name", OF_REAL_GAMES)
def test_the_rolls_of_real_games_have_them(name):
    odds = odds_of(values_of(game_of(OF_REAL_GAMES[name]).checked.rolls["test"]), ["total", "outcome"])
    assert sum(odds.totals.values()) == sum(each.chance for each in odds.outcomes) == 1


@pytest.mark.parametrize("roll", AWKWARD[:3], ids=range(3))
def test_too_many_dice_have_none_and_say_so(roll):
    odds = odds_of(values_of(game_of(roll).checked.rolls["test"]), ["total"])
    assert (odds.totals, str(odds.why_none)) == ({}, "That is too many dice for exact odds.")
