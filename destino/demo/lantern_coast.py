"""The FateBR demo, played through the same actions as any other campaign."""

from campaigns.actions import create_campaign, set_cover
from campaigns.models import Member
from characters import actions as characters
from characters.models import Kind
from counters import actions as counters
from counters.actions import Entry
from destino.demo import drawings
from destino.demo.people import demo_user, seat_players, write_sheet
from destino.table.upkeep import actions as upkeep
from journal.actions import create_page, say
from scenes import actions as scenes

SYSTEM = "fatebr"

PITCH = (
    "For three nights the light at Cape Sorrow has burned green, and every morning another ship lies on the "
    "reef with her hold empty and her crew's boots in a neat row on deck."
)


def _aspects(*phrases: str) -> list[dict[str, str]]:
    return [{"text": phrase} for phrase in phrases]


def _pyramid(*tiers: str) -> dict[str, int]:
    return {skill: len(tiers) - depth for depth, tier in enumerate(tiers) for skill in tier.split()}


MARINA = {
    "description": "Tar on her sleeves, and one eye always on the tide.",
    "concept": "Salvage diver who surfaces with the wrong things",
    "motivation": "My brother's ship is down there somewhere",
    "aspects": _aspects(
        "Lungs like a church organ",
        "Banned from every pawnshop in port",
        "Counts the exits aloud",
        "The harbourmaster owes me a boat",
        "Cannot leave a lock alone",
        "Sleeps badly on dry land",
        "Tells the truth at the worst moment",
        "Grandmother's bone whistle",
    ),
    "skills": _pyramid(
        "athletics", "burglary pilot", "alertness brawl endurance", "lore stealth survival will"
    ),
    "extras": [
        {
            "name": "One more minute",
            "effect": "+2 to Endurance",
            "scope": "While holding her breath",
            "bonus": 2,
        },
        {"name": "Reads the swell", "effect": "+1 to Pilot", "scope": "In reefs and shallows", "bonus": 1},
        {
            "name": "Had worse",
            "effect": "One more consequence, of any level",
            "scope": "Physical conflicts",
            "uses": 1,
            "consequence": True,
        },
    ],
    "gear": "Rope, net bag and a borrowed lantern",
    "arms": {"weapon": {"name": "Oyster knife", "bonus": 1}},
    "private_notes": "The boots on the Constança were her brother's size.",
    "gm_notes": "Her brother is alive, and tends the green lamp.",
}

ANSELMO = {
    "description": "A long black coat, gone green at the seams.",
    "concept": "Insurance clerk who has stopped believing in accidents",
    "motivation": "Every ledger must balance",
    "aspects": _aspects(
        "Seasick in a bathtub",
        "Never forgets a signature",
        "Polite to a dangerous degree",
        "The company is watching",
        "Writes to his mother daily",
        "A pistol he has fired once",
        "Knows what everything is worth",
        "Secretly reads ghost stories",
    ),
    "skills": _pyramid(
        "investigation", "fast_talk lore", "contacts empathy will", "deceit occult resources shooting"
    ),
    "extras": [
        {"name": "Small print", "effect": "+2 to Investigation", "scope": "Papers and accounts", "bonus": 2},
        {"name": "Company seal", "effect": "Opens any official's door", "scope": "In port", "uses": 2},
        {"name": "Harmless", "effect": "+1 to Deceit", "scope": "When underestimated", "bonus": 1},
    ],
    "gear": "A writing case that weighs as much as he does",
    "arms": {"weapon": {"name": "Pocket pistol", "bonus": 2, "ranged": True}},
}

BENEDITA = {
    "description": "Smells of lamp oil and cloves.",
    "concept": "The last keeper's widow",
    "motivation": "That light is mine by right",
    "aspects": _aspects("Two hundred steps, twice a night, for thirty years", "Everyone's godmother"),
    "skills": _pyramid("will", "engineering intimidation", "alertness leadership", "occult"),
}

WRECKER = {
    "description": "Oilskins, a boathook, bare feet.",
    "concept": "Paid by the barrel",
    "skills": {"melee": 2, "athletics": 1},
    "arms": {"weapon": {"name": "Boathook", "bonus": 1}},
    "fate_points": 0,
}

KEEPER = {
    "description": "A shape against the glass, too tall for the room.",
    "concept": "Drowned once, and bears no grudge",
    "skills": {"occult": 5, "might": 4, "intimidation": 3},
    "fate_points": 3,
}

LOOKOUT = {"description": "Ten years old, with a whistle.", "skills": {"stealth": 3}, "fate_points": 0}

WRECK = {
    "name": "The wreck of the Constança",
    "description": "She lies on her side at the foot of the cape, and somebody has got there first.",
    "gm_notes": "The wreckers only carry the cargo. They have never seen who pays them.",
}

WRECK_ZONES = {
    "The sand": (2, 3, 39, 45),
    "The tilted deck": (57, 12, 41, 46),
    "The rigging": (2, 60, 39, 37),
    "The flooded hold": (54, 69, 44, 29),
}

LAMP_ROOM = {"name": "The lamp room", "description": "Two hundred steps, and seawater on every one."}

GREEN_LIGHT = {
    "name": "The green light",
    "kind": "event",
    "visibility": "progress",
    "levels": [
        {
            "title": "A fourth ship",
            "text": "The mail packet is overdue, and nobody in port will say her name.",
        },
        {"title": "Wet footprints", "text": "Each morning they lead from the quay to a different door."},
        {"title": "The light by day", "text": "It no longer goes out at dawn, and the tide stops turning."},
    ],
}


def _draw_the_wreck(gm: Member, wreck: int) -> None:
    for name, (x, y, width, height) in WRECK_ZONES.items():
        box = {"x": x, "y": y, "width": width, "height": height}
        scenes.add_zone(gm, wreck, {"name": name, "hidden": name == "The flooded hold", **box})
    for link in (
        {"from": "The sand", "to": "The tilted deck", "words": "Anchor chain", "difficulty": 2},
        {"from": "The tilted deck", "to": "The rigging", "words": "Shrouds", "difficulty": 1},
        {"from": "The tilted deck", "to": "The flooded hold", "words": "Hatch"},
    ):
        scenes.add_link(gm, wreck, link)
    scenes.place_aspect(gm, wreck, {"text": "Slick with weed", "zone": "The tilted deck"})
    scenes.place_aspect(gm, wreck, {"text": "Kegs of lamp oil", "zone": "The flooded hold"})


def _count(gm: Member, wreck: int, marina: int) -> None:
    """One counter of each kind."""
    troubles = counters.create_counter(gm, {"name": "Wear and tear", "home": f"character:{marina}"}).pk
    race = counters.create_counter(
        gm, {"name": "Ahead of the tide", "preset": "chase", "home": f"scene:{wreck}"}
    ).pk
    counters.change_counter(gm, race, {"success": "Dry land", "failure": "Cut off"})
    light = counters.create_counter(gm, GREEN_LIGHT)
    counters.enter(gm, [Entry(troubles, "limited", text="Soaked to the skin"), Entry(light.pk, "limited")])
    counters.settle_trigger(gm, light.pk, light.order["main"][0], "revealed")
    counters.enter(gm, [Entry(race, "intense", "success"), Entry(race, "moderate", "failure")])


def _write_journal(gm: Member, player: Member) -> None:
    create_page(
        gm,
        "Cape Sorrow",
        audience="all",
        tags=["place"],
        text="A lighthouse, nine cottages and a reef called the Comb. Nobody has seen the keeper since the "
        "light turned.\n\n## Getting there\n\n- By the sand, at low tide only\n- By boat, if "
        "[[Marina Sardinha]] pilots\n\nWhatever washes up belongs to [[The wreckers]].",
        gm_text="[[The green keeper]] wants the crews, not the cargo. Hand out [[The keeper's last entry]] "
        "when they reach the door.",
    )
    create_page(
        gm,
        "The wreckers",
        audience="all",
        tags=["faction"],
        text="Three families from [[Cape Sorrow]] who swear that they only take what the sea sends.",
    )
    create_page(
        gm,
        "The keeper's last entry",
        audience="gms",
        tags=["handout"],
        text="> Wind south-west. Oil for six nights.\n> Someone is on the stair, and I have counted "
        "**more steps than there are**.",
    )
    create_page(player, "What I have not told them", text="One pair of those boots was my brother's.")


def play() -> None:
    gm = create_campaign(demo_user("Helena"), "The Lantern Coast", SYSTEM, PITCH)
    set_cover(gm, drawings.lighthouse())
    rui, vera, caio = seat_players(gm, "Rui", "Vera", "Caio")

    marina = write_sheet(gm, "Marina Sardinha", MARINA)
    characters.hand_over(gm, marina, vera.pk)
    anselmo = write_sheet(rui, "Anselmo Prates", ANSELMO)
    benedita = write_sheet(caio, "Dona Benedita", BENEDITA)
    characters.approve(gm, marina)
    characters.approve(gm, anselmo)
    characters.submit(caio, benedita)

    upkeep.start_session(gm)
    lamp_room = scenes.create_scene(gm, LAMP_ROOM).pk
    scenes.put_in_scene(
        gm, lamp_room, write_sheet(gm, "The green keeper", KEEPER, Kind.NPC, hidden=True), enters=True
    )

    wreck = scenes.create_scene(gm, WRECK).pk
    scenes.set_picture(gm, wreck, drawings.wreck())
    wrecker = write_sheet(gm, "Wrecker", WRECKER, Kind.NPC)
    lookout = write_sheet(gm, "Boy in the rigging", LOOKOUT, Kind.NPC, hidden=True)
    second = characters.clone(gm, wrecker)[0].pk
    _draw_the_wreck(gm, wreck)
    for zone, cast in (
        ("The sand", [marina, anselmo, benedita, wrecker]),
        ("The tilted deck", [second]),
        ("The rigging", [lookout]),
    ):
        for character in cast:
            scenes.put_in_scene(gm, wreck, character, zone)
    scenes.place_aspect(gm, wreck, {"text": "The tide is coming in"})
    scenes.place_aspect(gm, wreck, {"text": "The mast is about to go", "hidden": True, "zone": "The rigging"})
    scenes.open_scene(gm, wreck)
    _count(gm, wreck, marina)
    _write_journal(gm, vera)

    say(gm, "Two figures step out from behind the hull. The sea has already covered the path you came by.")
    say(rui, "Gentlemen, I am authorised to offer a finder's fee.", anselmo)
    scenes.make_move(rui, anselmo, "test", {"skill": "fast_talk", "difficulty": 4})
    characters.edit_sheet(vera, marina, {"consequences": {"moderate": {"text": "Barnacle-torn palms"}}})
    characters.mark_box(vera, marina, "physical_stress", 1, True)
    characters.adjust_pool(vera, marina, "fate_points", -3)
    say(vera, "While he talks, I go for the one with the boathook.", marina)
    scenes.reorder(gm, scenes.start_conflict(gm, wreck, {"kind": "physical"}).pk, marina, 0)
    scenes.make_move(vera, marina, "attack", {"skill": "brawl", "target": wrecker})
