"""What is spent on a roll once it is seen, and the GM's veto."""

import pytest


@pytest.fixture
def roll(iara):
    return iara.move("test", +1, skill="burglary", difficulty=4)


def test_an_invoke_and_a_point_save_a_roll_until_the_gm_rejects_the_aspect(iara, roll):
    roll.say(iara, "invoke", aspect=iara.aspect("Light fingers")).say(iara, "point")
    assert (roll.totals, roll["verdict"], iara.points) == ([4], "success", 8)
    roll.rule("veto", spend="0.0")
    assert (roll.totals, roll["verdict"], iara.points) == ([2], "failure", 9)


def test_the_same_spend_is_not_refunded_twice(game, iara, roll):
    roll.say(iara, "point").say(iara, "point").rule("veto", spend="0.0")
    assert game.refusal(roll.rule, "veto", spend="0.0")[0] == 400


def test_nothing_is_bought_without_points(game, iara, roll):
    aspect = iara.aspect("Broke")
    iara.adjust(-10)
    assert game.refusal(roll.say, iara, "point") == (409, "pool_too_low")
    assert game.refusal(roll.say, iara, "invoke", aspect=aspect) == (409, "pool_too_low")


def test_what_cannot_be_paid_for_has_no_button(game, iara, roll):
    def offered():
        page = iara.player.pages.get(game.cast.table).content.decode()
        options = [option for prompt in roll.seen_by(iara)["prompts"] for option in prompt["options"]]
        affordable = [each["key"] for each in options if each["affordable"]]
        assert [each["key"] for each in options if f"/roller/{each['key']}/" in page] == affordable
        return affordable

    iara.aspect("Broke")
    assert offered() == ["point", "invoke", "reroll"]
    iara.adjust(-10)
    assert offered() == []
    smoke = game.place("Smoke", free_for=iara.id)["ref"]
    assert offered() == ["invoke", "reroll"]
    assert game.refusal(roll.say, iara, "invoke", aspect=iara.aspect("Slow"))[0] == 400
    assert roll.say(iara, "invoke", aspect=smoke)["verdict"]


def test_each_aspect_counts_once_a_roll_unless_the_table_stacks_them(game, iara, roll):
    one, other = iara.aspect("Quick"), iara.aspect("Quiet")
    roll.say(iara, "invoke", aspect=one).say(iara, "invoke", aspect=other)
    assert game.refusal(roll.say, iara, "invoke", aspect=one)[0] == 400
    game.set_options(stack_aspects=True)
    assert (roll.say(iara, "invoke", aspect=one).totals, iara.points) == ([7], 7)


def test_a_reroll_is_binding_and_keeps_the_bonuses_bought(iara, roll):
    roll.say(iara, "point").say(iara, "reroll", -3, aspect=iara.aspect("Stubborn"))
    assert (roll.totals, len(roll["rolls"][0]["set_aside"]), iara.points) == ([-2], 1, 8)
    assert (roll.rule("veto", spend="0.1").totals, iara.points) == ([2], 9)


def test_aspects_of_the_scene_and_of_others_can_be_invoked(game, iara, bento, captain, scene):
    aspects = [
        game.place("Fog", scene=scene)["ref"],
        bento.aspect("Loud"),
        captain.ref("implicit_aspects", "weight"),
    ]
    roll = iara.move("test", 0, skill="art")
    for aspect in aspects:
        roll.say(iara, "invoke", aspect=aspect)
    assert (roll.totals, iara.points, bento.points) == ([6], 7, 10)


def test_a_secret_aspect_cannot_be_invoked_even_by_the_gm_for_a_player(game, iara, captain, roll):
    for secret in (game.place("Powder keg", hidden=True)["ref"], captain.aspect("Coward")):
        assert game.refusal(roll.say, iara, "invoke", aspect=secret)[0] == 400
        assert game.refusal(roll.rule, "invoke", aspect=secret)[0] == 400


def test_a_free_use_is_its_owners_alone_and_is_spent_once(game, iara, bento):
    smoke = game.place("Smoke", free_for=iara.id)["ref"]
    bento.move("test", 0, skill="art").say(bento, "invoke", aspect=smoke)
    assert (bento.points, game.free_uses("Smoke")) == (9, ["Iara Valente"])
    for points in (10, 9):
        iara.move("test", 0, skill="art").say(iara, "invoke", aspect=smoke)
        assert (iara.points, game.free_uses("Smoke")) == (points, [])


def test_a_free_use_can_be_saved_by_paying(game, iara, roll):
    roll.say(iara, "invoke", aspect=game.place("Smoke", free_for=iara.id)["ref"], free=False)
    assert (iara.points, game.free_uses("Smoke")) == (9, ["Iara Valente"])


def test_a_veto_gives_back_the_free_use_and_no_point(game, iara, roll):
    roll.say(iara, "invoke", aspect=game.place("Smoke", free_for=iara.id)["ref"]).rule("veto", spend="0.0")
    assert (iara.points, game.free_uses("Smoke")) == (10, ["Iara Valente"])


def test_a_vetoed_free_use_does_not_pass_to_the_next_consequence_in_that_slot(iara, captain):
    iara.hit(captain, 1).say(captain, "take_mild", mild="Dizzy")
    roll = iara.move("test", 0, skill="art").say(iara, "invoke", aspect=captain.ref("consequences", "mild"))
    captain.write(consequences={"mild": {"text": "Stubbed toe"}})
    roll.rule("veto", spend="0.0")
    assert "free_uses" not in captain["consequences"]["mild"]


def test_an_extra_adds_its_bonus_for_nothing_once_a_roll(game, iara, roll):
    forest = iara.extra("Listening to the forest", bonus=2)
    iara.extra("Last shot", bonus=2)
    assert (roll.say(iara, "extra", extra=forest).totals, iara.points) == ([3], 10)
    assert game.refusal(roll.say, iara, "extra", extra=forest)[0] == 400


def test_an_extra_runs_out_and_a_veto_gives_its_use_back(game, iara, roll):
    shot = iara.extra("Last shot", bonus=2, uses=1)
    roll.say(iara, "extra", extra=shot)
    again = iara.move("test", 0, skill="art")
    assert game.refusal(again.send, iara, 1, "roller", "extra", extra=shot) == (409, "not_offered")
    roll.rule("veto", spend="0.0")
    assert again.say(iara, "extra", extra=shot).totals == [2]


def test_a_veto_gives_back_both_uses_of_an_extra_that_also_took_the_consequence(game, iara, captain):
    tough = iara.extra("Takes a beating", bonus=1, consequence=True, uses=2)
    iara.write(consequences={level: {"text": "Hurt"} for level in ("mild", "moderate", "severe")})
    blow = captain.hit(iara, 5).say(iara, "extra", extra=tough).say(iara, "stand").say(captain, "stand")
    blow.say(iara, "take_severe", **{f"extra_{tough}": "Broken leg"}).rule("veto", spend="1.0")
    assert iara["extras"][0]["used"] == 0


def test_npcs_spend_their_own_points_or_the_gms_endless_bank(game, captain):
    captain.write(fate_points=1)
    roll = captain.move("test", 0, skill="art").say(captain, "point")
    assert game.refusal(roll.say, captain, "point") == (409, "pool_too_low")
    game.set_options(npc_fate_points=False)
    assert roll.say(captain, "point").say(captain, "point").totals == [3]


def test_a_player_takes_back_their_last_spends_but_not_a_reroll(game, iara):
    roll = iara.move("test", 0, skill="art").say(iara, "reroll", +1, aspect=iara.aspect("Lucky"))
    roll.say(iara, "point").say(iara, "invoke", aspect=iara.aspect("Stubborn"))
    assert (roll.totals, iara.points) == ([4], 7)
    assert (roll.say(iara, "take_back").totals, iara.points) == ([2], 8)
    assert (roll.say(iara, "take_back").totals, iara.points) == ([1], 9)
    assert "take_back" not in [option["key"] for prompt in roll["prompts"] for option in prompt["options"]]


def test_a_spend_that_the_other_side_has_answered_cannot_be_taken_back(iara, captain):
    blow = iara.move("attack", 0, skill="brawl", target=captain.id).say(captain, "roll", 0, skill="athletics")
    blow.say(iara, "point").say(iara, "stand").say(captain, "point").say(captain, "stand")
    press = next(prompt for prompt in blow["prompts"] if prompt["key"] == "press")
    assert [option["key"] for option in press["options"]] == ["stand", "point", "invoke", "reroll"]
