import pytest

from tests.play.game import Game
from tests.snapshots import remembered
from tests.systems.casts import gather_for, write_garra


@remembered
def opening():
    game = Game(write_garra(gather_for("werewolf")), dice=None)
    game.scene = game.open_scene("The dam", game.captain, game.unseen)
    return game


@pytest.fixture
def game(db, dice):
    return opening().with_dice(dice)


@pytest.fixture
def garra(game):
    return game.iara


@pytest.fixture
def enemy(game):
    return game.captain
