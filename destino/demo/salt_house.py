"""The demo of a game that is a file: a burglary in Forged in the Dark."""

from campaigns.actions import create_campaign
from campaigns.models import Mood
from characters import actions as characters
from characters.models import Kind
from counters import actions as counters
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import say
from scenes import actions as scenes

SYSTEM = "forged"

PITCH = "Every debt on the waterfront is written in one ledger. Tonight it is going to get wet."

ROOMS = ["The loading dock", "The counting room"]
SALT_HOUSE = {
    "name": "The Salt House, after midnight",
    "description": "The tide is in, and there is a lamp burning upstairs that should not be.",
    "zones": ROOMS,
}

WREN = {
    "description": "Small, sooty, and already on the wrong side of your window.",
    "actions": {"prowl": 2, "finesse": 2, "survey": 1, "tinker": 1, "sway": 1},
    "vice": "Bets on eel races",
    "knack": "Never makes a sound on a roof.",
    "loadout": "light",
    "gear": [{"name": "Lockpicks", "load": 1}],
}
DEACON = {
    "description": "A kind voice, and knuckles that tell another story.",
    "actions": {"sway": 2, "skirmish": 2, "command": 1, "consort": 1, "study": 1},
    "vice": "Gives it all away",
    "knack": "Can tell when someone is lying about money.",
    "gear": [{"name": "Forged papers", "load": 1}],
    "harm": {"lesser_1": {"text": "Split lip"}},
}
CREW = {"known_for": "Robbing only lenders", "lair": "A beached ferry", "assets": "The ferryman's widow"}
CLERK = {
    "description": "Ink to the elbows, and a whistle round her neck.",
    "wants": "To finish her own theft in peace",
    "tier": 2,
}


def play() -> None:
    gm = create_campaign(demo_user("Ilse"), "The Salt House", SYSTEM, PITCH, mood=Mood.NOIR)
    yara, pavel = seat_players(gm, "Yara", "Pavel")
    wren, deacon = write_sheet(yara, "Wren", WREN), write_sheet(pavel, "The Deacon", DEACON)
    crew = write_sheet(yara, "Low Tide", {"sheet_type": "crew"})
    characters.edit_sheet(yara, crew, CREW)
    for character in wren, deacon, crew:
        characters.approve(gm, character)
    upkeep.start_session(gm)

    scene, clerk = scenes.create_scene(gm, SALT_HOUSE).pk, write_sheet(gm, "The night clerk", CLERK, Kind.NPC)
    for character, room in (deacon, 0), (wren, 1), (clerk, 1):
        scenes.put_in_scene(gm, scene, character, ROOMS[room])
    scenes.add_link(gm, scene, {"from": ROOMS[0], "to": ROOMS[1], "words": "Hoist"})
    scenes.open_scene(gm, scene)
    safe, _alarm = (
        counters.create_counter(gm, {"name": name, "preset": "clock", "segments": segments})
        for name, segments in (("The safe", 6), ("The watch arrives", 4))
    )

    say(gm, "We're closed. Whatever it is, it can wait for the morning.", clerk)
    scenes.make_move(pavel, deacon, "action", {"pool": "sway", "effect": "limited"})
    scenes.make_move(pavel, deacon, "resist", {"pool": "resolve"})
    say(yara, "Keep her talking. I only need a minute.", wren)
    picking = {"pool": "finesse", "position": "desperate", "push": True, "clock": safe.key}
    scenes.make_move(yara, wren, "action", picking)
