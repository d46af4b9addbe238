"""One character's roll: its modifiers, its dice and what it earns."""

import pytest
from django.urls import reverse

from tests.play.game import call
from tests.systems.squad.play import first_choice, modifiers, roll


def test_a_check_names_each_modifier_and_has_no_outcome_until_it_is_confirmed(game, john):
    game.place("Fog", scene=game.scene, kind="modifier", bonus=-1, scope="Shooting")
    game.place("Ice", scene=game.scene, kind="modifier", bonus=-3, scope="endurance")
    talk = roll(john, "check", 1, trait="Aim", expertise="Shooting", difficulty=2)
    assert (modifiers(talk), talk["verdict"]) == ([("Aim", 2), ("Shooting", 1), ("Fog", -1)], "")
    assert talk.say(john, "confirm")["results"] == [{"margin": 1, "verdict": "success", "shifts": 1}]


def test_a_modifier_that_does_not_fit_can_be_unticked(game, john):
    fog = game.place("Fog", scene=game.scene, kind="modifier", bonus=-1)["ref"]
    assert john.odds("check", trait="will", difficulty=0)["chance"] == pytest.approx(31 / 81)
    assert roll(john, "check", 0, trait="will", **{f"with_{fog}": False}).totals == [1]


def test_one_action_and_one_bonus_action_a_round_in_any_order(game, john, drone):
    game.fight.put(drone, position=0)
    roll(john, "check", 0)
    john.move("bonus-action", text="Reload")
    assert game.refusal(john.move, "attack", target=drone.id) == (409, "out_of_turn")
    assert game.refusal(john.move, "bonus-action", text="Again") == (409, "not_offered")
    assert "bonus-action" not in game.squad[0].moves()
    game.fight.end_round()
    assert (john["bonus_action"], roll(john, "check", 0).totals) == (1, [2])


def test_a_tie_gives_a_boost_for_a_similar_roll_which_burns(game, john, drone):
    roll(john, "check", 0, difficulty=2).say(john, "confirm")
    assert game.aspects()["Boost"]["details"] == {"kind": "boost", "scope": "check"}
    game.fight.end_round()
    assert "boost" not in roll(john, "attack", 0, target=drone.id).options(john)
    game.fight.end_round()
    talk = roll(john, "check", 0, difficulty=2)
    assert talk.say(john, "boost", boost=first_choice(talk, john, "boost")).totals == [4]
    assert game.aspects() == {}
    assert talk.rule("veto", part=first_choice(talk, game.cast.gm, "veto")).totals == [2]
    assert list(game.aspects()) == ["Boost"]


def test_a_consolation_prize_takes_the_place_of_the_boost(game, john):
    talk = roll(john, "check", 0, difficulty=2).say(john, "confirm").rule("console", text="The pan survives.")
    assert (talk["quote"], game.aspects()) == ("The pan survives.", {})


def test_the_gm_sets_a_missing_difficulty_and_is_asked_about_style(game, john):
    talk = roll(john, "check", 1).say(john, "confirm").rule("difficulty", difficulty=0)
    assert (talk["verdict"], talk["waiting"]) == ("stylish_success", True)
    assert talk.rule("narrate", text="It shines.")["waiting"] is False


def test_an_aspect_is_free_once_a_roll_and_can_have_a_counter(game, john):
    john.write(aspects=[{"text": "Veteran", "uses": 2}])
    ref = john.ref("aspects", john["aspects"][0]["id"])
    talk = roll(john, "check", 0).say(john, "invoke", aspect=ref)
    assert (talk.totals, john["aspects"][0]["uses"]) == ([4], 1)
    assert game.refusal(talk.say, john, "invoke", aspect=ref) == (409, "aspect_used")


def test_names_and_trackers_change_mid_campaign(game, john):
    game.set_options(will_name="Nerve", trackers=["Heat"], boxes=2, attributes=[])
    sheet = game.cast.sheet(john.character)
    assert [(str(each.label), each.boxes) for each in sheet.fields.values() if each.kind == "track"][2] == (
        "Heat",
        2,
    )
    assert modifiers(roll(john, "check", 0, trait="will")) == [("Nerve", 1)]
    assert john["attributes"]["Aim"] == 2


@pytest.mark.parametrize(
    ("typed", "total"),
    [("+ + + +", 4), ("+ + - 0", 1), ("++−o", 1), ("+1 +1 -1 0", 1), ("3 3 1 2", 1), ("1 1 1 0", None)],
)
def test_real_dice_are_typed_as_signs_or_as_the_faces_of_d3(game, john, typed, total):
    john.player.pages.post(reverse("move", args=[john.id, "check"]), {"dice": typed})
    made = call(john.player, "get", game.path + "exchanges/")["results"]
    assert [each["rolls"][0]["dice_total"] for each in made] == ([] if total is None else [total])


def test_a_check_has_a_difficulty_or_an_opponent_but_not_both(game, john, drone):
    assert game.refusal(john.move, "check", difficulty=2, opponent=drone.id) == (400, "unused")
