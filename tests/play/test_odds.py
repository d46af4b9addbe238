"""The odds that the table is shown. tests/rules/test_odds.py checks the arithmetic."""

from itertools import product

import pytest

from tests.play.game import call


def chance(dice, at_least):
    totals = [sum(faces) for faces in product((-1, 0, 1), repeat=dice)]
    return pytest.approx(sum(total >= at_least for total in totals) / len(totals))


def test_a_tests_odds_count_skill_and_modifier_and_store_nothing(game, iara):
    start = game.cast.last_event
    assert iara.odds("test", skill="brawl", modifier=-1, difficulty=3)["chance"] == chance(4, 1)
    assert game.cast.last_event == start


@pytest.mark.parametrize(("tie_hits", "needed"), [(False, 1), (True, 0)])
def test_an_attacks_odds_count_the_defence_the_shield_and_ties(game, iara, bento, tie_hits, needed):
    game.set_options(tie_hits=tie_hits)
    bento.write(skills={"athletics": 2}, arms={"shield": {"bonus": 1}})
    assert iara.odds("attack", skill="brawl", target=bento.id)["chance"] == chance(8, needed)
    blow = iara.move("attack", 0, skill="brawl", target=bento.id)
    body = {"step": 1, "prompt": "defend", "option": "roll"}
    assert call(bento.player, "post", blow.path + "odds/", body)["chance"] == chance(4, 1 - needed)


def test_odds_assume_nothing_of_a_sheet_that_the_viewer_cannot_read(game, iara, captain):
    inputs = {"skill": "athletics", "opponent": captain.id}
    assert iara.odds("test", **inputs) == iara.odds("test", skill="athletics")
    assert iara.odds("attack", target=captain.id)["chance"] is None
    assert iara.run_by(game.cast.gm).odds("test", **inputs)["chance"] == chance(8, 2)


def test_a_reroll_has_odds_that_count_what_was_spent_already(game, iara):
    roll = iara.move("test", -4, skill="brawl", difficulty=5).say(iara, "point")
    body = {"step": roll["step"], "prompt": "roller", "option": "reroll"}
    odds = game.cast.owner.api.post(f"/api/v1/exchanges/{roll['id']}/odds/", body).json()
    assert (odds["target"], odds["chance"]) == (5, pytest.approx(31 / 81))
