"""The roll-under demo."""

from typing import Any

from campaigns.actions import create_campaign
from campaigns.models import Mood
from characters import actions as characters
from characters.models import Kind
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import say
from rules.systems.roll_under.traits import ATTRIBUTES
from scenes import actions as scenes

SYSTEM = "roll-under"

PITCH = "The last train of the night has begun to stop at a station that was bricked up in 1974."

PLATFORM = {
    "name": "The walled-up platform",
    "description": "The posters are fifty years old, and the paste on them is still wet.",
    "zones": ["The carriage", "The platform", "The stairs"],
}


def _sheet(description: str, scores: str, *skills: dict[str, Any]) -> dict[str, Any]:
    attributes = dict(zip(ATTRIBUTES, map(int, scores.split()), strict=True))
    return {"description": description, "attributes": attributes, "skills": list(skills)}


DRIVER = _sheet(
    "A thermos in one hand, a crowbar in the other.",
    "4 4 3 3 2 4 3 2",
    {"name": "street_fighting", "rank": 3},
    {"name": "intimidation", "rank": 2},
    {"name": "geography", "rank": 3},
    {"name": "Trains", "rank": 4, "base": "dexterity"},
)
STUDENT = _sheet(
    "Missed her stop, and is taking notes.",
    "2 2 3 3 6 3 4 2",
    {"name": "history", "rank": 4},
    {"name": "spirit_world", "rank": 4},
    {"name": "rituals", "rank": 3},
    {"name": "fast_talk", "rank": 3},
    {"name": "aikido", "rank": 2},
)
INSPECTOR = _sheet(
    "A uniform that the company stopped issuing long ago.", "3 3 3 2 2 3 2 1", {"name": "daggers", "rank": 1}
)
THING = _sheet("The tunnel is a little too dark just there.", "12 8 2 2 1 5 4 1")


def play() -> None:
    gm = create_campaign(demo_user("Otávio"), "The Night Shift", SYSTEM, PITCH, mood=Mood.NOIR)
    lia, davi = seat_players(gm, "Lia", "Davi")
    driver = write_sheet(davi, "Waldir Paz", DRIVER)
    student = write_sheet(lia, "Noemi Sato", STUDENT)
    for character in driver, student:
        characters.approve(gm, character)
    upkeep.start_session(gm)

    scene = scenes.create_scene(gm, PLATFORM).pk
    inspector = write_sheet(gm, "Ticket inspector", INSPECTOR, Kind.NPC)
    thing = write_sheet(gm, "What waits in the tunnel", THING, Kind.NPC, hidden=True)
    for character, zone in (driver, 0), (student, 1), (inspector, 1):
        scenes.put_in_scene(gm, scene, character, PLATFORM["zones"][zone])
    scenes.add_zone(gm, scene, {"name": "The tunnel", "hidden": True})
    scenes.put_in_scene(gm, scene, thing, "The tunnel")
    scenes.add_link(gm, scene, {"from": "The carriage", "to": "The platform", "words": "Sliding doors"})
    scenes.add_link(gm, scene, {"from": "The platform", "to": "The stairs", "words": "Turnstile"})
    scenes.add_link(gm, scene, {"from": "The platform", "to": "The tunnel"})
    scenes.open_scene(gm, scene)

    say(gm, "Tickets, please. These are not valid for the return journey.", inspector)
    scenes.make_move(gm, None, "party-test", {"trait": "perception"})
    scenes.make_move(
        lia, student, "test", {"trait": "fast_talk", "opponent": inspector, "against": "willpower"}
    )
    characters.adjust_pool(davi, driver, "hit_points", -2)
    scenes.reorder(gm, scenes.start_conflict(gm, scene, {}, [driver, student, inspector]).pk, driver, 0)
