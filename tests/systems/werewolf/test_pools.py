import json
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules.systems.werewolf.pools import Counting
from tests.cast import Person

CASES = json.loads((Path(__file__).parents[2] / "cases" / "werewolf.json").read_text())
READINGS = [
    Counting(),
    Counting(over_difficulty=True),
    Counting(tens_count_twice=False),
    Counting(ones_cancel_tens=False),
    Counting(botch_needs_no_success=True),
    Counting(ignore_ones=True),
]


@pytest.fixture
def calculate(db):
    api = Person("bot").api
    return lambda rule, **given: api.post(f"/api/v1/rules/werewolf/{rule}/", given, format="json")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_sources_cases(calculate, case):
    reply = calculate(case["rule"], **case["given"]).json()
    assert {key: reply[key] for key in case["expect"]} == case["expect"]


def test_a_size_in_place_of_the_dice_is_rolled(calculate):
    assert len(calculate("pool", pool=7).json()["dice"]) == 7
    resisted = calculate("resisted", attack_pool=3, defence_dice=[2]).json()
    assert (len(resisted["attack_dice"]), resisted["defence"]) == (3, 0)
    assert len(calculate("damage", dice=[7, 8], kind="L", soak_pool=4).json()["soak_dice"]) == 4


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"dice": []},
        {"dice": [0]},
        {"dice": [11]},
        {"pool": 41},
        {"pool": 2, "dice": [5]},
        {"pool": 1, "difficulty": 1},
    ],
)
def test_dice_out_of_range_are_refused(calculate, given):
    assert calculate("pool", **given).status_code == 400


def test_an_unknown_wound_is_refused(calculate):
    assert calculate("health", wounds="CA").status_code == 400


@pytest.mark.parametrize(
    ("options", "dice", "successes"),
    [
        ({"over_difficulty": True}, [6], 0),
        ({"tens_count_twice": False}, [10], 1),
        ({"ones_cancel_tens": False}, [3, 5, 6, 8, 10, 1], 3),
        ({"botch_needs_no_success": True}, [7, 1, 1], 0),
        ({"botch_needs_no_success": True}, [3, 1, 1], -2),
    ],
)
def test_the_other_readings(calculate, options, dice, successes):
    assert calculate("pool", dice=dice, options=options).json()["successes"] == successes


def test_each_die_has_its_part():
    assert Counting().parts([3, 6, 8, 10, 1], 6) == ["blank", "hit", "hit", "cancelled", "one"]


@pytest.mark.parametrize("counting", READINGS)
@pytest.mark.parametrize(("size", "difficulty"), [(1, 2), (2, 10), (3, 8), (3, 6)])
def test_the_odds_and_the_parts_agree_with_brute_force(counting, size, difficulty):
    nets = Counter()
    for faces in product(range(1, 11), repeat=size):
        net, parts = counting.successes(faces, difficulty), counting.parts(faces, difficulty)
        assert max(net, 0) == 2 * parts.count("double") + parts.count("hit")
        nets[net] += 1
    assert counting.odds(size, difficulty).totals == {net: Fraction(n, 10**size) for net, n in nets.items()}


def test_six_dice_at_six():
    odds = Counting().odds(6, 6)
    botch = sum(share for net, share in odds.totals.items() if net < 0)
    assert (round(float(odds.chance), 3), round(float(botch), 3)) == (0.876, 0.043)
