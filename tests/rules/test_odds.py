from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import GivenDice, parse
from rules.odds import Odds, odds_against, odds_of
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
