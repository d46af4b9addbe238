"""A campaign that was played as built, then under an overlay, and now under one that retires and hides."""

from campaigns import actions as campaigns
from rules.systems.fate.stress import track_key
from tests.overlays.additions import text_for
from tests.play.game import Game
from tests.systems.casts import gather_for

PARED_DOWN = """
format = 1
name = "Pared down"
base = "fate-core"
built_in = [{ key = "extras", hidden = true }, { key = "fate_points", label = "Luck" }]
"""


def play_overlay(dice):
    cast = gather_for("fate-core", suffix="4")
    gm, john = cast.gm.member, Game(cast, dice).iara
    john.game.set_options(tracks=["physical", "Fear"])
    john.write(**{track_key("Fear"): {"1": True}})
    john.game.set_options(tracks=["physical", "mental"])
    john.extra("A staff")
    john.move("test", 4, skill="fight", difficulty=0)
    campaigns.save_game(gm, text_for("fate-core"))
    john.write(arts={"sorcery": 2})
    dice(1)
    john.move("cast")
    campaigns.save_game(gm, PARED_DOWN)
    campaigns.store_draft(gm, f"{PARED_DOWN}# Half a thought.\n")
    return cast
