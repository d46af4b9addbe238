import pytest

from tests.play.game import Game
from tests.systems.casts import gather_for, write_garra


@pytest.fixture
def game(db, dice):
    game = Game(write_garra(gather_for("werewolf")), dice)
    game.scene = game.open_scene("The dam", game.captain, game.unseen)
    return game


@pytest.fixture
def garra(game):
    return game.iara


@pytest.fixture
def enemy(game):
    return game.captain
