import pytest

from rules.definitions import file
from rules.overlays import empty_overlay
from rules.overlays.hiding import with_hidden
from rules.refusals import Invalid
from rules.shared_sheets import SHARED_SHEETS, with_shared_sheet, without_shared_sheet
from rules.systems import GAMES, SYSTEMS, rules_from
from tests.overlays.tables import SHIP, Exchange, inputs_of, table_of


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


@pytest.mark.parametrize(("key", "field"), [("werewolf", "health"), ("fate-core", "refresh")])
def test_what_the_rules_need_of_a_person_is_hidden_only_on_a_shared_type(key, field):
    game = with_shared_sheet(start_of(key), "base")
    assert field in sheet_of(rules_from(file.write(game), key), sheet_type="base").hidden
    with pytest.raises(Invalid, match="renamed but not hidden"):
        rules_from(file.write(with_hidden(game, "field", field, ["character"])), key)


def test_a_base_is_no_werewolf():
    rules = rules_from(file.write(with_shared_sheet(start_of("werewolf"), "ship")), "werewolf")
    table = table_of(rules, ada={}, foe=SHIP)
    ship = table["kestrel"]
    offered = [move.key for move in rules.moves if move.offered(table, ship)]
    assert offered == ["test", "attack", "call", "damage"]
    assert [key for key, each in ship.sheet.fields.items() if each.on_card] == [
        "ship_concept",
        "systems",
        "hull",
    ]
    assert rules.signature(ship.sheet) == ""
    assert list(inputs_of(rules, table, "kestrel", "test")["attribute"].choices) == [""]
    attack = Exchange(rules, table, "kestrel", "attack", 8, target="3").say("dodge", face=2)
    assert (attack.move.attack.faces, attack.move.dodge.traits) == ([8, 8], ["guns"])
    assert attack.say("damage", amount=2, kind="L").written == {"hull": {"1": True, "2": True}}


@pytest.mark.parametrize("key", ["fate-core", "fate-accelerated", "fatebr"])
def test_a_hit_on_a_ship_is_named_for_its_hull(key):
    rules = rules_from(file.write(with_shared_sheet(start_of(key), "ship")), key)
    table, armed = table_of(rules, ada={}, foe=SHIP), {"weapon": 1} if key == "fatebr" else {}
    attack = Exchange(rules, table, "foe", "attack", 0, target="2", skill="guns", modifier=1, **armed)
    assert f"Hull {2 + len(armed)}" in attack.say("roll", skill="engines").told()
