import pytest

from rules.sheets import List
from rules.starters import STARTERS
from tests.defined.skirmish import answer, roll
from tests.starters.playing import add, findings, opening


@pytest.fixture
def game(db, dice):
    game = opening("24xx").with_dice(dice)
    add(game.iara, "skills", "Piloting", die=12)
    return game


def thrown(talk):
    return [each["expression"] for each in talk["rolls"]]


def test_a_character_has_five_steps_of_skill(game):
    game.iara.write(specialty="Pilot")
    assert findings(game.iara) == ["skills_short"]
    add(game.iara, "skills", "Engines", die=10)
    assert findings(game.iara) == []


def test_the_die_is_the_skills_or_a_d6_or_a_d4_and_help_adds_one(game):
    assert thrown(roll(game.iara, "risk", 1)) == ["1d6"]
    assert thrown(roll(game.iara, "risk", 1, skill="Piloting", hindered=True)) == ["1d4"]
    talk = roll(game.iara, "risk", 2, 5, skill="Piloting", help=6)
    assert (talk["total"], talk["verdict"]) == (5, "success")
    assert talk["rolls"][0]["sum"] == "1d12+1d6 · Piloting d12 · Help d6"


def test_an_item_breaks_once_and_hinders_the_next_roll(game):
    add(game.iara, "gear", "Armoured vest")
    before = game.state()
    game.iara.move("defend", item="Armoured vest").undo()
    assert game.state() == before
    assert game.iara.move("defend")["verdict"] == "saved"
    assert game.refusal(game.iara.move, "defend") == (409, "not_offered")
    assert [thrown(roll(game.iara, "risk", 1, skill="Piloting")) for _ in "12"] == [["1d4"], ["1d12"]]


def test_a_job_is_found_and_paid(game):
    talk = answer(roll(game.iara, "find_job", 1), game.iara, "ask_around", 6)
    assert (talk["verdict"], game.iara["credits"]) == ("two", 1)
    roll(game.iara, "payday", 4)
    game.iara.write(shaken=True)
    game.end_scene(game.scene)
    assert (game.iara["credits"], game.iara["shaken"]) == (5, False)


def test_a_skill_is_shown_by_its_die():
    sheet = STARTERS["24xx"].sheet({"skills": [{"id": "a", "name": "Piloting", "die": 8}]}, {})
    assert [(each.label, each.worth) for each in sheet.field("skills", List).traits(sheet["skills"])] == [
        ("Piloting", "d8")
    ]
