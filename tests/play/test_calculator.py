import json
from pathlib import Path

import pytest

from tests.cast import Person

CASES = json.loads((Path(__file__).parents[1] / "cases" / "fatebr.json").read_text())
TEST = {"skill": 1, "difficulty": 2}


@pytest.fixture
def calculate(db):
    api = Person("bot").api
    return lambda rule, given: api.post(f"/api/v1/rules/fatebr/{rule}/", given, format="json")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_books_cases(calculate, case):
    response = calculate(case["rule"], case["given"])
    if case["expect"] == "refused":
        assert response.status_code == 400
    else:
        assert {key: response.json()[key] for key in case["expect"]} == case["expect"]


def test_dice_left_out_are_rolled_and_returned(calculate):
    test = calculate("test", TEST).json()
    attack = calculate("attack", {"attack": 2, "attack_dice": [1, 1, 0, 0]}).json()
    for rolled in (test["dice"], attack["defence_dice"]):
        assert len(rolled) == 4
        assert set(rolled) <= {-1, 0, 1}
    assert test["total"] == 1 + sum(test["dice"])
    assert attack["margin"] == 4 - sum(attack["defence_dice"])


@pytest.mark.parametrize("faces", [[], [0, 0, 0], [0, 0, 0, 0, 0], [2, 0, 0, 0]])
def test_a_wrong_count_or_face_is_refused(calculate, faces):
    assert calculate("test", TEST | {"dice": faces}).status_code == 400
    assert calculate("attack", {"attack_dice": faces}).status_code == 400
    assert calculate("attack", {"defence_dice": faces}).status_code == 400


def test_the_calculator_follows_the_options(calculate):
    assert calculate("test", TEST | {"dice": [6, 1], "options": {"dice": "d6-d6"}}).json()["total"] == 6
    tie = {"attack_dice": [0] * 4, "defence_dice": [0] * 4, "weapon": 3, "armour": 1}
    assert calculate("attack", tie | {"options": {"tie_hits": True}}).json()["stress"] == 2
    two = {"stress": 3, "free_boxes": 0, "consequences": ["mild", "moderate"]}
    assert calculate("absorb", two | {"options": {"several_consequences": False}}).status_code == 400
