"""Rolls for a whole squad, and sharing them out."""

from tests.systems.casts import d3
from tests.systems.squad.play import defend, roll, shares, volley


def test_bare_results_are_shared_out_before_modifiers_and_never_rolled_again(game, john):
    first, _second, third = game.squad
    talk = defend(volley(game, 0, 0, 1, 0, **{f"attacker_{john.id}": game.captain.id}), john, 0, kind="dodge")
    step = talk["step"]
    key = next(each["key"] for each in talk.seen_by(john)["prompts"] if each["options"][0]["key"] == "roll")
    game.dice(*d3(-2, 0, 3))
    talk.send(john, step, key, "roll")
    assert [(each["bare"], each["total"]) for each in shares(talk, john)] == [(-2, -2), (0, 1), (3, 5)]
    assert game.refusal(talk.send, john, talk["step"], key, "roll") == (409, "not_offered")
    assert game.refusal(talk.say, john, "assign", order=[2, 2, 0]) == (400, "bad_order")
    talk.say(john, "assign", order=[2, 1, 0])
    assert [(each["total"], each["against"], each["outcome"]) for each in shares(talk, john)] == [
        (3, "Fabrício (2)", "No stress"),
        (1, "Fabrício (3)", "2 stress"),
        (0, "Fabrício (2)", "2 stress"),
    ]
    talk.send(john, talk["step"], key, "confirm").say(john, "mark_all")
    assert [each.stress for each in (first, third)] == [0, 2]
    assert all(each["shares"] == [] for each in talk.seen_by(game.cast.other)["prompts"])


def test_one_answer_does_not_outdate_another_question_unless_it_is_the_gms(game, john):
    talk = volley(game, 0, 0, 0, 0)
    own, squads = (each["key"] for each in talk.seen_by(john)["prompts"])
    game.dice(*d3(0, 0, 0, 0))
    talk.send(john, 1, own, "roll").send(john, 1, squads, "roll")
    assert game.refusal(talk.send, john, 1, own, "confirm") == (409, "stale")
    talk.rule("amend", part="0.new", value=1)
    assert game.refusal(talk.send, john, 3, own, "confirm") == (409, "stale")


def test_the_leader_joins_the_pool_only_by_option_and_sharing_can_be_off(game, john):
    assert len(john.moves()["squad-attack"]) == 3 + 4
    game.set_options(leader_in_pool=True, substitution=False)
    talk = roll(john, "squad-check", 0, 1, 2, 3, difficulty=9)
    assert [each["name"] for each in shares(talk, john)] == ["John", "Trooper", "Trooper 2", "Trooper 3"]
    assert "assign" not in talk.options(john)
    assert "squad-check" not in john.moves()


def test_outside_a_conflict_a_batch_must_be_finished_before_the_next(game, john):
    game.fight.end()
    roll(john, "squad-check", 0, 0, 0)
    assert game.refusal(game.squad[0].move, "squad-check") == (409, "move_in_progress")


def test_a_consolation_prize_is_added_to_what_the_gm_has_said_of_a_batch(game, john):
    talk = roll(john, "squad-check", 3, 0, 1, difficulty=0).say(john, "confirm").rule("narrate", text="Neat.")
    assert talk.rule("console", text="A coin.")["quote"] == "Neat.\nA coin."
