"""The Fate Core demo: a fight on the roof of a mail train."""

from campaigns.actions import create_campaign
from characters import actions as characters
from characters.models import Kind
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import say
from scenes import actions as scenes

SYSTEM = "fate-core"

PITCH = "The last train over the pass carries the ballots of three valleys. Somebody has bought the driver."

ODILE = {
    "high_concept": "Postal inspector who has never lost a letter",
    "trouble": "Reads other people's mail",
    "aspects": [
        {"text": "Raised in a signal box"},
        {"text": "Bram once took a bullet meant for my mailbag"},
        {"text": "There is a regulation for this"},
    ],
    "skills": {"investigate": 4, "notice": 3, "shoot": 3, "athletics": 2, "will": 2, "contacts": 2}
    | dict.fromkeys(["lore", "drive", "rapport", "empathy"], 1),
    "stunts": [
        {"name": "Rail legs", "text": "On a moving vehicle.", "skill": "athletics", "action": "defend"},
        {"name": "Warning shot", "text": "Before anyone is hurt.", "skill": "shoot", "action": "advantage"},
        {"name": "Dead letter office", "text": "Once a session, she has just the right undelivered parcel."},
    ],
}
BRAM = {
    "high_concept": "Prizefighter turned stoker",
    "trouble": "Never threw a fight, and never will",
    "aspects": [
        {"text": "Hands like coal shovels"},
        {"text": "Odile taught me my letters"},
        {"text": "My valley's vote is in that sack"},
    ],
    "skills": {"fight": 4, "physique": 3, "crafts": 3, "athletics": 2, "provoke": 2, "will": 2}
    | dict.fromkeys(["notice", "drive", "contacts", "rapport"], 1),
    "stunts": [
        {"name": "Shovel work", "text": "With a tool in his hands.", "skill": "fight", "action": "attack"},
        {"name": "Knows her noises", "text": "On a steam engine.", "skill": "crafts", "action": "overcome"},
    ],
}
BAILIFF = {
    "description": "A grey coat, buttoned to the chin in spite of the wind.",
    "high_concept": "The governor's bailiff",
    "trouble": "Terrified of heights",
    "skills": {"provoke": 3, "shoot": 2, "will": 2, "athletics": 1},
}
HIRELINGS = {"nameless": "1", "mob": 3, "high_concept": "Paid by the day", "skills": {"fight": 1}}


def play() -> None:
    gm = create_campaign(demo_user("Nadia"), "The Last Train", SYSTEM, PITCH)
    ines, tom = seat_players(gm, "Inês", "Tom")
    odile, bram = write_sheet(ines, "Odile Marchand", ODILE), write_sheet(tom, "Bram Kessel", BRAM)
    for hero in odile, bram:
        characters.approve(gm, hero)

    upkeep.start_session(gm)
    roof = scenes.create_scene(
        gm, {"name": "The roof of the mail van", "zones": ["The roof", "The tender"]}
    ).pk
    hirelings = write_sheet(gm, "Hired hands", HIRELINGS, Kind.NPC)
    for character in odile, bram, hirelings:
        scenes.put_in_scene(gm, roof, character, "The roof")
    scenes.put_in_scene(gm, roof, write_sheet(gm, "The bailiff", BAILIFF, Kind.NPC), "The tender")
    scenes.add_zone(gm, roof, {"name": "The strongroom", "hidden": True})
    scenes.add_link(gm, roof, {"from": "The roof", "to": "The tender", "words": "Ladder", "difficulty": 2})
    scenes.add_link(gm, roof, {"from": "The roof", "to": "The strongroom", "words": "Skylight"})
    scenes.place_aspect(gm, roof, {"text": "Loose coal", "zone": "The tender"})
    scenes.place_aspect(gm, roof, {"text": "Blinding smoke", "free_for": bram})
    scenes.place_aspect(gm, roof, {"text": "A tunnel round the next bend", "hidden": True})
    scenes.open_scene(gm, roof)

    say(gm, "Three men crawl towards you along the roof. The bailiff stays by the ladder, holding on hard.")
    scenes.reorder(gm, scenes.start_conflict(gm, roof, {"auto_defence": True}).pk, bram, 0)
    say(tom, "Tickets, please.", bram)
    scenes.make_move(tom, bram, "attack", {"skill": "fight", "target": hirelings})
