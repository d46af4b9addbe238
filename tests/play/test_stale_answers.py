"""Answers that come late, twice or from the wrong hands, and exchanges that the table moves on from."""

import pytest

from tests.table.wire import race


@pytest.fixture
def blow(iara, captain, fight):
    """It waits for Iara to choose how she takes 2 stress."""
    return captain.hit(iara, 2)


def test_a_repeated_answer_acts_once(game, iara):
    roll = iara.move("test", 0, skill="art").send(iara, 1, "roller", "point")
    assert game.refusal(roll.send, iara, 1, "roller", "point") == (409, "stale")


def test_an_answer_to_what_the_gm_has_amended_or_undone_is_stale(game, iara, blow):
    step = blow["step"]
    blow.rule("amend", weapon=1)
    assert game.refusal(blow.send, iara, step, "absorb", "take") == (409, "stale")
    blow.undo()
    assert game.refusal(blow.send, iara, blow["step"], "absorb", "take") == (409, "stale")


def test_only_whoever_is_asked_may_answer_and_only_what_is_asked(game, iara, blow):
    step = blow["step"]
    assert game.refusal(blow.send, game.cast.other, step, "absorb", "take") == (409, "out_of_turn")
    assert game.refusal(blow.send, iara, step, "gm", "amend") == (409, "out_of_turn")
    assert game.refusal(blow.send, iara, step, "defend", "roll") == (409, "not_offered")


def test_a_choice_that_a_direct_edit_has_closed_is_refused(game, iara, blow):
    iara.write(physical_stress=[True, True])
    assert game.refusal(blow.send, iara, blow["step"], "absorb", "take") == (409, "not_offered")


def test_two_racing_answers_act_once(live, game, iara):
    offer = game.compel(iara.aspect("Greedy"), amount=2)
    path, body = f"/api/v1/{offer.path}answer/", {"step": 1, "prompt": "answer", "option": "accept"}
    answers = race(live, [(person.token, "POST", path, body) for person in [iara.player, game.cast.gm] * 2])
    assert (sorted(status for status, _ in answers), iara.points) == ([200, 409, 409, 409], 12)


UPSETS = {
    "the victim retires": lambda game, fight, scene: game.iara.change(retired=True),
    "the victim is deleted": lambda game, fight, scene: game.gm("delete", game.iara.path),
    "the attacker is deleted": lambda game, fight, scene: game.gm("delete", game.captain.path),
    "the victim leaves the fight": lambda game, fight, scene: fight.remove(game.iara),
    "the conflict ends": lambda game, fight, scene: fight.end(),
    "the scene ends": lambda game, fight, scene: game.end_scene(scene),
    "the scene is deleted": lambda game, fight, scene: game.gm("delete", f"scenes/{scene}/"),
}


@pytest.mark.parametrize("upset", UPSETS)
def test_an_exchange_can_still_be_finished_and_undone_after(game, iara, scene, fight, blow, upset):
    UPSETS[upset](game, fight, scene)
    blow.rule("take_mild", mild="Dizzy")
    assert (blow["waiting"], iara.stress, iara.consequences) == (False, 1, {"mild": "Dizzy"})
    blow.undo()
    assert (iara.stress, iara.consequences) == (0, {})


def test_a_character_that_is_handed_over_takes_its_prompts_along(game, iara, blow):
    game.gm("patch", iara.path, owner=game.cast.other.member.pk)
    assert game.refusal(blow.send, iara, blow["step"], "absorb", "take") == (409, "out_of_turn")
    blow.say(game.cast.other, "take")
    assert iara.stress == 2
