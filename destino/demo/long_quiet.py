"""The demo of a game that its table has changed: a space opera on Fate Condensed."""

from pathlib import Path
from typing import Any

from campaigns.actions import change_campaign, create_campaign, save_game
from campaigns.models import Member, Mood
from characters import actions as characters
from characters.models import Kind
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import create_page, say
from journal.actions.features import add_feature
from journal.models import Audience
from rules.definitions import file
from rules.shared_sheets import with_shared_sheet
from scenes import actions as scenes
from scenes.actions.issues import raise_issue

SYSTEM = "fate-condensed"

PITCH = "Forty years ago the outer beacons fell silent. Last week one of them asked for your ship by name."
OVERLAY = Path(__file__).with_suffix(".toml")
ROLES = {
    "athletics": {"defends": ["physical", "ranged"]},
    "fight": {"attacks": ["physical"], "defends": ["physical"]},
    "shoot": {"attacks": ["ranged"]},
    "provoke": {"attacks": ["mental"]},
    "will": {"defends": ["mental"]},
    "psionics": {"attacks": ["mental"], "defends": ["mental"]},
    "guns": {"attacks": ["ranged"]},
    "engines": {"defends": ["physical", "ranged"]},
    "shields": {"defends": ["ranged"]},
}
DIALS = dict.fromkeys(["weapons", "full_defence", "several_targets"], True)

ISSUES = {"The Concord taxes every jump": "current", "The beacons are waking": "impending"}
FACES_AND_PLACES = [
    {"title": "Auntie Oro", "text": "Sells fuel, and buys rumours.", "aspect": "Everything is on the slate"},
    {"feature": "place", "title": "Beacon Nine", "text": "A mile of dark glass, still warm to the touch."},
]
LOG = "**Day 12.** Paid Auntie Oro for the fuel. Well, for some of it.\n\n**Day 15.** The beacon is humming."

SOL = {
    "description": "A navy coat, with the stitches showing where the badges were.",
    "high_concept": "Deserter with an honest cargo licence",
    "trouble": "The Concord wants its ship back",
    "aspects": [{"text": "Ixa hears what I never say"}],
    "skills": {"shoot": 4, "drive": 3, "rapport": 3, "athletics": 2, "will": 2, "notice": 2}
    | dict.fromkeys(["deceive", "contacts", "fight", "physique"], 1),
    "stunts": [{"name": "Shoots first", "text": "At a parley.", "skill": "shoot", "action": "attack"}],
    "weapons": [{"name": "Service blaster", "rating": 2, "kind": "ranged"}],
    "armour": [{"name": "Navy coat", "rating": 1}],
}
IXA = {
    "description": "Barefoot, the better to hear the ship.",
    "high_concept": "The last beacon keeper's child",
    "trouble": "Other people's dreams keep me awake",
    "aspects": [{"text": "Sol came back for me"}],
    "skills": {"empathy": 4, "will": 3, "lore": 3, "stealth": 2, "notice": 2, "crafts": 2}
    | dict.fromkeys(["athletics", "academics", "investigate", "rapport"], 1),
    "gifts": {"psionics": 3},
    "focus": 3,
    "conditions": {"scared": {"marked": 1}},
}
KESTREL = {
    "ship_concept": "A courier with a warship's bones",
    "ship_trouble": "The port engine sulks",
    "systems": {"engines": 3, "guns": 2, "sensors": 2, "shields": 1},
    "weapons": [{"name": "Chin turret", "rating": 1}],
}
CUTTER = {
    "description": "White, spotless, and between you and the way out.",
    "ship_concept": "The Concord's long arm",
    "systems": {"guns": 3, "shields": 2, "engines": 1},
    "weapons": [{"name": "Ion lance", "rating": 2}],
    "armour": [{"name": "Plating", "rating": 1}],
}
MARINES = {
    "nameless": "1",
    "mob": 3,
    "high_concept": "Here to inspect the cargo",
    "skills": {"shoot": 1},
    "weapons": [{"name": "Stun carbine", "rating": 1}],
}
DOCK, SPACE = "The beacon's dock", "Open space"


def play() -> None:
    gm = create_campaign(demo_user("Maren"), "The Long Quiet", SYSTEM, PITCH, mood=Mood.STARSHIP)
    save_game(gm, file.write(with_shared_sheet(file.read(OVERLAY.read_text(encoding="utf-8")), "ship")))
    change_campaign(gm, options={"conditions": "condensed", "skill_roles": ROLES, **DIALS})
    dario, kit = seat_players(gm, "Dario", "Kit")
    _set_up(gm, dario)
    sol, ixa = write_sheet(dario, "Sol Okonkwo", SOL), write_sheet(kit, "Ixa", IXA)
    for hero in sol, ixa:
        characters.approve(gm, hero)
    kestrel = _ship(gm, "Kestrel", KESTREL, Kind.PC)
    upkeep.start_session(gm)

    scene = scenes.create_scene(gm, {"name": "Customs at Beacon Nine", "zones": [DOCK, SPACE]}).pk
    cutter = _ship(gm, "Revenue cutter", CUTTER, Kind.NPC)
    marines = write_sheet(gm, "Marines", MARINES, Kind.NPC)
    for character, zone in (sol, DOCK), (ixa, DOCK), (marines, DOCK), (kestrel, SPACE), (cutter, SPACE):
        scenes.put_in_scene(gm, scene, character, zone)
    scenes.add_link(gm, scene, {"from": DOCK, "to": SPACE, "words": "Airlock", "difficulty": 2})
    scenes.place_aspect(gm, scene, {"text": "Drifting shards of glass", "zone": SPACE})
    scenes.open_scene(gm, scene)

    say(gm, "Courier Kestrel, cut your engines. This is your only warning.", cutter)
    scenes.reorder(gm, scenes.start_conflict(gm, scene, {}).pk, cutter, 0)
    say(dario, "They always say that.", sol)
    scenes.make_move(gm, cutter, "attack", {"skill": "guns", "target": kestrel})


def _set_up(gm: Member, player: Member) -> None:
    for text, state in ISSUES.items():
        raise_issue(gm, {"text": text, "state": state})
    for feature in FACES_AND_PLACES:
        add_feature(player, feature)
    create_page(player, title="The Kestrel's log", text=LOG, audience=Audience.ALL, party_writes=True)


def _ship(gm: Member, name: str, sheet: dict[str, Any], kind: str) -> int:
    return characters.create_character(gm, name, kind, sheet={"sheet_type": "ship", **sheet}).pk
