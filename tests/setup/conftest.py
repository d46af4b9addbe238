import pytest

from tests.play.game import Game
from tests.systems.casts import gather_for


@pytest.fixture
def game(db, dice):
    return Game(gather_for("fate-core"), dice)
