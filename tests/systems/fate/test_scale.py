import pytest

from tests.systems.fate.play import attack, boosts


@pytest.fixture(autouse=True)
def legendary(game, john):
    game.set_options(scale=True)
    john.write(scale="2")


@pytest.mark.parametrize(
    ("benefit", "lead", "margin"), [("before", -1, 1), ("after", -1, -1), ("after", 0, 0), ("after", 1, 5)]
)
def test_the_higher_attacker_has_one_benefit(john, foe, benefit, lead, margin):
    talk = attack(john, foe, lead, scale=benefit)
    assert (talk["margin"], talk.totals) == (margin, [margin, 0])


def test_an_advantage_may_take_free_invokes_instead(game, john, foe):
    talk = john.move("advantage", 1, skill="luck", text="Awed", on=foe.id, scale="invokes")
    talk.say(foe, "roll", 0, skill="luck").say(john, "stand").say(foe, "stand")
    assert (talk["margin"], len(game.free_uses("Awed"))) == (1, 3)


def test_the_higher_defender_picks_in_one_click(game, john, foe):
    talk = foe.move("attack", 0, skill="fight", target=john.id)
    assert [each["label"] for each in talk.options(john)["roll"]["shortcuts"]] == [
        "Athletics 0 · Scale +2 · 94%",
        "Athletics 0 · Scale: +4 if it succeeds · 62%",
    ]
    game.set_options(scale=False)
    talk.say(john, "roll", 1, skill="luck", scale="after").say(foe, "stand")
    assert (talk["margin"], boosts(game)) == (-5, [john.character.name])


def test_the_gm_sets_it_aside_or_grants_it(john, foe):
    talk = john.move("test", 0, skill="luck", opponent=foe.id).say(foe, "roll", 0, skill="luck")
    assert talk.totals == [2, 0]
    assert talk.rule("amend", scale_levels=0).totals == [0, 0]
    assert talk.rule("amend", scale_levels=-3).totals == [0, 3]
    assert john.move("test", 0, skill="luck", difficulty=0).rule("amend", scale_levels=1).totals == [1]


def test_a_contest_has_it_in_every_exchange(john, foe):
    talk = john.move("contest", 0, skill="luck", opponent=foe.id).say(foe, "roll", 0, skill="luck")
    assert talk.say(john, "stand").say(foe, "stand").say(john, "roll", 0, skill="luck").totals == [2]


def test_a_sheet_keeps_its_place_in_a_changed_list(game, john):
    game.set_options(scale_levels=["Person", "Ship"])
    assert john["scale"] == "1"
    assert game.refusal(john.write, scale="2")[0] == 400
    game.set_options(scale_levels=["Person", "Fighter", "Frigate"])
    assert john["scale"] == "2"
