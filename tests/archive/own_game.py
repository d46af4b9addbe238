"""A campaign whose game was changed in play: sheets hold retired values, and a roll waits by old rules."""

from campaigns import actions as campaigns
from campaigns.undo import undo
from journal import actions as journal
from rules.definitions import file
from tests.defined.skirmish import TEXT, roll
from tests.play.game import Game, call
from tests.systems.casts import gather_for

OWN_GAME_TABLES = {"definitions", "game_drafts"}
OWN_GAME_KINDS = {"game.changed"}
FIRST = TEXT.replace("maximum = 3 }", "maximum = 3, on_card = true }")
SMALLER = file.write(
    file.read("""
    format = 1
    name = "Skirmish, pared down"
    [[sections]]
    key = "body"
    fields = [
      { kind = "ratings", key = "stats", high = 3, traits = [{ key = "dex" }] },
      { kind = "derived", key = "guard", formula = "dex + 1" },
      { kind = "number", key = "supply" },
      { kind = "text", key = "mood" },
      { kind = "list", key = "gear", columns = [{ kind = "text", key = "name" }] },
    ]
    """)
)


def play_own_game(dice):
    cast = gather_for("custom", suffix="3")
    gm, game = cast.gm.member, Game(cast, dice)
    campaigns.save_game(gm, FIRST)
    john = game.iara
    john.write(stats={"str": 17, "dex": 16}, guard=15, scars={"old": {"text": "A burn"}}, stress={"1": True})
    call(cast.owner, "post", john.path + "lists/gear/", {"name": "Bow", "damage": 8, "ammo": 2})
    roll(john, "check", 1, difficulty=20)
    roll(john, "save", 20, stat="str")
    journal.write_post(gm, game.open_scene("The ford", john), "Ow.", character=john.id, with_tracks=True)
    john.write(braced=True)
    roll(john, "check", 2, difficulty=20)  # which waits for an option
    campaigns.save_game(gm, f"{FIRST}# Thought better of.\n")
    undo(gm, gm.campaign.events.latest("number").number)
    campaigns.save_game(gm, SMALLER)
    john.write(mood="Tired", supply=-7)
    campaigns.store_draft(gm, f"{SMALLER}# Half a thought.\n")
    return cast
