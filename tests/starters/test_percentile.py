import pytest

from tests.defined.skirmish import answer, roll
from tests.starters.playing import add, card, findings, opening

SKILLS = dict.fromkeys(["brawl", "notice", "research", "shoot", "sneak"], 70)


@pytest.fixture
def game(db, dice):
    game = opening("percentile").with_dice(dice)
    game.iara.write(characteristics={"might": 70, "agility": 60, "reason": 40}, skills=SKILLS)
    return game


def test_an_investigator_is_made_with_an_array_and_points(game):
    assert (findings(game.iara), game.iara["hp"], game.iara["nerve"]) == ([], 12, 10)


def test_luck_rerolls_a_failure_but_no_fumble_and_comes_back(game):
    before = game.state()
    talk = answer(roll(game.iara, "test", 48, skill="notice", difficulty="hard"), game.iara, "lucky", 47)
    assert (talk["verdict"], talk["readings"], game.iara["luck"]) == ("success", {"chance": 47}, 1)
    talk.undo()
    assert game.state() == before
    assert not roll(game.iara, "test", 100, skill="notice")["waiting"]
    game.iara.write(luck=0)
    game.start_session()
    assert (game.iara["luck"], game.iara["lessons"]) == (2, 1)


@pytest.mark.parametrize(("weapon", "left"), [("", 6), ("Revolver", 8)])
def test_might_adds_to_the_damage_of_a_brawl(game, weapon, left):
    add(game.iara, "weapons", "Revolver")
    talk = answer(
        roll(game.iara, "attack", 70, weapon=weapon, opponent=game.captain.id), game.iara, "roll", 2
    )
    assert (talk["waiting"], game.captain["hp"]) == (False, left)


def test_a_major_wound_tests_stamina(game):
    fight = game.start_conflict(game.scene)
    game.captain.write(armour=1)
    talk = answer(roll(game.iara, "attack", 7, opponent=game.captain.id), game.iara, "roll", 3, 1)
    answer(talk, game.captain, "roll", 51)
    assert (game.captain["hp"], game.captain["wounded"], list(fight.out)) == (5, True, [game.captain.id])
    fight.end()
    assert ">Out cold<" in card(game.cast.owner, game.captain)
    assert "attack" not in game.captain.moves()
    game.end_scene(game.scene)
    assert not game.captain["out_cold"]


def test_horror_rest_and_lessons(game):
    roll(game.iara, "shock", 51, 7, horror=8)
    roll(game.iara, "rest", 2)
    game.iara.write(lessons=1)
    assert roll(game.iara, "improve", 71, skill="sneak")["verdict"] == "much"
    assert game.refusal(game.iara.move, "improve") == (409, "not_offered")
    assert (game.iara["nerve"], game.iara["skills"]["sneak"]) == (5, 75)


def test_a_turn_offers_no_week_of_rest(game):
    game.start_conflict(game.scene)
    table = game.cast.owner.pages.get(game.cast.table).text
    assert [key for key in ("attack", "test", "rest") if f'moves/{key}/"' in table] == ["attack", "test"]
