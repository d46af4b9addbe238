import json
import re

import pytest

from tests.defined.skirmish import answer, roll
from tests.starters.playing import add, card, findings, opening, usual_moves

SCORES = {"strength": 15, "dexterity": 14, "constitution": 13, "wisdom": 12, "charisma": 8}


@pytest.fixture
def game(db, dice):
    game = opening("d20").with_dice(dice)
    game.iara.write(abilities=SCORES)
    add(game.iara, "attacks", "Greatsword")
    return game


def test_numbers_follow_from_scores_level_and_armour(game):
    assert findings(game.iara) == ["skills_short"]
    assert [game.iara[key] for key in ("hp", "proficiency", "armour_class")] == [9, 2, 12]
    game.iara.write(level=5, hit_die=10, armour="chain", shield=True)
    assert [game.iara[key] for key in ("hp", "proficiency", "armour_class")] == [39, 3, 18]


def test_a_check_adds_the_modifier_and_meets_the_gms_secret_number(game):
    add(game.iara, "skills", "Persuasion")
    assert roll(game.iara, "check", 10, modifier="charisma", target=10)["total"] == 9
    talk = roll(game.iara, "check", 20, 3, modifier="Persuasion", edge="advantage").rule("set", target=47)
    told = talk.seen_by(game.iara)
    assert (told["facts"]["total"], told["verdict"]) == (21, "failure")
    assert told["facts"]["flags"] == ["natural_20"]
    assert "Difficulty 47" in json.dumps(talk.told)
    assert "Difficulty" not in json.dumps(told)


@pytest.mark.parametrize(("die", "damage", "left"), [(8, (1, 2), 6), (20, (1, 2, 1, 1), 4)])
def test_a_hit_offers_its_damage_and_a_critical_doubles_the_dice(game, die, damage, left):
    before = game.state()
    talk = answer(roll(game.iara, "attack", die, opponent=game.captain.id), game.iara, "roll", *damage)
    assert (talk["waiting"], game.captain["hp"]) == (False, left)
    assert talk["rolls"][1]["sum"] == f"{len(damage)}d6 · Greatsword" + " · Critical hit" * (die == 20)
    talk.undo()
    assert game.state() == before


def test_a_miss_offers_nothing(game):
    for die, bonus in (7, 0), (1, 20):
        talk = roll(game.iara, "attack", die, opponent=game.captain.id, bonus=bonus)
        assert (talk["verdict"], talk["waiting"]) == ("miss", False)


def test_initiative_orders_one_fight(game):
    roll(game.captain, "roll_initiative", 13)
    fight = game.start_conflict(game.scene)
    assert fight.order == [game.captain.id, game.iara.id]
    fight.end()
    assert game.start_conflict(game.scene).order == [game.iara.id, game.captain.id]


def test_falling_and_resting(game):
    game.iara.write(temporary_hp=2)
    game.iara.move("hurt", amount=11)
    roll(game.iara, "death_save", 1)
    assert (game.iara["hp"], sum(game.iara["saves_failed"])) == (0, 2)
    roll(game.iara, "death_save", 20)
    roll(game.iara, "short_rest", 3)
    assert game.refusal(game.iara.move, "short_rest") == (409, "not_offered")
    assert (game.iara["hp"], sum(game.iara["saves_failed"])) == (5, 0)
    game.iara.move("long_rest")
    assert (game.iara["hp"], game.iara["hit_dice"]) == (9, 1)


def test_a_dying_hero_keeps_a_turn_for_death_saves_and_the_third_failure_is_final(game):
    assert "Death saves" not in card(game.cast.owner, game.iara)
    assert "death_save" not in game.iara.moves()
    fight = game.start_conflict(game.scene)
    game.iara.move("hurt", amount=9)
    shown = card(game.cast.owner, game.iara)
    assert ">Dying<" in shown
    assert "Death saves failed" in shown
    assert (list(fight.out), usual_moves(game)) == ([], ["death_save"])
    assert "attack" not in game.iara.moves()
    game.iara.move("hurt", amount=1)
    assert roll(game.iara, "death_save", 1)["verdict"] == "dead"
    assert list(fight.out) == [game.iara.id]
    assert ">Dead<" in card(game.cast.owner, game.iara)
    fight.end()
    game.end_scene(game.scene)
    assert not {"death_save", "short_rest", "long_rest"} & set(game.iara.moves())


def test_three_saves_are_stable_until_the_next_blow(game):
    game.iara.move("hurt", amount=9)
    verdicts = [roll(game.iara, "death_save", die)["verdict"] for die in (10, 9, 10, 10)]
    assert (verdicts, game.iara["stable"]) == (["success", "failure", "success", "stable"], 1)
    game.iara.move("hurt", amount=1)
    assert (game.iara["dying"], sum(game.iara["saves_made"]), sum(game.iara["saves_failed"])) == (1, 0, 1)
    game.iara.write(hp=1)
    game.iara.move("hurt", amount=9)
    assert (game.iara["dying"], sum(game.iara["saves_failed"])) == (1, 0)
    game.iara.move("hurt", amount=9)
    assert game.iara["dead"]


def test_a_card_has_skills_and_names_its_dice(game):
    add(game.iara, "skills", "Stealth")
    shown = card(game.cast.owner, game.iara)
    assert "?trait=Stealth" in shown
    assert re.findall(r'class="which">(\w+)', shown) == ["Check", "Attack"]


def test_a_fallen_monster_is_shown_so_to_players_and_no_more(game):
    assert "Taken out" not in card(game.cast.owner, game.captain)
    game.captain.move("hurt", amount=11)
    shown = card(game.cast.owner, game.captain)
    assert "Taken out" in shown
    assert "Hit points" not in shown


def test_a_monster_with_only_a_name_hits_with_what_is_at_hand(game):
    before = game.iara["hp"]
    talk = answer(roll(game.unseen, "attack", 19, opponent=game.iara.id), game.unseen, "roll", 3)
    assert (talk["rolls"][1]["expression"], game.iara["hp"]) == ("1d4", before - 3)
