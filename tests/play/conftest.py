import pytest

from tests.play.game import Game


@pytest.fixture
def game(cast, dice):
    return Game(cast, dice)


@pytest.fixture
def iara(game):
    """A player's: Pilot +4, Brawl +3, Stealth +3."""
    return game.iara


@pytest.fixture
def bento(game):
    """Another player's, with no skills."""
    return game.newcomer("Bento")


@pytest.fixture
def captain(game):
    """The GM's: Melee Weapons +2, Athletics +1."""
    return game.captain


@pytest.fixture
def scene(game, captain):
    return game.open_scene("The toll bridge", captain)


@pytest.fixture
def fight(game, scene):
    """Iara goes first, then the captain."""
    return game.start_conflict(scene)
