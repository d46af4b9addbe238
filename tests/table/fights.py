"""An ordinary conflict in each game: a party, their foes, three aspects, a clock and a map."""

from dataclasses import dataclass

from campaigns import actions as campaigns
from characters import actions as characters
from counters import actions as counters
from destino.demo import cold_front, lantern_coast, last_train, night_shift, thin_places
from destino.table.upkeep import actions as upkeep
from scenes import actions as scenes
from tests.cast import Person, seat

APPROACHES = {"skills": {"clever": 3, "careful": 2, "sneaky": 2, "quick": 1, "flashy": 1}, "stunts": []}
WRECKER = {key: lantern_coast.WRECKER[key] for key in ("concept", "skills")}
# A hero's sheet, and a foe's.
SHEETS = {
    "fatebr": (lantern_coast.MARINA, WRECKER),
    "fate-core": (last_train.ODILE, last_train.BAILIFF),
    "fate-condensed": (last_train.ODILE, last_train.BAILIFF),
    "fate-accelerated": (last_train.ODILE | APPROACHES, last_train.BAILIFF | {"skills": {"forceful": 2}}),
    "werewolf": (thin_places.FIGHTER, thin_places.WATCHMAN),
    "roll-under": (night_shift.DRIVER, night_shift.DRIVER),
    "squad": (
        {key: cold_front.SERGEANT[key] for key in ("aspects", "bonus_actions")}
        | {"attributes": {"endurance": 3, "will": 2}},
        cold_front.DRONE,
    ),
}
HEROES = {"vera": "Iara", "rui": "Bento", "caio": "Zuleica", "lia": "Otto", "ana": "Nair", "ivo": "Tomás"}
HEROES |= {"eva": "Clara"}
FOES = {"Harbourmaster": 1, "Smuggler": 1, "Deckhand": 2, "Mastiff": 1, "Lookout": 1}
CROWD = {"Harbourmaster": 1, "Smuggler": 6, "Deckhand": 8, "Mastiff": 4, "Lookout": 1}
ASPECTS = ["Fog off the estuary", "Lamp oil everywhere", "The floor will not hold"]
ZONES = ["Catwalk", "Roof", "Floor", "Dock"]


@dataclass
class Fight:
    gm: Person
    players: list[Person]
    heroes: list[int]
    foes: list[int]

    @property
    def table(self):
        return self.gm.member.campaign.get_absolute_url()


def fight_in(system, heroes=4, foes=FOES):
    gm, (hero, foe) = Person("helena"), SHEETS[system]
    gm.member = member = campaigns.create_campaign(gm.user, "The Salt Road", system)
    players = [seat(gm, Person(name)) for name in list(HEROES)[:heroes]]
    party = [characters.create_character(each.member, HEROES[each.user.username]).pk for each in players]
    for character in party:
        characters.edit_sheet(member, character, hero)
    upkeep.start_session(member)
    given = {"name": "The warehouse", "description": "Rotten boards over black water.", "zones": ZONES}
    scene = scenes.create_scene(member, given | {"gm_notes": "The cargo is alive."}).pk
    scenes.open_scene(member, scene)
    npcs = [
        npc.pk
        for name, count in foes.items()
        for npc in scenes.add_npcs(member, scene, name, count, sheet=foe)
    ]
    characters.set_hidden(member, npcs[-1], True)
    for number, character in enumerate(party + npcs):
        scenes.put_in_scene(member, scene, character, ZONES[number % len(ZONES)])
    for text in ASPECTS if member.campaign.rules.aspect_rules else ():
        scenes.place_aspect(member, scene, {"text": text, "hidden": text == ASPECTS[-1]})
    counters.create_counter(member, {"name": "The ship sails", "preset": "clock", "home": f"scene:{scene}"})
    scenes.start_conflict(member, scene, {}, party + npcs)
    return Fight(gm, players, party, npcs)
