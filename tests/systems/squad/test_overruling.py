"""What goes and what stays when the GM changes a settled roll."""

import pytest

from tests.systems.casts import d3
from tests.systems.squad.play import defend, first_choice, hit, roll, volley


def test_a_fixed_modifier_keeps_the_dice_and_settles_anew(game):
    trooper, before = game.squad[0], game.state()
    talk = hit(trooper, 6).say(trooper, "light", text="Burn").say(trooper, "mark").rule("out")
    talk.rule("amend", part="1.new", value=6)
    assert (trooper.stress, trooper.consequences, game.fight.out) == (0, {}, {})
    assert (talk["verdict"], talk["lines"][-1]) == ("tie", "Fixed by the GM: Trooper · Modifier 0 → +6")
    talk.undo()
    assert game.state() == before


def chronicle(game):
    (session,) = game.gm("get", game.path + "sessions/")["results"]
    return [each["text"] for each in game.gm("get", f"sessions/{session['id']}/")["chronicle"]]


def standing(game, kind):
    return game.cast.campaign.events.filter(kind=kind, undone=False, undoing=False).count()


@pytest.mark.parametrize("outlives_the_conflict", [False, True])
def test_an_overruled_hit_leaves_the_chronicle_and_the_log_as_well_as_the_sheet(
    game, john, outlives_the_conflict
):
    game.start_session()
    talk = hit(john, 8).say(john, "light", text="Grazed").say(john, "mark")
    if outlives_the_conflict:
        game.fight.remove(john)
    talk.rule("out")
    assert chronicle(game) == ["Light: Grazed", "Taken out"]
    talk.rule("amend", part="0.1", value=-6)
    assert (john.stress, john.consequences, game.fight.out) == (0, {}, {})
    assert (chronicle(game), standing(game, "sheet.marked")) == ([], 0)


def test_an_overruled_hit_leaves_the_rest_of_its_volley_and_what_was_spent(game, john):
    first, second, third = game.squad
    talk = volley(game, 0, 0, 1, **{f"attacker_{john.id}": ""})
    defend(talk, john, 0, 0, 0, kind="parry").say(john, "confirm").say(john, "mark_all")
    talk.rule("amend", part="3.new", value=5)
    assert ([each.stress for each in (first, second, third)], second["parries"]) == ([2, 0, 3], 1)
    assert standing(game, "sheet.marked") == 2


def test_an_overflow_is_placed_anew_when_the_hit_that_caused_it_is_overruled(game, john, drone):
    talk = roll(john, "squad-attack", 2, 2, 0, **{f"target_{game.squad[2].id}": ""})
    game.dice(*d3(0, 0))
    talk.say(john, "confirm").rule("confirm").rule("mark").rule("mark").rule("out")
    talk.rule("amend", part="0.new", value=-3)
    assert (drone.stress, game.fight.out) == (0, {})
    assert (talk.rule("mark")["waiting"], drone.stress) == (False, 2)


def test_an_overruled_outcome_takes_its_boost_and_the_gms_words_with_it(game, john):
    talk = roll(john, "check", 0, difficulty=2).say(john, "confirm")
    offers = [option["key"] for each in talk.seen_by(game.cast.gm)["prompts"] for option in each["options"]]
    assert "boost" not in offers  # on the roll that earned it
    talk.rule("difficulty", difficulty=-1).rule("narrate", text="It shines.")
    assert (game.aspects(), standing(game, "aspect.placed"), standing(game, "aspect.removed")) == ({}, 0, 0)
    assert talk.rule("difficulty", difficulty=-2)["quote"] == "It shines."
    assert (talk.rule("difficulty", difficulty=9)["quote"], talk["waiting"]) == ("", True)


def test_a_prize_goes_with_the_tie_that_earned_it(game, john):
    talk = roll(john, "check", 0, difficulty=2).say(john, "confirm").rule("console", text="A coin.")
    assert talk.rule("difficulty", difficulty=1)["quote"] == ""


def test_a_wider_success_does_not_make_a_burnt_boost_again(game, john):
    support = john.move("support", text="Aimed", kind="boost", target=john.id).rule("agree")
    defend(support, john, 1).say(john, "confirm")
    game.fight.end_round()
    talk = roll(john, "check", 0)
    talk.say(john, "boost", boost=first_choice(talk, john, "boost"))
    support.rule("difficulty", difficulty=1)
    assert game.aspects() == {}


def test_each_modifier_that_can_be_fixed_says_whose_it_is(game, john):
    talk = hit(john, 2).say(john, "mark")
    prompts = talk.seen_by(game.cast.gm)["prompts"]
    amend = next(each for prompt in prompts for each in prompt["options"] if each["key"] == "amend")
    owners = {(key[0], label.split(" · ")[0]) for key, label in amend["inputs"][0]["choices"].items()}
    assert owners == {("0", "Fabrício"), ("1", "John")}


def test_a_vetoed_boost_was_never_burnt(game, john):
    game.place("Aimed", kind="boost", character=john.id)
    talk = roll(john, "check", 0)
    talk.say(john, "boost", boost=first_choice(talk, john, "boost"))
    talk.rule("veto", part=first_choice(talk, game.cast.gm, "veto"))
    assert list(game.aspects()) == ["Aimed"]
    assert (standing(game, "aspect.placed"), standing(game, "aspect.removed")) == (1, 0)


def test_a_roll_cannot_use_the_consequence_that_it_caused(game, john):
    talk = hit(john, 2).say(john, "medium", text="Cut")
    refused = game.refusal(talk.rule, "impose", aspect=john.ref("consequences", "medium"))
    assert refused == (409, "own_outcome")


def test_a_hit_is_not_overruled_while_a_later_edit_leans_on_it(game, john):
    talk = hit(john, 2).say(john, "medium", text="Cut")
    john.run_by(game.cast.gm).write(consequences={"medium": {"text": "Festering cut"}})
    assert game.refusal(talk.rule, "amend", part="0.new", value=-6) == (409, "changed_since")
    game.undo()
    talk.rule("amend", part="0.new", value=-6)
    assert john.consequences == {}


def test_an_old_hit_is_overruled_without_freeing_the_boxes_of_a_later_one(game, john):
    first = hit(john, 2).say(john, "mark")
    game.end_scene(game.scene)
    hit(john, 2).say(john, "mark")
    first.rule("amend", part="0.new", value=-6)
    assert john.stress == 2
