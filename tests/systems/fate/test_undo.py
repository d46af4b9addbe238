"""Undoing an old action leaves nobody with what it gave."""

import pytest

from tests.play.game import Refusal
from tests.systems.fate.play import games, gm_pool, hit, reach

REFUSED = 409, "changed_since"


def test_a_concession_that_is_paid_out_is_undone_after_its_payment(game, john, fight):
    talk = john.move("concede", terms="I yield").rule("accept")
    fight.end()
    assert game.refusal(talk.undo) == REFUSED
    game.undo()
    talk.undo()
    assert (john.points, john["conceded"], fight.out) == (3, 0, {})


def test_a_hostile_invoke_that_is_paid_out_stands(game, john, foe, scene):
    talk = foe.move("test", 0, skill="luck").say(foe, "invoke", aspect=john.ref("trouble"))
    game.end_scene(scene)
    assert game.refusal(talk.undo) == REFUSED


def test_an_npcs_concession_that_has_joined_a_pool_stands(game, foe, scene, fight):
    talk = foe.move("concede", terms="He flees")
    game.end_scene(scene)
    later = game.open_scene("Next")
    assert (game.refusal(talk.undo), gm_pool(game, later)) == (REFUSED, 2)


def test_points_that_were_struck_out_by_hand_are_in_nobodys_way(game, john, fight):
    talk = john.move("concede", terms="I yield").rule("accept")
    john.write(conceded=0)
    talk.undo()
    assert (john.points, john["conceded"]) == (3, 0)


@pytest.mark.parametrize("spent_on", ["raise", "stunt", "trouble", "high_concept"])
def test_a_milestone_that_is_spent_is_undone_after_its_spending(game, john, spent_on):
    before = game.state()
    milestone = reach(game, "major")["event"]
    if spent_on == "raise":
        talk = john.move("raise", skill="lore")
    elif spent_on == "stunt":
        talk = john.move("stunt", name="Keen eye")
    else:
        talk = john.move("rewrite", aspect=john.ref(spent_on), text="Changed")
    assert game.refusal(game.undo, milestone) == REFUSED
    talk.undo()
    game.undo(milestone)
    assert game.state() == before


def test_after_another_milestone_an_undone_raise_is_saved_and_an_undone_change_is_not(game, john):
    reach(game, "significant")
    spent = john.move("raise", skill="lore"), john.move("rewrite", aspect=john.ref("trouble"), text="Rich")
    second = reach(game, "significant")["event"]
    for talk in spent:
        talk.undo()
    assert (john["skills"], john["skill_points"], john["changes"]) == ({}, 2, 1)
    game.undo(second)
    assert john["skill_points"] == 1


@games()
@pytest.mark.parametrize("answer", ["", "accept"])
def test_a_consequence_stands_while_a_concession_counts_it(game, john, foe, fight, answer):
    blow = hit(foe, john, 2).say(john, "take_mild", mild="Bruised")
    concession = john.move("concede", terms="I yield")
    if answer:
        concession.rule(answer)
    before = game.state()
    with pytest.raises(Refusal, match=r"paid for a consequence.*concedes"):
        blow.undo()
    assert game.state() == before
    concession.undo()
    blow.undo()
    assert (john.consequences, john.points) == ({}, 3)


@pytest.mark.parametrize(("counted", "answer"), [(0, "accept"), (1, "refuse")])
def test_a_concession_that_earns_nothing_by_it_is_not_in_its_way(game, john, foe, fight, counted, answer):
    blow = hit(foe, john, 2).say(john, "take_mild", mild="Bruised")
    john.move("concede", terms="I yield", consequences=counted).rule(answer)
    blow.undo()
    assert john.consequences == {}
