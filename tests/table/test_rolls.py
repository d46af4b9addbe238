import json
from pathlib import Path

import pytest
from django.urls import reverse

from tests.cast import refusal, route_of
from tests.table.play import answer, make

CASES = json.loads((Path(__file__).parents[1] / "cases" / "dice.json").read_text())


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
    expected = (case["expect"]["total"], case["given"]["dice"])
    assert [(each["total"], each["dice"]) for each in results] == [expected] * 4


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
