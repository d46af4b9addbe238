import json
from collections import Counter
from itertools import product

import pytest

from rules.dice import RandomDice
from rules.refusals import Invalid
from rules.systems import calculate
from tests.archive.files import entries, exported, imported
from tests.systems.fate.play import ACCELERATED, CORE, GAMES, attack, boosts, games


@pytest.mark.parametrize(
    ("margin", "weapon", "armour", "stress", "boost", "stylish"),
    [
        (-1, 4, 0, 0, False, False),
        (0, 0, 0, 0, True, False),
        (0, 2, 0, 2, False, False),
        (0, 2, 2, 0, True, False),
        (1, 0, 2, 0, True, False),
        (2, 2, 1, 3, False, False),
        (3, 0, 0, 3, False, True),
        (3, 0, 4, 0, True, True),
    ],
)
def test_what_a_hit_comes_to(margin, weapon, armour, stress, boost, stylish):
    for key in GAMES:
        reply = calculate(key, "hit", {"margin": margin, "weapon": weapon, "armour": armour}, RandomDice())
        assert reply == {"stress": stress, "boost": boost, "stylish": stylish}


@pytest.mark.parametrize(
    "given", [{}, {"margin": "1"}, {"margin": 1, "weapon": -1}, {"margin": 1, "armor": 1}]
)
def test_a_hit_that_makes_no_sense(given):
    with pytest.raises(Invalid):
        calculate(CORE, "hit", given, RandomDice())


@pytest.fixture
def armed(game, john, foe):
    game.set_options(weapons=True)
    john.write(weapons=[{"name": "Blaster", "rating": 2, "kind": "ranged"}, {"name": "Knife", "rating": 1}])
    foe.write(armour=[{"name": "Vest", "rating": 1}, {"name": "Plate", "rating": 4, "put_away": True}])


def shoot(hero, target, margin, **inputs):
    talk = hero.move("attack", 0, skill="shoot", modifier=margin, target=target.id, **inputs)
    return talk.say(target, "roll", 0, skill="luck")


def test_a_defender_is_told_of_the_attack_and_its_weapon(game, john, foe, armed):
    def put_to(target, attacker, skill):
        prompt = attacker.move("attack", 3, skill=skill, target=target.id).seen_by(target)["prompts"][0]
        return prompt["question"], prompt["detail"]

    foe.write(weapons=[{"name": "Sabre", "rating": 2}])
    assert put_to(john, foe, "luck") == (
        "Fabrício attacks John with Good +3",
        "Weapon 2 adds to a hit, so even a tie hurts",
    )
    assert put_to(foe, john, "luck")[1] == "Knife 1 adds to a hit · Vest 1 takes from a hit"


def test_armour_is_secret_until_the_hit_has_landed(game, john, foe, armed):
    talk = shoot(john, foe, 2).say(john, "stand")
    told = talk.seen_by(john)
    assert told["lines"] == ["Physical stress: 2 shifts + Blaster 2 = 4, less any armour"]
    assert told["facts"]["stress"] == 4
    assert not any(word in json.dumps(told) for word in ("Vest", "Armour 1", "stop the harm"))
    assert "4 more would stop the harm" not in json.dumps(talk.seen_by(foe))
    assert "3 more would stop the harm" in json.dumps(talk.seen_by(foe))
    talk.say(foe, "fall")
    assert talk["lines"][0] == "Physical stress: 2 shifts + Blaster 2 − Vest 1 = 3"
    assert talk.seen_by(john)["lines"][0] == "Physical stress: 2 shifts + Blaster 2 − Armour 1 = 3"


@pytest.mark.parametrize(
    ("inputs", "stress"),
    [
        ({"skill": "shoot"}, 2),
        ({"skill": "fight"}, 1),
        ({"skill": "fight", "weapon": "none"}, 0),
        ({"skill": "provoke", "harm": "mental"}, 1),
    ],
)
def test_the_gear_that_fits_is_used(game, john, foe, armed, inputs, stress):
    talk = john.move("attack", 0, modifier=1, target=foe.id, **inputs).say(foe, "roll", 0, skill="luck")
    assert talk["stress"] == stress


@pytest.mark.parametrize(
    ("margin", "armour", "choice", "stress", "boosted"),
    [(0, 0, "stand", 2, False), (0, 2, "stand", 0, True), (3, 1, "trade", 3, True), (3, 9, "trade", 0, True)],
)
def test_a_hit_earns_one_boost_at_most(game, john, foe, armed, margin, armour, choice, stress, boosted):
    talk = shoot(john, foe, margin).rule("amend", armour=armour).say(john, choice)
    talk.say(foe, "fall" if stress else "stand")
    assert (talk["stress"], len(boosts(game))) == (stress, boosted)


def test_a_waiting_attack_outlives_the_dial_and_armour_can_be_set_aside(game, john, foe, armed):
    talk = shoot(john, foe, 0).say(john, "stand")
    game.set_options(weapons=False)
    assert (talk.say(foe, "armour")["stress"], talk.say(foe, "armour")["stress"]) == (2, 1)
    assert shoot(john, foe, 1)["stress"] == 1
    game.set_options(weapons=True)
    assert len(john["weapons"]) == 2


@pytest.mark.parametrize(
    ("weapon", "armour", "benefit"), [(2, 0, "before"), (0, 3, "before"), (1, 4, "after")]
)
def test_the_odds_are_those_of_every_throw(game, john, foe, weapon, armour, benefit):
    game.set_options(weapons=True, scale=True)
    foe.write(weapons=[{"name": "Axe", "rating": weapon}], scale="1")
    john.write(armour=[{"name": "Mail", "rating": armour}])
    throws = Counter(map(sum, product((-1, 0, 1), repeat=4)))

    def harms(mine, theirs):
        lead = mine + (benefit == "before") - theirs
        margin = lead + 2 * (benefit == "after" and lead > 0)
        return margin >= 0 and margin + weapon > armour

    inputs = {"skill": "fight", "target": john.id, "scale": benefit}
    ways = sum(
        throws[mine] * throws[theirs] for mine, theirs in product(throws, throws) if harms(mine, theirs)
    )
    assert foe.odds("attack", **inputs)["chance"] == pytest.approx(ways / 81**2)
    [shortcut] = foe.move("attack", 1, **inputs).options(john)["roll"]["shortcuts"]
    safe = sum(count for theirs, count in throws.items() if not harms(1, theirs))
    assert shortcut["label"].endswith(f" {round(100 * safe / 81)}%")


@games(ACCELERATED)
@pytest.mark.parametrize(("kind", "stress"), [("physical", 3), ("mental", 1)])
def test_with_one_track_the_conflict_says_whether_a_weapon_counts(game, john, foe, scene, key, kind, stress):
    game.set_options(weapons=True)
    john.write(weapons=[{"name": "Sword", "rating": 2}])
    game.start_conflict(scene, kind=kind)
    assert attack(john, foe, 1)["stress"] == stress


def test_an_archive_keeps_the_gear_and_a_waiting_attack_with_the_dials_off(game, john, foe, armed):
    game.set_options(scale=True, skill_roles={"shoot": {"attacks": ["ranged"]}})
    john.write(scale="1")
    shoot(john, foe, 1).say(john, "stand")
    game.set_options(weapons=False, scale=False)
    first = exported(game.cast.gm.member)
    assert entries(exported(imported(game.cast.gm.user, first))) == entries(first)
