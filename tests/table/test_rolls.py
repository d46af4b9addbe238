import json
import re
from pathlib import Path

import pytest
from django.urls import reverse

from tests.cast import refusal, route_of
from tests.table.play import answer, make

FILES = [Path(__file__).parents[1] / "cases" / name for name in ("dice.json", "notation.json")]
CASES = [case for file in FILES for case in json.loads(file.read_text())]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_calculator_the_api_and_the_composer_agree_with_the_case(cast, dice, case):
    expression, start = case["given"]["expression"], cast.last_event
    dice(*case["given"].get("dice", ()) * 2)
    calculated = cast.owner.api.post(f"/api/v1/rules/dice/{case['rule']}/", case["given"])
    rolled = cast.owner.api.post(cast.route("rolls/"), {"expression": expression})
    typed = cast.owner.click(f"{cast.table}send/", {"text": f"/r {expression}"})
    statuses = [each.status_code for each in (calculated, rolled, typed)]
    if case["expect"] == "refused":
        assert (statuses, cast.last_event) == ([400, 400, 400], start)
        return
    assert statuses == [200, 201, 204]
    results = [calculated.json(), rolled.json(), *(event["data"] for event in cast.other.feed(start))]
    expected = case["expect"] | {"dice": case["given"]["dice"]}
    assert [{key: each[key] for key in expected} for each in results] == [expected] * 4


@pytest.mark.parametrize("faces", [[3], [3, 4, 5], [3, 7], [0, 1]])
def test_the_calculator_refuses_a_wrong_count_or_face(cast, faces):
    response = cast.outsider.api.post("/api/v1/rules/dice/roll/", {"expression": "2d6", "dice": faces})
    assert refusal(response) == (400, "wrong_dice")


def test_the_calculator_rolls_the_dice_left_out_and_stores_nothing(cast, dice):
    start = cast.last_event
    dice(2, 5)
    result = cast.gm.api.post("/api/v1/rules/dice/roll/", {"expression": "2d6"}).json()
    assert (result["dice"], result["total"], cast.last_event) == ([2, 5], 7, start)


def test_an_error_in_the_composer_points_at_its_place_in_what_was_typed(cast):
    assert 'data-position="7"' in cast.owner.click(f"{cast.table}send/", {"text": "/r 1d6 1d20"}).text


def test_a_mistyped_command_is_not_said_aloud(cast):
    start = cast.last_event
    assert cast.gm.click(f"{cast.table}send/", {"text": "/grr 4dF # the traitor"}).status_code == 400
    assert cast.last_event == start


@pytest.mark.parametrize(("skill", "total"), [("pilot", 5), ("Pilot", 5), ("will", 1), ("Knitting", 1)])
def test_a_skill_adds_its_rank_and_an_unlisted_one_nothing(cast, dice, skill, total):
    dice(1, 1, 0, -1)
    (roll,) = make(cast.owner, cast.pc, "test", skill=skill)["rolls"]
    assert (roll["total"], roll["name"]) == (total, cast.pc.name)


def test_an_old_roll_keeps_its_result_when_the_rules_and_the_sheet_change(cast, dice):
    start = cast.last_event
    dice(1, 1, 0, -1)
    cast.owner.api.post(route_of(cast.pc, "moves/test/"), {"inputs": {"skill": "pilot", "difficulty": 5}})
    before = cast.other.feed(start)
    cast.gm.api.patch(cast.route(), {"options": {"dice": "d6-d6"}})
    cast.gm.api.patch(route_of(cast.pc), {"sheet": {"skills": {"pilot": 1}}})
    assert cast.other.feed(start)[:2] == before
    rolled, exchange = (event["data"] for event in before)
    assert [(each["total"], each["expression"]) for each in (rolled, *exchange["rolls"])] == [(5, "4dF")] * 2
    assert exchange["facts"]["margin"] == 0


def test_a_thousand_dice_are_stored_and_shown(cast):
    roll = cast.owner.api.post(cast.route("rolls/"), {"expression": "1000d6"}).json()
    assert (len(roll["dice"]), sum(roll["dice"])) == (1000, roll["total"])
    assert str(roll["total"]) in cast.other.pages.get(cast.table).text


def test_odds_that_are_asked_for_too_late_are_no_error(cast):
    roll = make(cast.owner, cast.pc, "test", skill="pilot")
    dialog = reverse("answer", args=[roll["id"], roll["step"], "roller", "reroll"])
    assert cast.owner.pages.get(f"{dialog}?outlook=1").status_code == 200
    answer(cast.owner, roll, "roller", "point")
    assert [cast.owner.pages.get(dialog + query).status_code for query in ("?outlook=1", "")] == [204, 409]


def test_the_log_shows_what_became_of_each_die(cast, dice):
    dice(1, 6, 2, 5, 4, 3)
    cast.owner.click(f"{cast.table}send/", {"text": "/r (3d6ro1!kh2[fire] + 1d4>=3) × 2 # <b>"})
    card = cast.other.pages.get(cast.table).text.split('class="card roll')[1].split("</code>")[0]
    marks = re.findall(r'<del|"exploded"|"rerolled"| hit"|>fire<|>×<|&lt;b&gt;|>32<', card)
    assert list(dict.fromkeys(marks)) == [
        "&lt;b&gt;",
        "<del",
        '"rerolled"',
        '"exploded"',
        ">fire<",
        ' hit"',
        ">×<",
        ">32<",
    ]


def test_a_reroll_and_an_explosion_are_drawn_beside_their_cause(cast, dice):
    dice(6, 1, 3, 6, 4, 2)
    cast.owner.click(f"{cast.table}send/", {"text": "/r 3d6ro1!"})
    assert re.findall(r'class="die d6"[^>]*>(.)', cast.other.pages.get(cast.table).text) == [*"662143"]


def test_a_note_in_the_expression_is_the_rolls_note(cast):
    roll = cast.owner.api.post(cast.route("rolls/"), {"expression": "2d6 # " + "a" * 200}).json()
    assert (roll["expression"], roll["note"]) == ("2d6", "a" * 200)


def test_typed_dice_read_the_sheet_of_whoever_rolls(cast, dice):
    dice(3, 3)
    for name in ("pilot", "Pilotagem"):
        body = {"expression": f"d6 + @{name}", "character": cast.pc.pk}
        assert cast.owner.api.post(cast.route("rolls/"), body).json()["expression"] == "1d6+4[Pilot]"
    assert cast.owner.api.post("/api/v1/odds/", body | {"target": 8}).json()["chance"] == 0.5
    assert cast.other.api.post("/api/v1/odds/", body).status_code == 403


def test_a_secret_value_is_neither_used_by_nor_told_to_those_who_may_not_see_it(cast, dice):
    spec = {"label": "The doom", "kind": "pool", "size": 777, "sight": "gm"}
    assert cast.gm.api.post(route_of(cast.pc, "fields/"), spec).status_code == 201
    body, start = {"expression": "d6 + @the_doom", "character": cast.pc.pk}, cast.last_event
    assert refusal(cast.owner.api.post(cast.route("rolls/"), body)) == (400, "bad_expression")
    dice(3)
    assert cast.gm.api.post(cast.route("rolls/"), body).json()["modifiers"][0]["value"] == 777
    [told] = cast.owner.feed(start)
    assert (told["data"]["total"], {"expression", "dice", "modifiers"} & told["data"].keys()) == (780, set())
    asked = f"{cast.table}odds/?expression=@&character={cast.pc.pk}"
    assert ["doom" in each.pages.get(asked + "&before=@doo").text for each in (cast.gm, cast.owner)] == [
        True,
        False,
    ]
    assert cast.other.pages.get(asked).status_code == 403


def test_the_composer_says_when_a_roll_has_no_odds(cast):
    assert "too many dice" in cast.owner.pages.get(f"{cast.table}odds/?expression=1000d6").text
