"""A campaign of skirmish.toml. John has a bow, and Fabrício has a club and a hide."""

from pathlib import Path

from campaigns import actions as campaigns
from tests.play.game import Game, call
from tests.snapshots import remembered
from tests.systems.casts import gather_for

TEXT = Path(__file__).with_suffix(".toml").read_text()


@remembered
def skirmish():
    cast = gather_for("custom")
    campaigns.save_game(cast.gm.member, TEXT)
    game = Game(cast, dice=None)
    bow = {"name": "Bow", "damage": 8, "ammo": 2, "on_hit": "The arrow sings."}
    call(cast.owner, "post", game.iara.path + "lists/gear/", bow)
    call(cast.gm, "post", game.captain.path + "lists/gear/", {"name": "Club", "damage": 6, "protects": 1})
    return game


def change(game, *swaps):
    """Each swap is a piece of the game's text, and what takes its place."""
    text = TEXT
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    campaigns.save_game(game.cast.gm.member, text)


def roll(hero, key, *faces, **inputs):
    hero.game.dice(*faces)
    return hero.move(key, **inputs)


def answer(talk, who, option, *faces, **inputs):
    talk.game.dice(*faces)
    return talk.say(who, option, **inputs)


def labels(talk, who):
    return {key: option["label"] for key, option in talk.options(who).items()}
