import pytest

from tests.play.game import Game, Hero
from tests.systems.casts import gather_for, write_squad


@pytest.fixture
def game(db, dice):
    game = Game(gather_for("squad"), dice)
    game.squad = [Hero(game, each, game.cast.owner) for each in write_squad(game.cast)]
    game.scene = game.open_scene("The pass", game.captain, game.unseen)
    game.fight = game.start_conflict(game.scene)
    return game


@pytest.fixture
def john(game):
    return game.iara


@pytest.fixture
def drone(game):
    return game.captain
