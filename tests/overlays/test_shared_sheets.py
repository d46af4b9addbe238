import pytest

from rules.definitions import file
from rules.overlays import empty_overlay
from rules.shared_sheets import SHARED_SHEETS, with_shared_sheet, without_shared_sheet
from rules.systems import GAMES, SYSTEMS, rules_from


def start_of(key):
    return file.read(empty_overlay(SYSTEMS[key]) if key in SYSTEMS else GAMES[key].text)


def sheet_of(rules, **stored):
    return rules.sheet(stored, rules.options({}))


@pytest.mark.parametrize("key", GAMES)
def test_every_preset_suits_every_game_and_leaves_its_people_alone(key):
    game = start_of(key)
    for preset in SHARED_SHEETS:
        game = with_shared_sheet(game, preset)
    rules = rules_from(file.write(game), key)
    assert sheet_of(rules).fields.keys() - {"sheet_type"} == sheet_of(GAMES[key]).fields.keys() - {
        "sheet_type"
    }
    for section in game.sections[-len(SHARED_SHEETS) :]:
        sheet = sheet_of(rules, sheet_type=section.sheets[0])
        concept, _trouble, ratings, harm = (sheet.fields[each.key] for each in section.fields)
        assert sheet.is_shared
        assert concept.is_aspect == bool(GAMES[key].aspect_rules)
        assert len(ratings.offered) == 4
        assert harm.hits == "any" if key in SYSTEMS else harm.out_as


def test_a_second_ship_has_keys_of_its_own():
    game = with_shared_sheet(with_shared_sheet(start_of("fate-core"), "ship"), "ship", {"hull_2": "pool"})
    sheet = sheet_of(rules_from(file.write(game), "fate-core"), sheet_type="ship_2")
    assert {"systems_2", "hull_3"} <= sheet.fields.keys()


def test_in_a_game_of_ones_own_it_rolls_as_characters_do():
    start = start_of("d20")
    game = with_shared_sheet(start, "ship")
    assert any("systems" in getattr(each, "among", ()) for roll in game.rolls for each in roll.inputs)
    assert [each.inputs for each in without_shared_sheet(game, "ship").rolls] == [
        each.inputs for each in start.rolls
    ]
