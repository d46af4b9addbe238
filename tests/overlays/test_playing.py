"""What an overlay adds, hides and renames, in every built-in game."""

import inspect
from dataclasses import replace

import pytest
from django.utils import translation

from campaigns import actions as campaigns
from rules.dice import GivenDice
from rules.inputs import clean_all
from rules.overlays import OverlaidGame, empty_overlay
from rules.overlays.bases import base_of
from rules.play import Actor, Moment, Play, Table
from rules.refusals import Refused
from rules.system import System
from rules.systems import SYSTEMS, rules_from
from tests.cast import page_of
from tests.overlays.additions import overlaid, text_for
from tests.play.game import call

every_game = pytest.mark.parametrize("system", SYSTEMS)


def table_under(system, more, **stored):
    rules = rules_from(text_for(system, more), system)
    options = rules.options({})
    actors = {
        key: Actor(key, number, name, lambda npc=npc: rules.sheet(stored, options, npc=npc), is_npc=npc)
        for number, (key, name, npc) in enumerate([("a", "Ana", False), ("b", "Will", True)])
    }
    return rules, Table(options, actors, rules.term)


def renaming(part, key):
    return (
        f'[[built_in]]\npart = "{part}"\nkey = "{key}"\nlabel = {{ en = "Zest", pt = "Brio", ru = "Пыл" }}\n'
    )


@every_game
def test_an_empty_overlay_leaves_all_that_the_game_decides_to_it(system):
    base = SYSTEMS[system]
    rules = rules_from(empty_overlay(base), system)
    for name, usual in vars(System).items():
        if name.startswith("_") or getattr(type(base), name) is usual:
            continue
        if inspect.isfunction(usual):
            assert name in vars(OverlaidGame) or name == "layouts", name
        elif name in System.__annotations__ and not name.endswith("_fields"):
            assert getattr(rules, name) == getattr(base, name), name
    assert list(rules.moves) == list(base.moves)
    for npc in False, True:
        assert list(rules.sheet({}, rules.options({}), npc=npc).fields) == list(
            base.sheet({}, base.options({}), npc=npc).fields
        )


@every_game
def test_only_a_reset_moves_an_added_field(system):
    among_the_games = (
        '[[sections]]\nkey = "s"\ninto = "condition"\nfields = [{ kind = "track", key = "rot" }]'
    )
    rules, table = table_under(system, among_the_games, mana={"holds": 0, "lacks": 2}, rot=[True])
    due = [(moment, each.label) for moment in Moment for each in rules.chores(table, moment, table["a"])]
    assert [each for each in due if each[1].startswith(("Mana", "Rot"))] == [(Moment.SESSION, "Mana 0 → 2")]


@pytest.mark.parametrize(
    ("system", "pool", "at", "moment"),
    [
        ("fate-core", "fate_points", "session_start", Moment.SESSION),
        ("werewolf", "rage", "scene", Moment.SCENE),
    ],
)
def test_a_reset_stands_in_place_of_the_games_own_and_both_have_the_new_name(system, pool, at, moment):
    stored = {"fate_points": 0, "permanent": {"rage": 4}, "rage": 4}
    for reset, ending in (
        ("", "→ " + ("3" if pool != "rage" else "4")),
        (f'[[resets]]\nat = "{at}"\nfield = "{pool}"\nto = 1', "→ 1"),
    ):
        rules, table = table_under(system, renaming("field", pool) + reset, **stored)
        [label] = [each.label for each in rules.chores(table, moment, table["a"])]
        assert (label.startswith("Zest"), label.endswith(ending)) == (True, True), label


@pytest.mark.parametrize(
    ("system", "part", "key", "move"),
    [
        ("fate-core", "trait", "will", "attack"),
        ("fate-core", "field", "mental_stress", "attack"),
        ("fatebr", "trait", "art", "test"),
        ("squad", "trait", "dodge", "support"),
        ("werewolf", "trait", "rage", "test"),
        ("roll-under", "trait", "agility", "test"),
    ],
)
def test_a_moves_form_has_the_new_name_in_each_language(system, part, key, move):
    rules, table = table_under(system, renaming(part, key))
    for language, name in ("en", "Zest"), ("pt-br", "Brio"), ("ru", "Пыл"):
        with translation.override(language):
            asked = [each.describe() for each in rules.move(move).inputs(table, table["a"])]
            said = {k: str(label) for each in asked for k, label in each.get("choices", {}).items()}
            assert [k for k, label in said.items() if label.startswith(name)] == [key.removesuffix("_stress")]
            assert part != "trait" or rules.term(key) == name


def test_new_names_are_on_the_sheet_the_card_the_log_and_paper(db, dice):
    more = (
        renaming("field", "fate_points")
        + renaming("move", "test").replace("Zest", "Try")
        + renaming("trait", "lore").replace("Zest", "Arcana")
    )
    game = overlaid("fate-core", more).with_dice(dice)
    game.iara.write(skills={"Arcana": 2})
    talk = game.iara.move("test", 0, skill="lore", difficulty=0)
    assert (game.iara["skills"], talk["title"].startswith("Try")) == ({"lore": 2}, True)
    cast = game.cast
    for path in cast.table, page_of(cast.pc), page_of(cast.pc, "print/"):
        page = cast.owner.pages.get(path).text
        assert ("Zest" in page, "Arcana" in page, "Fate points" in page, "Lore" in page) == (
            True,
            True,
            False,
            False,
        ), path


def test_a_pool_is_spent_by_hand_and_by_a_roll_and_a_session_fills_it(db, dice):
    game = overlaid("squad").with_dice(dice)
    hero, start = game.iara, game.state()
    call(hero.player, "post", hero.path + "pools/mana/adjust/", {"by": -1})
    by_hand = game.cast.last_event
    dice(6)
    talk = hero.move("cast")
    assert (hero["mana"], game.refusal(hero.move, "cast")[0]) == (0, 409)
    game.start_session()
    assert hero["mana"] == 2
    game.undo()
    talk.undo()
    game.undo(by_hand)
    assert game.state() == start


def test_no_value_is_lost_as_fields_go_and_come_back(db):
    game = overlaid("fate-core")
    gm, hero, first = game.cast.gm, game.iara, game.cast.last_event
    hero.write(skills={"physique": 3}, physical_stress={"4": True}, arts={"sorcery": 2}, trouble="Proud")
    written = call(gm, "get", hero.path)["sheet"]
    hidden = '[[built_in]]\nkey = "skills"\nhidden = true\n[[built_in]]\nkey = "trouble"\nhidden = true\n'
    campaigns.save_game(gm.member, empty_overlay(SYSTEMS["fate-core"]) + hidden)
    saved = game.cast.last_event
    assert call(gm, "get", hero.path)["sheet"].keys().isdisjoint({"skills", "trouble", "arts"})
    assert game.refusal(hero.write, trouble="Meek")[0] == 400
    hero.write(high_concept="Sailor")
    game.set_options(skill_list=["physique", "Sailing"])
    game.undo(saved)
    assert call(gm, "get", hero.path)["sheet"] == written | {"high_concept": "Sailor"}
    game.undo(first)
    assert "arts" not in call(gm, "get", hero.path)["sheet"]
    assert "Arts" in [each["data"].get("label") for each in game.cast.owner.feed()]


@every_game
def test_no_option_lays_out_a_field_whose_key_an_overlay_could_take(system):
    rules = SYSTEMS[system]
    usual = rules.options({})
    for option in rules.option_inputs(usual):
        for value in [True, False] if option.kind == "flag" else getattr(option, "choices", ()):
            options = rules.options({option.key: value})
            laid_out = [each for npc in (False, True) for each in rules.sections({}, options, npc=npc)]
            keys = {field.key for section in laid_out for field in section.fields}
            assert keys - set(base_of(rules).keys("field")) == set(), option.key


@pytest.mark.parametrize(("system", "move"), [("fate-accelerated", "raise"), ("fatebr", "award")])
def test_advancement_leaves_an_added_rating_alone(system, move):
    rules, table = table_under(system, "", skill_points=1, arts={"sorcery": 1})
    chosen, actor = rules.move(move), table["a"]
    assert "sorcery" not in chosen.inputs(table, actor)[0].choices
    with pytest.raises(Refused, match="“Sorcery” is not one of"):
        chosen.start(Play(table, None), actor, {"skill": "sorcery", "steps": 1})


@pytest.mark.parametrize(
    ("system", "field", "gone"),
    [
        ("fate-core", "skills", {"raise", "swap"}),
        ("fate-core", "stunts", {"stunt"}),
        ("fatebr", "extras", {"new-extra", "raise-extra"}),
    ],
)
def test_a_move_goes_with_the_field_that_it_is_about(system, field, gone):
    offered, extras = [], [{"id": "a", "name": "Keen"}]
    for more in "", f'[[built_in]]\nkey = "{field}"\nhidden = true\nsheets = ["character"]':
        rules, table = table_under(system, more, skill_points=1, changes=1, extras=extras)
        offered.append({each.key for each in rules.moves if each.offered(table, table["a"])})
    assert offered[0] - offered[1] == gone


def test_a_question_has_the_new_name_on_its_buttons():
    rules, table = table_under("squad", renaming("trait", "dodge"))
    table = replace(table, actors={**table.actors, "b": replace(table["b"], is_npc=False, player="b")})
    attack, actor = rules.move("attack"), table["a"]
    given = clean_all(attack.inputs(table, actor), {"target": str(table["b"].id)})
    prompts = attack.start(Play(table, GivenDice([3] * 8)), actor, given).prompts(table)
    options = [option for prompt in prompts for option in prompt.options]
    said = [str(each.label).split()[0] for option in options for each in (option, *option.shortcuts)]
    assert ("Zest" in said, "Dodge" in said) == (True, False), said
