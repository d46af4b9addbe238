import json
import tomllib
from pathlib import Path

import pytest

from rules.definitions.game import BLANK
from rules.starters import STARTERS
from tests.cast import Person

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/cases/starters.json").read_text())
SIX = [key for key in STARTERS if key != BLANK]
WORDS = {"name", "summary", "label", "hint", "title", "text", "message"}
NAMED = {"sheets", "sections", "fields", "columns", "traits", "choices", "slots", "tables", "harm", "rolls"}
NAMED |= {"inputs", "options", "outcomes", "flags"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['system']}-{case['given']['dice']}")
def test_the_cases_and_their_odds(db, case):
    path = f"/api/v1/rules/{case['system']}/{case['rule']}/"
    reply = Person("bot").api.post(path, case["given"], format="json").json()
    assert {key: reply[key] for key in case["expect"]} == case["expect"]
    assert reply["dice"] == case["given"]["dice"]
    assert reply["odds"] == pytest.approx(case["odds"], abs=1e-6)


def parts(table, name=""):
    """Each table of a file, with the name that it stands under."""
    yield name, table
    for key, value in table.items():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                yield from parts(each, key)


@pytest.mark.parametrize("key", SIX)
def test_all_that_people_read_is_in_three_languages(key):
    for name, part in parts(tomllib.loads(STARTERS[key].text)):
        assert "label" in part or not (name in NAMED and "key" in part), part
        for each in part.keys() & WORDS:
            assert isinstance(part[each], dict), part
        if name in WORDS or "en" in part:
            assert list(part) == ["en", "pt", "ru"], part
            assert len({text.count("\n") for text in part.values() if text}) == 1, part
            assert all(part.values()), part


@pytest.mark.parametrize("key", [key for key in SIX if key != "percentile"])
def test_its_credit_is_also_in_the_notices(key):
    credit = str(STARTERS[key].notice).rsplit(". ", 1)[0]
    assert "creativecommons.org" in credit
    assert credit in " ".join((ROOT / "NOTICE.md").read_text().split())
