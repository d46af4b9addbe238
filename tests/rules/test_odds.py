from collections import Counter
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import GivenDice, parse
from rules.odds import Odds, _dice_totals, can_enumerate, odds_against, odds_of
from rules.outcomes import roll_expression
from rules.systems.fatebr.rolling import DICE

ROLLS = [*DICE.values(), *map(parse, ["2d6+3", "3d6kh2", "3d4kl1-2dF", "5-2d4kh1"])]


def every_total(roll):
    dice = [pool.faces for pool in roll.pools for _ in range(pool.count)]
    return [roll_expression(roll, GivenDice(faces)).total for faces in product(*dice)]


@pytest.mark.parametrize("roll", ROLLS, ids=str)
def test_odds_agree_with_throwing_every_face(roll):
    totals = every_total(roll)
    assert odds_of(roll).totals == {
        total: Fraction(ways, len(totals)) for total, ways in Counter(totals).items()
    }
    for target in range(min(totals) - 1, max(totals) + 2):
        assert odds_of(roll, target=target).chance == Fraction(
            sum(each >= target for each in totals), len(totals)
        )


@pytest.mark.parametrize("by", [0, 1])
@pytest.mark.parametrize("method", ["4dF", "d6-d6"])
def test_opposed_odds_agree_with_throwing_every_pair(method, by):
    mine, theirs = DICE[method].plus(1), DICE[method].plus(2)
    wins = [one - other >= by for one, other in product(every_total(mine), every_total(theirs))]
    assert odds_against(mine, theirs, by=by).chance == Fraction(sum(wins), len(wins))


def test_four_d6_are_fudge_dice_and_d6_less_d6_is_not():
    assert [share * 81 for share in odds_of(DICE["4d6"]).totals.values()] == [1, 4, 10, 16, 19, 16, 10, 4, 1]
    assert [odds_of(DICE[method], target=3).percent for method in ("4dF", "d6-d6")] == ["6%", "17%"]


def test_a_percentage_is_never_rounded_to_a_certainty():
    shown = [Odds({}, chance=Fraction(share, 1000)).percent for share in (0, 1, 999, 1000)]
    assert shown == ["0%", "<1%", ">99%", "100%"]


class Branch(Exception):
    pass


class OnlyThese(GivenDice):
    def roll(self, faces):
        if not self.left:
            raise Branch(faces)
        return super().roll(faces)


def every_fall(roll, faces=(), chance=Fraction(1)):
    try:
        yield roll_expression(roll, OnlyThese(faces)).total, chance
    except Branch as branch:
        [sides] = branch.args
        for face in sides:
            yield from every_fall(roll, (*faces, face), chance / len(sides))


POOL = r"(2d[23F]|3d2)(ro[12]|ro>=0|rr<=0|rr1|rr>2)?!?([kd][hl]1)?([<>]?=[12])?"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.from_regex(rf"-?({POOL}|\({POOL}-1\))([-+*/](d2|3\[a\]))?", fullmatch=True))
def test_the_odds_of_any_notation_agree_with_following_every_fall(typed):
    roll, totals = parse(typed), Counter()
    # Shallower, so that there are few enough falls to follow.
    with (
        patch.multiple("rules.dice.pools", MAX_EXPLOSIONS=2, MAX_REROLLS=2),
        patch("rules.dice.chances.MAX_EXPLOSIONS", 2),
        patch("rules.odds._dice_totals", _dice_totals.__wrapped__),
    ):
        for total, chance in every_fall(roll):
            totals[total] += chance
        assert odds_of(roll).totals == totals


def test_the_odds_of_a_die_that_is_rerolled_until_it_is_not_and_of_one_that_explodes():
    assert odds_of(parse("d4rr2")).totals == dict.fromkeys([1, 3, 4], Fraction(1, 3))
    assert odds_of(parse("d6!"), target=66).chance == Fraction(1, 6**11)


@pytest.mark.parametrize(
    ("typed", "has_odds"),
    [
        *((each, True) for each in ["100d6", "20d10!>=8", "4d6!kh3", "(8d6+4)/2", "20x 4d6ro1dl1"]),
        *(
            (each, False)
            for each in [
                "1000d6",
                "d1000000>=5",
                "100d100kl3>=50",
                "d1000*d1000",
                "2d1000kh1>=5",
                "100d10!>=8",
            ]
        ),
    ],
)
def test_odds_are_worked_out_only_where_that_is_quick(typed, has_odds):
    assert can_enumerate(parse(typed)) is has_odds
