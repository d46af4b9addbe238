import pytest

from tests.play.game import Game, Hero
from tests.snapshots import remembered
from tests.systems.casts import gather_for, write_squad


@remembered
def opening():
    game = Game(gather_for("squad"), dice=None)
    game.squad = [Hero(game, each, game.cast.owner) for each in write_squad(game.cast)]
    game.scene = game.open_scene("The pass", game.captain, game.unseen)
    game.fight = game.start_conflict(game.scene)
    return game


@pytest.fixture
def game(db, dice):
    return opening().with_dice(dice)


@pytest.fixture
def john(game):
    return game.iara


@pytest.fixture
def drone(game):
    return game.captain
