"""Tests and opposed tests."""

import pytest


def test_reaching_the_difficulty_is_enough(iara):
    iara.write(skills={"athletics": 2})
    jump = iara.move("test", +1, skill="athletics", difficulty=3)
    assert (jump["rolls"][0]["total_name"], jump["margin"], jump["verdict"]) == ("Good +3", 0, "success")
    assert not jump["waiting"]


def test_an_unlisted_skill_rolls_at_mediocre_and_a_failure_has_a_margin(iara):
    lock = iara.move("test", +1, skill="burglary", difficulty=4)
    assert (lock.totals, lock["margin"], lock["verdict"]) == ([1], -3, "failure")


def test_totals_past_the_ladder_are_not_clamped(iara):
    high, low = iara.move("test", 4, skill="pilot", modifier=2), iara.move("test", -4, skill="art")
    assert [each["rolls"][0]["total_name"] for each in (high, low)] == [
        "Legendary +2 (+10)",
        "Abysmal −1 (−4)",
    ]


@pytest.mark.parametrize(
    ("method", "faces", "total"),
    [("4dF", [1, 1, -1, 0], 1), ("4d6", [1, 2, 3, 6], -1), ("4d6", [4, 5, 6, 6], 3), ("d6-d6", [1, 6], -5)],
)
def test_each_dice_method_reads_rolled_and_entered_faces_alike(game, iara, method, faces, total):
    game.set_options(dice=method)
    game.dice(*faces)
    rolls = [iara.move("test", skill="art", **more)["rolls"][0] for more in ({}, {"dice": faces})]
    assert [(each["dice"], each["total"], each["entered"]) for each in rolls] == [
        (faces, total, False),
        (faces, total, True),
    ]


def test_entered_faces_must_fit_the_dice_and_can_be_turned_off(game, iara):
    for faces in ([0, 0, 0], [0] * 5, [3, 0, 0, 0]):
        assert game.refusal(iara.move, "test", skill="art", dice=faces) == (400, "wrong_dice")
    game.set_options(real_dice=False)
    assert game.refusal(iara.move, "test", skill="art", dice=[0] * 4) == (400, "unknown_field")


def test_an_old_roll_keeps_its_dice_when_the_method_changes(game, iara):
    roll = iara.move("test", 2, skill="art")
    game.set_options(dice="d6-d6")
    assert roll.say(iara, "reroll", -1, aspect=iara.aspect("Lucky")).totals == [-1]


@pytest.mark.parametrize(("theirs", "verdict"), [(1, "success"), (2, "tie"), (3, "failure")])
def test_an_opposed_test_compares_totals_of_any_two_skills(iara, captain, theirs, verdict):
    sneak = iara.move("test", 0, skill="stealth", opponent=captain.id)
    assert (sneak["waiting"], sneak["verdict"]) == (True, "")
    sneak.say(captain, "roll", theirs, skill="athletics")
    assert (sneak["waiting"], sneak["margin"], sneak["verdict"]) == (False, 2 - theirs, verdict)


def test_both_sides_of_an_opposed_test_can_spend(iara, bento):
    race = iara.move("test", 0, skill="art", opponent=bento.id).say(bento, "roll", 0)
    assert race.say(bento, "point")["verdict"] == "failure"
    assert race.say(iara, "invoke", aspect=iara.aspect("Quick"))["verdict"] == "success"
    assert (iara.points, bento.points) == (9, 9)


def test_the_gm_settles_a_tie_or_a_difficulty_by_amending(iara, captain):
    tie = iara.move("test", 0, skill="art", opponent=captain.id).say(captain, "roll", 0)
    assert tie.rule("amend", opposing=1)["verdict"] == "failure"
    assert iara.move("test", 0, skill="brawl").rule("amend", difficulty=2)["margin"] == 1


def test_a_roll_has_a_difficulty_or_an_opponent(game, iara, captain):
    assert game.refusal(iara.move, "test", skill="art", difficulty=1, opponent=captain.id)[0] == 400


def test_a_roll_closes_to_its_player_when_they_roll_again(game, iara):
    first = iara.move("test", 0, skill="art")
    iara.move("test", 0, skill="art")
    assert game.refusal(first.send, iara, 1, "roller", "point") == (409, "closed")
    assert first.rule("point").totals == [1]
