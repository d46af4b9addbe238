import pytest

from rules.dice import RandomDice
from rules.refusals import Invalid
from rules.systems import calculate
from tests.systems.fate.play import CORE, GAMES


@pytest.mark.parametrize(
    ("margin", "weapon", "armour", "stress", "boost", "stylish"),
    [
        (-1, 4, 0, 0, False, False),
        (0, 0, 0, 0, True, False),
        (0, 2, 0, 2, False, False),
        (0, 2, 2, 0, True, False),
        (1, 0, 2, 0, True, False),
        (2, 2, 1, 3, False, False),
        (3, 0, 0, 3, False, True),
        (3, 0, 4, 0, True, True),
    ],
)
def test_what_a_hit_comes_to(margin, weapon, armour, stress, boost, stylish):
    for key in GAMES:
        reply = calculate(key, "hit", {"margin": margin, "weapon": weapon, "armour": armour}, RandomDice())
        assert reply == {"stress": stress, "boost": boost, "stylish": stylish}


@pytest.mark.parametrize(
    "given", [{}, {"margin": "1"}, {"margin": 1, "weapon": -1}, {"margin": 1, "armor": 1}]
)
def test_a_hit_that_makes_no_sense(given):
    with pytest.raises(Invalid):
        calculate(CORE, "hit", given, RandomDice())
