"""Campaigns of built-in games under additions.toml."""

from pathlib import Path

from campaigns import actions as campaigns
from characters import actions as characters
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


def with_every_dial(system, conditions):
    """A Fate cast under the overlay, armed and of unlike scale, with a ship that every player runs."""
    game = overlaid(system)
    game.set_options(conditions=conditions, weapons=True, scale=True, full_defence=True, several_targets=True)
    gm = game.cast.gm.member
    game.iara.run_by(game.cast.gm).write(arts={"sorcery": 2}, weapons=[{"name": "Axe", "rating": 2}])
    game.captain.write(armour=[{"name": "Mail", "rating": 1}], scale="1")
    ship = characters.create_character(gm, "Kestrel")
    characters.edit_sheet(gm, ship.pk, {"sheet_type": "ship", "systems": {"guns": 2}})
    characters.share(gm, ship.pk, with_all=True)
    return game.cast
