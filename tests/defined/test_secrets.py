"""A total, the dice and the odds are as secret as what they are made from."""

import json
import re

from campaigns import actions as campaigns
from tests.defined.skirmish import TEXT, answer, labels, roll


def told_to(person):
    return json.dumps(person.feed(), ensure_ascii=False)


def test_a_difficulty_left_to_the_gm_stays_theirs(game):
    odds = game.iara.odds("check")
    assert (len(odds["totals"]), odds["outcomes"], odds["chance"]) == (20, {}, None)
    talk = roll(game.iara, "check", 14)
    assert (talk["total"], talk["verdict"], talk["waiting"]) == (24, "", True)
    assert "Difficulty 777" in talk.rule("set", difficulty=777)["rolls"][0]["sum"]
    assert talk.seen_by(game.iara)["verdict"] == "failure"
    assert "Difficulty" not in told_to(game.cast.owner) + game.cast.owner.pages.get(game.cast.table).text


def test_one_that_the_player_typed_is_no_secret(game):
    assert "Difficulty 7" in roll(game.iara, "check", 14, difficulty=7)["rolls"][0]["sum"]


def test_a_secret_field_keeps_the_total_and_the_odds_from_its_own_player(game):
    game.iara.run_by(game.cast.gm).write(curse=40)
    assert game.iara.odds("omen") | {"why_none": ""} == {
        "chance": None,
        "target": None,
        "totals": [],
        "outcomes": {},
        "why_none": "",
    }
    talk = roll(game.iara, "omen", 3)
    assert (talk["rolls"][0]["dice"], talk["total"], talk["verdict"]) == ([3], None, "dark")
    assert talk.seen_by(game.cast.gm)["facts"]["total"] == 43
    assert "Curse" not in told_to(game.cast.owner)
    assert not re.search(r'"(total|value|rest|total_name)": "?4[03]\b', told_to(game.cast.owner))


def test_an_npc_shows_its_total_and_not_its_dice(game):
    game.captain.write(stats={"str": 17})
    talk = roll(game.captain, "attack", 9, opponent=game.iara.id)
    [seen] = talk.seen_by(game.iara)["rolls"]
    assert (seen["total"], seen["sum"], "dice" in seen) == (16, "John: Guard 12", False)
    lines = answer(talk, game.captain, "roll", 2).seen_by(game.iara)["lines"]
    assert lines == ["John: Damage 2", "John: HP −2"]
    assert not any(word in told_to(game.cast.owner) for word in ("Club", "1d6", "Strength", '"dice":'))


def test_a_target_keeps_its_numbers_and_what_it_lost(game):
    assert game.iara.odds("attack", opponent=game.captain.id)["outcomes"] == {}
    assert game.iara.run_by(game.cast.gm).odds("attack", opponent=game.captain.id)["chance"] == 0.45
    talk = answer(roll(game.iara, "attack", 20, opponent=game.captain.id), game.iara, "roll", 1, 2)
    assert [each["dice"] for each in talk["rolls"]] == [[20], [1, 2]]
    assert talk["lines"] == ["John: Bow · Ammo −1", "Fabrício: Damage 3"]
    assert "Guard" not in told_to(game.cast.owner)
    assert "Fabrício: HP −2" in talk.seen_by(game.cast.gm)["lines"]


def test_real_dice_cannot_be_used_to_count_a_secret_pool(game):
    campaigns.save_game(game.cast.gm.member, TEXT.replace('"1 + focus"', '"1 + curse"'))
    for faces in [1], [1, 1]:
        assert game.refusal(game.iara.move, "check", difficulty=5, dice=faces) == (400, "unused")
    assert "dice" not in roll(game.iara, "check", 9, difficulty=5)["rolls"][0]
    assert "1d20" not in told_to(game.cast.owner)


def test_the_cost_of_an_option_is_as_secret_as_its_formula(game):
    campaigns.save_game(game.cast.gm.member, TEXT.replace('pay = "luck"', 'pay = "luck", cost = "1 + curse"'))
    talk = answer(game.iara.move("pool"), game.cast.gm, "set", 2, 2, range="far")
    assert labels(talk, game.iara)["push"].startswith("Push (Luck) ·")


def test_a_secret_die_leaves_the_others_in_sight(game):
    dice = 'dice = [{ key = "blow", sides = "target.supply" }, { key = "shield", sides = 4 }]'
    parry = f'[[rolls]]\nkey = "parry"\ntarget = "required"\n{dice}\ntotal = "blow - shield"'
    campaigns.save_game(game.cast.gm.member, TEXT + parry)
    [told] = roll(game.iara, "parry", 7, 2, opponent=game.captain.id)["rolls"]
    assert (told["name"], told["dice"], told["total_name"]) == ("Shield", [2], "5")
    assert "d8" not in re.findall(r"\b\d*(d\d+)\b", told_to(game.cast.owner))
