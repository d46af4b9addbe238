"""The usual cast in a game that is a file, with John and Fabrício in one scene."""

import re
from pathlib import Path

from campaigns import actions as campaigns
from tests.play.game import Game, call
from tests.snapshots import remembered
from tests.systems.casts import gather_for

PROOFS = Path(__file__).parents[1] / "games"


def proof(name):
    return (PROOFS / f"{name}.toml").read_text()


@remembered
def opening(key, proof_name=""):
    game = Game(gather_for(key), dice=None)
    if proof_name:
        campaigns.save_game(game.cast.gm.member, proof(proof_name))
    game.scene = game.open_scene("The ford", game.captain)
    return game


def add(hero, field, name, **cells):
    return call(hero.player, "post", f"{hero.path}lists/{field}/", {"name": name, **cells})["id"]


def findings(hero):
    return sorted(each["code"] for each in call(hero.player, "get", hero.path)["review"]["findings"])


def card(person, hero):
    """A character's card, as this person's table shows it."""
    page = person.pages.get(hero.game.cast.table).text
    start = page.index(f'id="seat-{hero.id}"')
    return page[start : page.index("</article>", start)]


def usual_moves(game):
    page = game.cast.owner.pages.get(game.cast.table).text
    return re.findall(r"moves/(\w+)/", page.partition('id="usual-moves"')[2].partition("</div>")[0])
