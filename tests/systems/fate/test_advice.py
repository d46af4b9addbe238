"""What a player is told before deciding: the odds, the suggested skills and where they stand."""

import pytest

from tests.play.game import call
from tests.play.test_odds import chance
from tests.systems.fate.play import ACCELERATED, CONDENSED, CORE, attack

pytestmark = pytest.mark.usefixtures("scene")


def suggested(talk, who):
    return [each["inputs"]["skill"] for each in talk.options(who)["roll"]["shortcuts"]]


def answer_odds(talk, who, prompt, option, **inputs):
    body = {"step": talk["step"], "prompt": prompt, "option": option, "inputs": inputs}
    return call(who.player, "post", talk.path + "odds/", body)["chance"]


def test_a_tie_counts_in_the_odds_of_a_treatment(john, ana):
    john.write(consequences={"moderate": {"text": "Cut"}})
    ana.write(skills={"crafts": 3}, trouble="Squeamish")
    given = {"skill": "crafts", "aspect": john.ref("consequences", "moderate")}
    assert ana.odds("treat", **given)["chance"] == chance(4, 1)
    assert answer_odds(ana.move("treat", -4, **given), ana, "press", "reroll") == chance(4, 1)


@pytest.mark.parametrize(
    ("key", "move", "to_act", "to_defend"),
    [
        (CORE, "test", 0, 1),
        (CORE, "advantage", 1, 0),
        (CORE, "exploit", 0, 1),
        (CORE, "discover", 0, 1),
        (ACCELERATED, "discover", 0, 1),
        (CONDENSED, "discover", 1, 0),
        (CORE, "attack", 1, 0),
        (CORE, "contest", 1, 1),
    ],
)
def test_a_tie_counts_for_the_side_that_has_its_way_by_it(john, ana, move, to_act, to_defend):
    own = {"advantage": {"text": "Smoke"}, "exploit": {"aspect": john.ref("trouble")}}.get(move, {})
    given = {"skill": "luck", "target" if move == "attack" else "opponent": ana.id, **own}
    assert john.odds(move, **given)["chance"] == chance(8, to_act)
    talk = john.move(move, 0, **given)
    assert answer_odds(talk, ana, "defend", "roll", skill="luck") == chance(4, to_defend)


def test_the_odds_count_the_defence_of_whoever_an_advantage_is_pinned_on(john, foe):
    john.write(skills={"athletics": 2})
    assert foe.odds("advantage", skill="luck", on=john.id)["chance"] == chance(8, 3)


@pytest.mark.parametrize(
    ("skill", "hidden", "defences"),
    [
        ("fight", False, ["fight", "athletics"]),
        ("shoot", False, ["athletics"]),
        ("fight", True, ["athletics"]),
    ],
)
def test_fight_is_suggested_only_against_what_is_seen_not_to_be_a_shot(john, foe, skill, hidden, defences):
    john.write(skills={"fight": 4, "athletics": 2})
    foe.change(hidden=hidden)
    talk = foe.move("attack", 0, skill=skill, target=john.id)
    assert suggested(talk, john) == defences
    assert talk.say(john, "roll", 0, skill="fight").totals == [0, 4]


def test_an_npc_that_defends_by_itself_dodges_a_shot(game, john, foe, scene):
    foe.write(skills={"fight": 4, "athletics": 1})
    game.start_conflict(scene, auto_defence=True)
    assert john.run_by(game.cast.gm).odds("attack", skill="shoot", target=foe.id)["chance"] == chance(8, 2)
    game.will_roll(0)
    assert john.run_by(game.cast.gm).move("attack", 0, skill="shoot", target=foe.id).totals[1] == 1


def decision(talk, who):
    (prompt,) = [each for each in talk.seen_by(who)["prompts"] if each["required"]]
    return prompt["question"].partition(" · ")[2], prompt["detail"]


def test_a_defender_is_told_where_they_stand_and_what_more_would_earn(john, foe):
    talk = attack(foe, john, 1).say(foe, "stand")
    assert decision(talk, john) == ("John is behind by 1", "Physical stress 1")
    talk.say(john, "invoke", aspect=john.ref("trouble"))
    assert decision(talk, john) == ("John is ahead by 1", "2 more would earn a boost")
    talk.say(john, "invoke", aspect=john.ref("high_concept"))
    assert decision(talk, john) == ("John is ahead by 3", "The defence earns a boost")


def test_in_a_contest_more_would_earn_a_second_victory(john, foe):
    talk = foe.move("contest", 0, skill="luck", opponent=john.id).say(john, "roll", 2, skill="luck")
    standing, detail = decision(talk.say(foe, "stand"), john)
    assert (standing, detail.partition(" · ")[2]) == (
        "John is ahead by 2",
        "1 more would count as two victories",
    )
