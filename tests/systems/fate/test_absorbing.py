"""Marking by hand, an overlay's tracks, and the choice of ways."""

import random
from itertools import product

import pytest

from rules.systems import SYSTEMS
from rules.systems.fate import markings
from rules.systems.fate.condition_lists import DIAL, LEVELS
from rules.systems.fate.means import Marking, Means
from tests.overlays.additions import overlaid
from tests.systems.fate.play import CONDENSED, CORE, hit, labels

SHIPS = """
[[built_in]]
part = "field"
key = "physical_stress"
hidden = true
sheets = ["ship"]

[[built_in]]
part = "field"
key = "mental_stress"
hidden = true
sheets = ["ship"]

[[built_in]]
part = "field"
key = "consequences"
hidden = true
sheets = ["ship"]

[[sections]]
key = "defences"
label = "Defences"
sheets = ["ship"]
fields = [
    { kind = "track", key = "shields", label = "Shields", boxes = 2, seen_by = "everyone" },
    { kind = "slots", key = "damage", aspect = true, slots = [{ key = "mild", label = "Dent" }] },
]

[[sections]]
key = "plots"
sheets = ["character"]
fields = [{ kind = "track", key = "thrall", label = "Thrall", boxes = 2, hits = "aimed", seen_by = "gm" }]
"""


@pytest.mark.parametrize("key", [CORE, CONDENSED])
def test_ways_are_offered_whenever_there_is_one_and_have_nothing_to_spare(key):
    system, chance = SYSTEMS[key], random.Random(7)
    for _list in range(12):
        rows = [
            {"name": f"n{at}", "kind": chance.choice(list(LEVELS)[:: chance.choice([1, 3])])}
            | {"worth": chance.randint(1, 4), "boxes": chance.randint(1, 3), "apart": chance.random() < 0.6}
            for at in range(4)
        ]
        means = Means(system.sheet({}, system.options({"conditions": DIAL.clean(rows)})), "physical")
        every = [
            Marking({}, {each: count for each, count in zip(means.vacancies, counts, strict=True) if count})
            for counts in product(*(range(each.times + 1) for each in means.vacancies))
        ]
        most = max(each.beyond_stress for each in every if not each.overfull_row) + means.stress.most
        for shifts in (1, most // 2, most, most + 1):
            ways = markings.offered(means, shifts)
            assert (bool(ways), len(ways) <= markings.MOST_OFFERED) == (shifts <= most, True)
            for way in ways:
                spare = means.absorbed(way) - shifts
                assert not way.overfull_row
                assert 0 <= spare < min((each.worth for each in way.vacancies), default=99)


@pytest.mark.parametrize(
    ("shifts", "expected"),
    [
        (2, ["2", "1 angry", "1 frightened", "exhausted", "hungry"]),
        (4, ["2 angry frightened", "2 cursed cursed", "2 exhausted", "2 hungry", "broken", "wounded"]),
    ],
)
def test_the_plain_ways_are_offered_and_no_worse_wound_for_nothing(shifts, expected):
    system, rows = SYSTEMS[CORE], DIAL.clean([*DIAL.clean("toolkit"), {"name": "Cursed", "boxes": 3}])
    means = Means(system.sheet({}, system.options({"conditions": rows})), "physical")

    def told(way):
        marks = [each.slot.key for each, times in way.vacancies.items() for _time in range(times)]
        return " ".join([*map(str, way.boxes.get("physical_stress", ())), *marks])

    assert [told(way) for way in markings.offered(means, shifts)] == expected


def test_by_hand_comes_after_the_usual_ways_and_must_be_enough(game, john, foe, scene):
    talk = hit(foe, john, 3)
    keys = [key for key in talk.options(john) if key.startswith(("take", "fall", "by_hand"))]
    assert keys == ["take_mild", "take_moderate", "take_severe", "take_extreme", "fall", "by_hand"]
    assert game.refusal(talk.say, john, "by_hand", physical_stress_boxes=2) == (400, "not_enough")
    assert game.refusal(talk.say, john, "by_hand", physical_stress_boxes=3) == (400, "invalid")
    assert game.refusal(talk.say, john, "by_hand", extreme="Maimed") == (400, "invalid")
    form = f"/exchanges/{talk['id']}/{talk['step']}/resist/by_hand/"
    assert "Absorbs 2 of 3" in john.player.pages.get(form, {"outlook": 1, "mild": "Cut"}).content.decode()
    talk.say(john, "by_hand", physical_stress_boxes=2, mild="Cut", aspect=john.ref("trouble"))
    assert (john["physical_stress"], john.consequences) == ([False, True], {"mild": "Cut"})
    assert (talk["lines"][1:], john["trouble"]) == (["Box 2 marked", "Mild: Cut"], "Owes everyone")
    game.set_options(extreme=False)
    assert "by_hand" not in hit(foe, john, 20).options(john)


@pytest.fixture
def hacked(db, dice):
    return overlaid(CONDENSED, SHIPS).with_dice(dice)


def test_an_attack_is_aimed_at_an_added_track(hacked):
    john, foe = hacked.iara, hacked.captain
    scene = hacked.open_scene("The circle", foe)
    usual = hit(foe, john, 1)
    assert labels(usual, john)[0] == "1 box"
    usual.undo()
    assert foe.moves()["attack"]["harm"]["choices"]["taint"] == "Taint"
    talk = hit(foe, john, 2, harm="taint")
    assert labels(talk, john)[:2] == ["Taint: 2 boxes", "Mild"]
    assert talk.say(john, "take_taint")["lines"] == ["Taint 2", "Taint: 2 boxes marked"]
    hacked.end_scene(scene)
    assert (sum(john["taint"]), john.stress) == (2, 0)


def test_a_hit_on_the_gms_secret_track_does_not_name_it_to_players(hacked):
    john, foe = hacked.iara, hacked.captain
    talk = hit(foe, john, 2, harm="thrall")
    assert (talk["lines"], talk.seen_by(john)["lines"]) == (["Thrall 2"], ["Stress 2"])
    assert "thrall" not in str(talk.seen_by(john)).lower()
    talk.rule("take_thrall")
    assert "thrall" not in str([talk.seen_by(john), john.player.feed()]).lower()


def test_a_ship_with_only_added_tracks_takes_any_hit(hacked):
    john, ship = hacked.iara, hacked.captain
    ship.write(sheet_type="ship")
    fight = hacked.start_conflict(hacked.open_scene("Orbit", ship))
    talk = hit(john, ship, 2, harm="mental")
    assert labels(talk, ship) == ["Hull: 2 boxes", "Shields: 2 boxes", "Dent", "Taken out"]
    talk.undo()
    talk = hit(john, ship, 3, harm="shields")
    assert labels(talk, ship)[:2] == ["Hull: 3 boxes", "Shields: 2 boxes + Hull: 1 box"]
    talk.undo()
    hit(john, ship, 8).say(ship, "take_hull_shields_mild", damage_mild="Holed")
    assert (sum(ship["hull"]), sum(ship["shields"]), ship["damage"]["mild"]["text"]) == (4, 2, "Holed")
    assert "concede" in ship.moves()
    hit(john.run_by(hacked.cast.gm), ship, 1).say(ship, "fall")
    assert fight.out == {ship.id: "taken_out"}
