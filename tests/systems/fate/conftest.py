import pytest

from tests.play.game import Game
from tests.systems.casts import gather_for


@pytest.fixture
def key():
    """Parametrize it for another of the three games."""
    return "fate-core"


@pytest.fixture
def game(db, dice, key):
    return Game(gather_for(key), dice)


@pytest.fixture
def john(game):
    game.iara.write(high_concept="Old soldier", trouble="Owes everyone")
    return game.iara


@pytest.fixture
def foe(game):
    game.captain.write(high_concept="Secretly a coward")
    return game.captain


@pytest.fixture
def ana(game):
    return game.newcomer("Ana")


@pytest.fixture
def scene(game, john, foe):
    return game.open_scene("The yard", foe)


@pytest.fixture
def fight(game, scene):
    return game.start_conflict(scene)
