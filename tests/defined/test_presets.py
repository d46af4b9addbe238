"""Common rolls are filled in with no formula, and tried on a sample sheet."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from rules.defined import game_from
from rules.defined.tryout import Tryout
from rules.definitions import file
from rules.definitions.presets import PRESETS
from rules.dice import GivenDice
from rules.inputs import clean_all
from rules.refusals import Invalid
from rules.starters import STARTERS
from tests.defined.skirmish import TEXT

SMALL = """
format = 1
name = "Small"
[[sections]]
key = "main"
fields = [
  { kind = "ratings", key = "stats", start = 2, traits = [{ key = "might" }, { key = "wits" }] },
  { kind = "track", key = "harm" },
  { kind = "pool", key = "hope", start = 3 },
]
"""


def with_preset(preset, text=SMALL, **given):
    game = game_from(text)
    roll = PRESETS[preset].roll(game.checked, "test", clean_all(PRESETS[preset].inputs(game.checked), given))
    return game_from(file.write(replace(game.game, rolls=(*game.game.rolls, roll))))


def odds_of(game, **given):
    tryout = Tryout(game, "test", {})
    return {each.key: each.chance for each in tryout.odds(clean_all(tryout.inputs, given)).outcomes}


@pytest.mark.parametrize(
    ("preset", "given", "outcome", "chance"),
    [
        ("beat", {}, "success", Fraction(11, 20)),
        ("beat", {"set": "fixed", "difficulty": 20, "source": ""}, "success", Fraction(1, 20)),
        ("beat", {"set": "gm", "count": 2, "sides": 6}, "success", Fraction(6, 36)),
        ("under", {}, "success", Fraction(2, 20)),
        ("under", {"equal": False}, "success", Fraction(1, 20)),
        ("count", {}, "success", Fraction(5, 9)),
        ("count", {"face": 6, "difficulty": 2, "explode": True}, "success", Fraction(16, 216)),
        ("highest", {}, "full", Fraction(11, 36)),
        ("bands", {}, "full", Fraction(15, 36)),
    ],
)
def test_each_has_the_odds_that_it_says(preset, given, outcome, chance):
    assert odds_of(with_preset(preset, **given))[outcome] == chance


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("text", [STARTERS["custom"].text, TEXT], ids=["blank", "full"])
def test_each_fits_any_sheet_as_it_opens(preset, text):
    assert sum(odds_of(with_preset(preset, text)).values()) == 1


@pytest.mark.parametrize(("cost", "line"), [("harm", "Harm +1"), ("hope", "Hope −1")])
def test_a_failure_can_cost_something(cost, line):
    tryout = Tryout(with_preset("bands", cost=cost), "test", {"stats": {"wits": 0}})
    report, asked = tryout.roll(clean_all(tryout.inputs, {"stat": "wits"}), GivenDice([3, 3]))
    assert (report.verdict_label, report.lines, asked) == ("Failure", [line], [])


@pytest.mark.parametrize(("preset", "given"), [("bands", {"full": 7}), ("count", {"face": 7})])
def test_numbers_that_make_no_sense_are_refused(preset, given):
    with pytest.raises(Invalid) as refusal:
        with_preset(preset, **given)
    assert refusal.value.field in given


def test_a_tryout_has_a_target_and_says_what_comes_next():
    tryout = Tryout(game_from(TEXT), "attack", {"gear": [{"id": "a", "name": "Axe"}]})
    given = clean_all(tryout.inputs, {})
    report, asked = tryout.roll(given, GivenDice([12]))
    assert (tryout.odds(given).chance, report.verdict) == (Fraction(9, 20), "hit")
    assert asked == ["Sample · Blow → A new NPC: Roll / Skip it"]


@pytest.mark.parametrize(
    ("given", "weapon", "faces", "lines"),
    [
        ({"lands": "hp"}, "Axe", [12, 8], ["A new NPC: HP −3"]),
        (
            {"lands": "stress", "damage": "#fixed", "size": 2},
            None,
            [12],
            ["Damage: 2", "A new NPC: Stress +2"],
        ),
        (
            {"damage": "gear.protects", "size": 1},
            "",
            [12],
            ["Damage: 1", "A new NPC: Damage 1", "A new NPC: HP −1"],
        ),
        ({"lands": "hp", "damage": "#die"}, None, [11, 4], []),
    ],
)
def test_an_attack_meets_the_targets_number_and_deals_its_damage(given, weapon, faces, lines):
    game = with_preset("attack", TEXT, **{"source": "", "against": "guard", "damage": "gear.damage", **given})
    tryout = Tryout(game, "test", {"gear": [{"id": "a", "name": "Axe", "damage": 8}]})
    report, _asked = tryout.roll(
        clean_all(tryout.inputs, {"weapon": weapon} if weapon == "" else {}), GivenDice(faces)
    )
    assert report.lines == lines
