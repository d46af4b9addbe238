"""The rule text's cases, through the calculator."""

import json
from pathlib import Path

from tests.cast import Person

CASES = json.loads((Path(__file__).parents[2] / "cases" / "squad.json").read_text())


def test_the_cases(db):
    api = Person("bot").api
    for case in CASES:
        response = api.post(f"/api/v1/rules/squad/{case['rule']}/", case["given"], format="json")
        if case["expect"] == "refused":
            assert response.status_code == 400, case["name"]
        else:
            assert {key: response.json()[key] for key in case["expect"]} == case["expect"], case["name"]
    rolled = api.post("/api/v1/rules/squad/assign/", {"order": [1, 0]}, format="json").json()
    assert rolled["totals"] == rolled["rolls"][::-1]
