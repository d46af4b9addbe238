"""Campaigns of built-in games under additions.toml."""

from pathlib import Path

from campaigns import actions as campaigns
from tests.play.game import Game
from tests.snapshots import remembered
from tests.systems.casts import gather_for

TEXT = Path(__file__).with_suffix(".toml").read_text()


def text_for(system, more=""):
    return f'base = "{system}"\n{TEXT}\n{more}'


@remembered
def overlaid(system, more=""):
    """`more` is TOML to go after it."""
    cast = gather_for(system)
    campaigns.save_game(cast.gm.member, text_for(system, more))
    return Game(cast, dice=None)
