"""Attacks, defences, stress and consequences."""

import json

from tests.systems.casts import d3
from tests.systems.squad.play import defend, hit, modifiers, roll


def test_an_enemys_defence_is_hidden_until_the_gm_reveals_it(game, john, drone):
    talk = roll(john, "attack", 2, target=drone.id)
    game.dice(*d3(-3))
    talk.say(john, "confirm")
    assert (talk.totals, talk["results"][0]["margin"]) == ([2], None)
    assert "−3" not in game.cast.owner.pages.get(game.cast.table).text
    assert '"total": -3' not in json.dumps(game.cast.owner.feed())
    assert talk.rule("confirm").seen_by(john)["rolls"][1]["total"] == -3
    assert "dice" not in talk.seen_by(john)["rolls"][1]


def test_the_immune_take_no_stress(game, john, drone):
    talk = roll(john, "attack", 2, target=drone.id, harm="mental")
    game.dice(*d3(0))
    talk.say(john, "confirm").rule("confirm")
    assert (talk["lines"], talk["waiting"], sum(drone["mental_stress"])) == (["Immune"], False, 0)


def test_parries_are_counted_and_dodges_are_not(game, john, drone):
    john.run_by(game.cast.gm).write(parry_limit=1)
    defend(roll(drone, "attack", -4, target=john.id), john, 0, kind="parry")
    talk = roll(drone, "attack", -4, target=john.id)
    assert game.refusal(talk.say, john, "roll", kind="parry")[0] == 400
    assert defend(talk, john, 1, kind="dodge").totals == [-2, 1]
    assert game.fight.now()["fighters"][0]["acted"] is False
    game.fight.end_round()
    assert john["parries"] == 1


def test_a_trooper_trades_stress_for_a_disadvantage_which_then_counts(game):
    trooper = game.squad[0]
    talk = hit(trooper, 4)
    assert list(talk.options(trooper)) == ["light", "medium", "mark"]
    talk.say(trooper, "light", text="Sprain", kind="modifier", scope="attack").say(trooper, "mark")
    assert (trooper.stress, trooper.consequences) == (2, {"light": "Sprain"})
    talk = roll(trooper, "attack", 0, target=game.captain.id)
    assert (modifiers(talk), "invoke" in talk.options(trooper)) == ([("Sprain", -1)], False)
    assert game.refusal(trooper.write, consequences={"light": None}) == (403, "gm_only")


def test_extra_light_slots_take_only_physical_stress_and_the_scale_is_per_character(game, john):
    john.run_by(game.cast.gm).write(scale=2, consequences={"light": {"text": "Bruise"}})
    assert list(hit(john, 4, harm="mental").options(john)) == ["mark", "medium", "heavy", "extreme"]
    hit(john, 4).say(john, "light", text="Cut")
    assert (john.stress, john.consequences) == (0, {"light": "Bruise", "light_1": "Cut"})


def test_an_overflow_is_put_to_the_gm(game):
    game.set_options(several_consequences=False)
    trooper = game.squad[0]
    talk = hit(trooper, 6).say(trooper, "light", text="Burn")
    assert (trooper.stress, game.fight.out) == (3, {})
    talk.rule("out")
    assert game.fight.out == {trooper.id: "taken_out"}


def test_a_scene_clears_stress_and_an_episode_only_the_consequences_that_are_ticked(game, john):
    game.start_session()
    hit(john, 6).say(john, "light", text="Cut").say(john, "medium", text="Limp").say(john, "mark")
    game.end_scene(game.scene)
    assert (john.stress, len(john.consequences)) == (0, 2)
    path = game.path + "session/end/"
    game.gm("post", path, also=[game.chores(path)["Remove “Cut”"]])
    assert john.consequences == {"medium": "Limp"}


def test_a_consequence_that_is_an_aspect_is_refused_a_penalty(game, john):
    talk = hit(john, 2)
    for details in {"bonus": -3}, {"scope": "attack"}:
        assert game.refusal(talk.say, john, "light", text="Sprain", **details) == (400, "unused")
