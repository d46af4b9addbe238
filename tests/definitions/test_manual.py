"""docs/game-file.md says all that a file can, and its examples are games."""

import re
from pathlib import Path

import pytest

from rules.definitions import file, limits
from rules.definitions.file.schema import json_schema
from rules.definitions.roll_names import NOT_FOR_INPUTS, RESERVED
from rules.dice import RandomDice
from rules.formulas import FUNCTIONS, syntax
from rules.systems import rules_from

PAGE = (Path(__file__).parents[2] / "docs/game-file.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(r"```toml\n(.*?)```", re.DOTALL)


def games():
    """An example with no `format` adds to the one before."""
    text = ""
    for example in EXAMPLE.findall(PAGE):
        text = example if example.startswith("format") else text + example
        yield rules_from(text, file.read(text).base)


def test_it_names_all_that_a_file_can_say():
    named = set(re.findall(r"`(\w+)", EXAMPLE.sub("", PAGE)))
    said = {*FUNCTIONS, *RESERVED, *NOT_FOR_INPUTS}
    for part in json_schema()["$defs"].values():
        for name, shape in part["properties"].items():
            said |= {name, *map(str, shape.get("enum", ()))}
    assert said - named == set()


def test_it_states_every_limit():
    stated = {
        int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", PAGE.partition("\n## Limits\n")[2])
    }
    known = {name: value for name, value in vars(limits).items() if name.isupper()}
    known |= {name: value for name, value in vars(syntax).items() if name.startswith("MAX_")}
    assert [name for name, value in known.items() if value not in stated] == []


@pytest.fixture(scope="module")
def by_name():
    return {game.name: game for game in games()}


@pytest.mark.parametrize(
    ("name", "given", "outcome", "chance"),
    [
        ("Cellars", {"stat": 1, "dice": [3, 3]}, "partial", 16 / 36),
        ("Highest die", {"pool": 0, "dice": [6, 6]}, "full", 1 / 36),
        ("Challenge dice", {"stat": 4, "momentum": 10, "dice": [6, 9, 10]}, "weak", 0.3967),
        ("Sixes", {"attribute": 3, "push": True, "dice": [1, 2, 3, 6, 4]}, "success", 91 / 216),
        ("Wild die", {"trait": 8, "dice": [8, 1, 2]}, "success", 13 / 16),
        ("Roll under", {"ability": 8, "dice": [9]}, "fail", 0.6),
    ],
)
def test_its_examples_load_and_play_as_it_says(by_name, name, given, outcome, chance):
    reply = by_name[name].rules[0].calculate(given, {}, RandomDice())
    assert (reply["outcome"], reply["odds"][outcome]) == (outcome, pytest.approx(chance, abs=1e-4))
