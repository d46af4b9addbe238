import pytest

from tests.defined.skirmish import skirmish


@pytest.fixture
def game(db, dice):
    return skirmish().with_dice(dice)
