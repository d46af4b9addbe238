import json

import pytest

from tests.cast import HIDDEN_NAME
from tests.systems.fate.play import CONDENSED, CORE, boosts


@pytest.fixture
def key():
    return CONDENSED


@pytest.fixture(autouse=True)
def dial(game):
    game.set_options(full_defence=True, elective=False)


def strike(hero, target, total=0):
    return hero.move("attack", 0, skill="luck", modifier=total, target=target.id)


def held(game, person=None):
    return "Full defence" in game.aspects(person)


def test_it_is_off_until_the_gm_turns_it_on(game, john, fight):
    game.set_options(full_defence=False)
    assert game.refusal(john.move, "full_defence") == (409, "not_offered")


def test_it_takes_the_turn_and_adds_to_the_defence_and_its_odds(game, john, foe, fight):
    john.move("full_defence")
    assert fight.turn == foe.id
    assert foe.odds("attack", skill="luck", target=john.id, modifier=2)["chance"] == pytest.approx(
        2727 / 6561
    )
    talk = strike(foe, john, 2)
    assert talk.options(john)["roll"]["shortcuts"][0]["label"].endswith("62%")
    talk.say(john, "roll", 0, skill="luck")
    assert (talk.totals, talk["rolls"][1]["modifiers"][-1]["label"]) == ([2, 2], "Full defence")
    assert strike(game.unseen, john).say(john, "roll", 0, skill="luck", full_defence=False).totals == [0, 0]


@pytest.mark.parametrize(
    ("key", "defends", "earned"), [(CONDENSED, False, ["John"]), (CONDENSED, True, []), (CORE, False, [])]
)
def test_it_ends_with_the_next_turn_and_undo_brings_it_back(game, john, foe, fight, defends, earned):
    john.move("full_defence")
    if defends:
        strike(foe, john, 3).say(john, "roll", 0, skill="luck").say(foe, "stand").say(john, "take")
    before = game.state()
    assert held(game)
    fight.end_round()
    assert (held(game), boosts(game)) == (False, earned)
    game.undo()
    assert game.state() == before


def test_acting_ends_it_and_so_does_the_conflicts_end(game, john, foe, fight):
    foe.move("full_defence")
    strike(foe, john)
    assert (held(game), boosts(game)) == (False, [])
    john.move("full_defence")
    fight.end()
    assert not held(game)


def test_a_protector_is_asked_first_and_takes_the_hit(game, john, ana, foe, scene):
    john.move("full_defence", ward=ana.id)
    talk = strike(foe, ana, 3)
    assert (list(talk.options(john)), talk.options(ana)) == (["step_in", "stay_out"], {})
    talk.say(john, "step_in").say(john, "roll", 0, skill="luck").say(foe, "stand").say(john, "take")
    assert (talk["lines"][0], john.stress, ana.stress) == ("John steps in for Ana", 1, 0)
    assert strike(foe, ana).say(john, "stay_out").say(ana, "roll", 0, skill="luck").totals == [0, 0]
    assert strike(game.unseen, john).say(john, "roll", 0, skill="luck").totals == [0, 0]


def test_a_hidden_protector_is_not_waited_for_nor_told_of(game, john, foe):
    game.open_scene("The yard", foe, game.unseen)
    game.unseen.move("full_defence", ward=foe.id)
    talk = strike(john, foe)
    told = talk.seen_by(john)
    assert [each["key"] for each in told["prompts"]] == ["defend"]
    assert not held(game, john.player)
    talk.rule("step_in").rule("roll", 0, skill="luck")
    assert talk.totals == [0, 2]
    assert HIDDEN_NAME not in json.dumps(talk.seen_by(john))
