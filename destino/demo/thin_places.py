"""The Werewolf demo."""

from typing import Any

from campaigns.actions import create_campaign
from campaigns.models import Mood
from characters import actions as characters
from characters.models import Kind
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import say, write_post
from rules.systems.werewolf.traits import ATTRIBUTES, RESERVES
from scenes import actions as scenes

SYSTEM = "werewolf"

PITCH = "The new reservoir has drowned the pack's valley, and something down there is still breathing."

DAM = {
    "name": "The top of the dam",
    "description": "Floodlights, wet concrete, and a pump that nobody switched on.",
    "zones": ["The gatehouse", "The walkway"],
}

ARRIVAL = """The road ends at a chain, and beyond the chain there is only the dam.

Somewhere under all that black water is the oak where each of you was named. A torch comes along the \
walkway, *slowly*, and it does not swing the way a walking man's would."""

CHALLENGE = """Cinza steps into the floodlight, all nine feet of him, and lets the wound in his side show.

“You are standing on my grandmother's house.”"""

CREEPING = (
    "While the torch is on @Cinza, Iracema goes under the gatehouse window, one beat of the pump at a time."
)


def _sheet(description: str, attributes: str, permanent: str, **abilities: int) -> dict[str, Any]:
    return {
        "description": description,
        "attributes": dict(zip(ATTRIBUTES, map(int, attributes), strict=True)),
        "permanent": dict(zip(RESERVES, map(int, permanent), strict=True)),
        "abilities": abilities,
    }


FIGHTER = _sheet(
    "Grey at the muzzle, and first through any door.", "433222323", "553", brawl=4, dodge=2, primal_urge=3
)
SEER = _sheet(
    "Talks to the water, and waits for its answer.", "232322433", "426", occult=3, stealth=3, primal_urge=2
)
WATCHMAN = _sheet(
    "His boots leave puddles that do not dry.", "333111322", "400", brawl=2, dodge=1, firearms=2
)


def play() -> None:
    gm = create_campaign(demo_user("Marta"), "Thin Places", SYSTEM, PITCH, mood=Mood.FOREST)
    ivo, nina = seat_players(gm, "Ivo", "Nina")
    gifts = [{"name": "Bark for skin", "soak": 2, "active": True}]
    fighter = write_sheet(ivo, "Cinza", FIGHTER | {"form": "crinos", "health": "GLC", "gifts": gifts})
    seer = write_sheet(nina, "Iracema", SEER)
    for character in fighter, seer:
        characters.approve(gm, character)
    upkeep.start_session(gm)

    scene = scenes.create_scene(gm, DAM).pk
    watchman = write_sheet(gm, "Night watchman", WATCHMAN, Kind.NPC)
    for character, zone in (fighter, 1), (seer, 0), (watchman, 1):
        scenes.put_in_scene(gm, scene, character, DAM["zones"][zone])
    scenes.add_zone(gm, scene, {"name": "The pump room", "hidden": True})
    scenes.add_link(
        gm, scene, {"from": "The gatehouse", "to": "The walkway", "words": "Gate", "difficulty": 7}
    )
    scenes.add_link(gm, scene, {"from": "The gatehouse", "to": "The pump room", "words": "Trapdoor"})
    scenes.open_scene(gm, scene)

    scenes.make_move(ivo, fighter, "spend", {"pool": "rage", "text": "To stay on his feet."})
    say(ivo, "Get the gate open. I will keep him looking at me.", fighter)
    scenes.reorder(gm, scenes.start_conflict(gm, scene, {}, [fighter, seer, watchman]).pk, fighter, 0)
    why = "I keep under the window, and move only while the pump is loud."
    sneaking = scenes.make_move(
        nina, seer, "test", {"attribute": "dexterity", "trait": "stealth", "why": why}
    )

    write_post(gm, scene, ARRIVAL)
    write_post(ivo, scene, CHALLENGE, character=fighter, with_tracks=True)
    write_post(gm, scene, "“Dam is closed,” he says, and water runs out with the words.", character=watchman)
    write_post(nina, scene, CREEPING, character=seer, cites=[sneaking.last_event], with_tracks=True)
    write_post(gm, scene, "Under the pump, you hear the valley say your name.", whisper_to=[nina.pk])
    write_post(ivo, scene, "@Marta, I am away on Thursday. Cinza dodges until I am back.", room="ooc")
