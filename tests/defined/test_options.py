"""Options that are taken several times, that choose or add dice, or that keep the better roll."""

import pytest

from campaigns import actions as campaigns
from rules.defined import game_from
from rules.dice import RandomDice
from tests.defined.skirmish import TEXT, answer, labels, roll

ROLL = """
[[rolls]]
key = "try"
dice = [{ key = "pool", count = "3 + %(more)s" }]
total = "pool + %(plus)s"
outcomes = [{ key = "hit", when = "total >= 12", tone = "good" }, { key = "miss", tone = "bad" }]
options = [{ key = "help", pay = "luck", %(option)s }]
"""


def text_with(option, more="0", plus="0"):
    return TEXT + ROLL % {"option": option, "more": more, "plus": plus}


@pytest.fixture
def play(game):
    def with_option(option, **reads):
        campaigns.save_game(game.cast.gm.member, text_with(option, **reads))
        game.iara.write(luck=3)
        return game.iara

    return with_option


def test_before_the_dice_it_is_a_number_and_each_is_paid_for(play):
    hero = play("times = 5", more="help")
    assert hero.game.refusal(hero.move, "try", help=4) == (409, "pool_too_low")
    assert roll(hero, "try", 1, 1, 1, 1, 1, help=2)["rolls"][0]["sum"] == "5d6 · Help ×2"
    assert hero["luck"] == 1


def test_after_the_dice_points_are_spent_by_the_handful(play):
    hero = play('timing = "after", times = 5, when = "outcome = \'miss\'"', plus="help")
    talk = roll(hero, "try", 3, 3, 3)
    assert [each["label"] for each in talk.options(hero)["help"]["shortcuts"]] == ["Help (Luck: 1) → Miss"]
    assert talk.say(hero, "help")["waiting"]
    assert (talk.say(hero, "help", times=2)["verdict"], talk["waiting"], hero["luck"]) == ("hit", False, 0)
    assert talk["lines"] == ["Luck −3"]


def test_it_adds_a_die_to_those_that_have_fallen(play):
    hero = play('timing = "after"', more="help")
    talk = roll(hero, "try", 2, 3, 4)
    assert labels(talk, hero)["help"] == "Help (Luck: 1) · 67%"
    [told] = answer(talk, hero, "help", 5)["rolls"]
    assert (told["dice"], told["set_aside"], talk["verdict"]) == ([2, 3, 4, 5], [], "hit")


def test_the_roller_chooses_which_dice_to_throw_again(play):
    hero = play('timing = "after", reroll = "face < 6", choose = 1')
    talk = roll(hero, "try", 3, 6, 1)
    ticks = {each["key"]: (each["label"], each["default"]) for each in talk.options(hero)["help"]["inputs"]}
    assert ticks == {"pool_1": ("Pool: 3", False), "pool_3": ("Pool: 1", True)}
    assert hero.game.refusal(talk.say, hero, "help", pool_1=True) == (400, "invalid")
    [told] = answer(talk, hero, "help", 5, pool_1=True, pool_3=False)["rolls"]
    assert (told["dice"], told["set_aside"][0][0]["faces"]) == ([5, 6, 1], [3])


def test_the_higher_total_stands(play):
    hero = play('timing = "after", reroll = true, keep = "higher", times = 2')
    talk = answer(roll(hero, "try", 2, 2, 2), hero, "help", 1, 1, 3)
    assert (talk["total"], talk["rolls"][0]["set_aside"][0][0]["faces"]) == (6, [1, 1, 3])
    assert (answer(talk, hero, "help", 4, 4, 4)["total"], talk["waiting"]) == (12, False)


def test_the_calculator_throws_the_lowest_again():
    rules = game_from(text_with('timing = "after", reroll = true, choose = 1, times = 2')).rules
    assert rules[-1].calculate({"help": 2, "dice": [4, 1, 2, 6, 5]}, {}, RandomDice())["total"] == 15


def test_wrong_faces_are_told_which_dice_are_meant(play):
    hero = play("times = 1")
    with pytest.raises(Exception, match=r"Too few dice were given\. The dice of this roll, in order: 3d6\."):
        hero.move("try", dice=[1])


@pytest.mark.parametrize(("by", "size"), [(-1, 6), (1, 10), (9, 12)])
def test_a_die_is_adjusted_by_sizes(game, by, size):
    step = f'[[rolls]]\nkey = "use"\neffects = [{{ do = "adjust", field = "supply", by = {by} }}]'
    campaigns.save_game(game.cast.gm.member, TEXT + step)
    assert game.iara.move("use")["lines"] == [f"Supply → d{size}"]
