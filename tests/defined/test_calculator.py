import pytest

from rules import systems
from rules.defined import game_from
from rules.dice import RandomDice
from rules.refusals import Invalid
from tests.defined.skirmish import TEXT


def calculate(key, **given):
    return next(each for each in game_from(TEXT).rules if each.key == key).calculate(given, {}, RandomDice())


def test_a_pick_is_a_number():
    assert calculate("save", stat=5, dice=[6]) == {
        "outcome": "fail",
        "flags": [],
        "dice": [6],
        "total": 6,
        "readings": {},
        "odds": {"pass": 0.25, "fail": 0.75},
    }
    with pytest.raises(Invalid):
        calculate("save")


def test_a_value_of_the_sheet_is_a_new_characters_unless_it_is_given():
    assert calculate("check", dice=[4])["total"] == 14
    assert calculate("check", dice=[4, 1], dex=2, focus=True, spur=True)["total"] == 9
    assert calculate("attack", weapon=0, dice=[4], **{"target.guard": 4})["outcome"] == "hit"


def test_a_reroll_takes_the_next_faces_and_leaves_the_odds_as_they_were():
    pushed = calculate("pool", range="far", push=True, dice=[1, 3, 6])
    assert (pushed["total"], pushed["dice"], pushed["odds"]["success"]) == (1, [1, 3, 6], 11 / 36)


@pytest.mark.parametrize("progress", [-1, 11])
def test_a_roll_whose_condition_fails_is_refused(progress):
    with pytest.raises(Invalid):
        systems.calculate("ironsworn", "progress", {"progress": progress}, RandomDice())


def test_too_many_dice_are_a_fault_of_the_request():
    with pytest.raises(Invalid, match="60d6"):
        systems.calculate("forged", "action", {"pool": 60}, RandomDice())
