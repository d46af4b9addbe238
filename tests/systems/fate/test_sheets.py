import json
from pathlib import Path

import pytest

from rules.dice import RandomDice
from rules.refusals import Invalid
from rules.systems import SYSTEMS, calculate
from tests.cast import Person
from tests.systems.fate.play import ACCELERATED, CONDENSED, CORE, GAMES, hit

CASES = [
    pytest.param(key, case, id=f"{key}: {case['name']}")
    for key in GAMES
    for case in json.loads((Path(__file__).parents[2] / "cases" / f"{key}.json").read_text())
]


def sheet(key, options=None, **stored):
    return SYSTEMS[key].sheet(stored, SYSTEMS[key].options(options or {}))


def findings(key, **stored):
    return [each.code for each in SYSTEMS[key].review(sheet(key, **stored))]


def rows(count, **cells):
    return [{"id": str(number), **cells} for number in range(count)]


@pytest.mark.parametrize(("key", "case"), CASES)
def test_the_books_cases(db, key, case):
    reply = Person("bot").api.post(f"/api/v1/rules/{key}/{case['rule']}/", case["given"], format="json")
    if case["expect"] == "refused":
        assert reply.status_code == 400
    else:
        assert {name: reply.json()[name] for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    ("key", "rule", "given", "expected"),
    [
        (CORE, "test", {"skill": 1, "helpers": 3, "dice": [0] * 4}, {"total": 4, "ladder": "Great +4"}),
        (CONDENSED, "test", {"skill": 1, "helpers": 3, "dice": [0] * 4}, {"total": 2}),
        (CORE, "test", {"dice": [-1, -1, -1, 0]}, {"ladder": "−3"}),
        (CONDENSED, "test", {"dice": [-1, -1, -1, 0]}, {"ladder": "Catastrophic −3"}),
        (CORE, "track", {"skill": 2}, {"boxes": [1, 2, 3], "mild_slots": 1}),
        (CORE, "track", {"skill": 5}, {"boxes": [1, 2, 3, 4], "mild_slots": 2}),
        (CONDENSED, "track", {"skill": 1}, {"boxes": [1] * 4}),
        (CONDENSED, "track", {"skill": 3}, {"boxes": [1] * 6}),
        (ACCELERATED, "track", {"skill": 5}, {"boxes": [1, 2, 3], "mild_slots": 1}),
        (CORE, "absorb", {"stress": 10, "boxes": [2], "consequences": ["extreme"]}, {"taken_out": False}),
        (CORE, "refresh", {"stunts": 5, "left_over": 2}, {"refresh": 1, "fate_points": 2}),
        (CORE, "recovery", {"consequence": "moderate", "on_oneself": True}, {"difficulty": 6}),
        (CORE, "concede", {"consequences": 2}, {"fate_points": 3}),
        (CORE, "skills", {"ranks": [2, 2, 1]}, {"valid": False, "in_columns": False}),
        (ACCELERATED, "skills", {"ranks": [3, 2, 2, 1, 1, 0]}, {"valid": True}),
    ],
)
def test_the_calculator(key, rule, given, expected):
    assert calculate(key, rule, given, RandomDice()).items() >= expected.items()


@pytest.mark.parametrize(
    ("key", "given"),
    [
        (ACCELERATED, {"boxes": [1, 2]}),
        (ACCELERATED, {"consequences": ["mild", "mild"]}),
        (CONDENSED, {"boxes": [2]}),
        (CONDENSED, {"consequences": ["extreme"]}),
        (CORE, {"consequences": ["severe", "severe"]}),
    ],
)
def test_what_a_game_cannot_absorb_with(key, given):
    with pytest.raises(Invalid):
        calculate(key, "absorb", {"stress": 3, **given}, RandomDice())


def test_each_game_has_its_own_list_and_tracks():
    assert [len(SYSTEMS[key].options({})["skill_list"]) for key in GAMES] == [18, 6, 19]
    strong = sheet(CORE, skills={"physique": 5, "will": 1})
    assert (len(strong["physical_stress"]), len(strong["mental_stress"])) == (4, 3)
    assert list(strong["consequences"]) == ["mild", "mild_physical", "moderate", "severe", "extreme"]
    assert list(sheet(ACCELERATED)["consequences"]) == list(sheet(CONDENSED)["consequences"])
    assert len(sheet(ACCELERATED)["stress"]) == 3


def test_what_a_new_character_needs():
    named = {"high_concept": "A", "trouble": "B"}
    pyramid = dict(zip(SYSTEMS[CORE].options({})["skill_list"], [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], strict=False))
    whole = {**named, "aspects": rows(3, text="C"), "skills": pyramid}
    assert findings(CORE, **whole) == findings(CONDENSED, **whole, stunts=rows(5, name="S")) == []
    assert findings(CORE, **whole, stunts=rows(6, name="S")) == ["stunts_over"]
    assert findings(CORE, **whole | {"skills": pyramid | {"Sorcery": 4}}) == [
        "rank_over_4",
        "unlisted_Sorcery",
    ]
    spread = {"quick": 3, "clever": 2, "sneaky": 2, "flashy": 1, "careful": 1}
    assert findings(ACCELERATED, **named, aspects=rows(1, text="C"), skills=spread) == []
    assert findings(ACCELERATED, **named, skills=spread) == ["aspects_short"]


def test_refresh_follows_the_stunts_and_keeps_what_was_earned(game, john):
    assert (john["refresh"], john.points) == (3, 3)
    john.write(refresh=4)
    john.write(stunts=[{"name": name} for name in "ABCDE"])
    assert john["refresh"] == 2
    john.write(fate_points=1)
    game.start_session()
    assert john.points == 2
    john.write(fate_points=5)
    assert game.chores(game.path + "session/start/") == {}


@pytest.mark.parametrize("between", ["\n", "\r\n", ", ", ";", "\t", ",\n- "])
def test_a_skill_list_is_pasted_as_people_have_it(game, between):
    pasted = between.join(["LUTAR", "Стрельба", "Lore (ships, tides)", "Sorcery", "fight", ""])
    assert (
        game.cast.gm.click(game.cast.table + "change/", {"path": "skill_list", "value": pasted}).status_code
        == 204
    )
    assert game.gm("get", game.path)["options"]["skill_list"] == [
        "Lore (ships, tides)",
        "Sorcery",
        "fight",
        "shoot",
    ]


def test_a_table_adds_a_track_of_its_own_that_attacks_can_hit(game, john, foe, scene):
    game.set_options(tracks=["physical", "Богатство"], stress_boxes=3)
    hit(foe, john, 3, harm="Богатство").say(john, "take")
    fields = game.cast.sheet(john.character).fields
    (wealth,) = [key for key, field in fields.items() if (field.kind, field.label) == ("track", "Богатство")]
    assert (john[wealth], "mental_stress" in fields) == ([False, False, True], False)
    game.end_scene(scene)
    assert not any(john[wealth])
