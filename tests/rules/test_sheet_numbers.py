import pytest

from rules.defined import game_from
from rules.dice import parse
from rules.sheet_numbers import SheetNumbers
from rules.sheets import Sight
from rules.systems import GAMES

GAME = """format = 1
name = "Mine"
[[sections]]
key = "main"
[[sections.fields]]
kind = "ratings"
key = "stats"
traits = [{ key = "might", label = "Raw power" }]
high = 20
start = 14
worth = "(value - 10) / 2"
[[sections]]
key = "more"
fields = [
  { kind = "pool", key = "luck", maximum = "might + 1", start = 3 },
  { kind = "track", key = "stress", boxes = "4" },
  { kind = "die", key = "blade", sizes = [8, 10] },
  { kind = "number", key = "curse", start = 2, seen_by = "gm" },
  { kind = "derived", key = "doom", formula = "curse * 3" },
  { kind = "list", key = "skills", worth = "die", columns = [
    { kind = "text", key = "name" }, { kind = "die", key = "die", sizes = [6] },
  ] },
]
"""


def numbers(system, stored, sight=Sight.GM):
    return SheetNumbers(lambda: system.sheet(stored, system.options({}), npc=False), sight)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d20+@might", "1d20+14[Raw power]"),
        ("d20+@RAW_POWER.worth", "1d20+2[Raw power bonus]"),
        ("(@luck)d@luck.max", "3d15"),
        ("(@stress.max - @stress)d6", "3d6"),
        ("@blade + 2d@blade", "1d8[Blade]+2d8"),
        ("@лазание!", "1d6![Лазание]"),
        ("d6+@doom", "1d6+6[Doom]"),
    ],
)
def test_each_kind_of_number_in_a_defined_game_has_a_name(typed, meant):
    stored = {"stress": [True], "skills": [{"id": "a", "name": "Лазание"}]}
    assert str(parse(typed, numbers(game_from(GAME, "custom"), stored))) == meant


def test_what_follows_from_a_secret_is_neither_offered_nor_read():
    seen = numbers(game_from(GAME, "custom"), {}, Sight.OWNER)
    assert " ".join(seen.offered()) == "might.worth might luck blade stress luck.max stress.max"
    assert (seen("doom"), seen("curse")) == (None, None)


@pytest.mark.parametrize("key", GAMES)
def test_every_name_that_a_game_offers_can_be_rolled(key):
    sheet = numbers(GAMES[key], {})
    numbered = {name: value.number for name, value in sheet.offered().items() if not value.is_die}
    assert {name: parse(f"d6 + @{name}", sheet).added for name in numbered} == numbered
