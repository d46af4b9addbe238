"""scripts/test tests/archive/refreeze.py

Writes the archives of this format's version into frozen/. Those of a released version never change.
"""

from campaigns.models import Campaign
from destino import demo
from destino.archive.format import VERSION
from tests.archive.files import FROZEN, exported
from tests.archive.overlay import play_overlay
from tests.archive.own_game import play_own_game
from tests.archive.saga import play
from tests.play.game import Game


def test_freeze(cast):
    FROZEN.mkdir(exist_ok=True)
    (FROZEN / f"{VERSION}-saga.zip").write_bytes(exported(play(cast).gm.member))
    for game in demo.DEMOS:
        game.play()
        gm = Campaign.objects.latest("pk").members.get(role="gm")
        (FROZEN / f"{VERSION}-{game.SYSTEM}.zip").write_bytes(exported(gm))


def test_freeze_an_overlay(db, dice):
    cast = play_overlay(dice)
    Game(cast, dice).iara.move("test", 0, skill="fight", difficulty=0)  # the last exchange must be undoable
    (FROZEN / f"{VERSION}-overlay.zip").write_bytes(exported(cast.gm.member))


def test_freeze_a_game_of_ones_own(db, dice):
    (FROZEN / f"{VERSION}-own-game.zip").write_bytes(exported(play_own_game(dice).gm.member))
