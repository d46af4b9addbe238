"""The victim's choice: boxes, consequences, being taken out, or conceding."""

import pytest

ALL_THREE = {"mild": "Dizzy", "moderate": "A cut", "severe": "Bleeding"}


def test_a_moderate_consequence_saves_where_a_mild_one_would_not(iara, captain):
    captain.write(physical_stress={"1": True, "3": True})
    blow = iara.hit(captain, 3)
    assert [key for key in blow.options(captain) if key.startswith("take")] == [
        "take_moderate",
        "take_mild_moderate",
        "take_severe",
    ]
    blow.say(captain, "take_moderate", moderate="Limping")
    assert (captain.stress, captain.consequences, blow["taken_out"]) == (3, {"moderate": "Limping"}, False)


def test_a_fresh_character_survives_ten(iara, captain):
    iara.hit(captain, 10).say(captain, "take_mild_moderate_severe", **ALL_THREE)
    assert (captain.stress, captain.consequences) == (3, ALL_THREE)


def test_eleven_takes_them_out_and_the_winner_says_how(iara, captain, fight):
    blow = iara.hit(captain, 11)
    assert [key for key in blow.options(captain) if key.startswith(("take", "fall"))] == ["fall"]
    assert fight.out == {}
    blow.say(captain, "fall").say(iara, "narrate", fate="Out cold")
    assert (blow["verdict"], blow["quote"], fight.out) == ("taken_out", "Out cold", {captain.id: "taken_out"})
    assert "attack" not in iara.moves()


def test_a_consequence_needs_words(game, iara, captain):
    assert game.refusal(iara.hit(captain, 1).say, captain, "take_mild", mild=" ")[0] == 400


def test_slots_are_shared_by_both_tracks(iara, captain):
    iara.hit(captain, 1, harm="mental").say(captain, "take_mild", mild="A gaffe")
    assert "take_mild" not in iara.hit(captain, 1).options(captain)


def test_whoever_caused_a_consequence_invokes_it_free_once(iara, bento, captain):
    iara.hit(captain, 2).say(captain, "take_moderate", moderate="Limping")
    for hero, points in ((bento, 9), (iara, 10), (iara, 9)):
        hero.move("test", 0, skill="art").say(hero, "invoke", aspect=captain.ref("consequences", "moderate"))
        assert hero.points == points


def test_an_extra_takes_a_fourth_consequence_of_any_level_once_a_session(game, iara, captain):
    slot = "extra_" + iara.extra("Takes a beating", consequence=True, uses=1)
    iara.write(consequences={level: {"text": text} for level, text in ALL_THREE.items()})
    captain.hit(iara, 4).say(iara, "take_severe", **{slot: "Broken leg"})
    assert (iara["consequences"][slot]["left"], len(iara.consequences), iara.stress) == (3, 4, 0)
    iara.write(consequences={slot: None})
    blow = captain.hit(iara, 4)
    assert "take_severe" not in blow.options(iara)
    game.start_session()
    assert "take_severe" in blow.options(iara)


def test_the_choices_name_their_extra_and_all_but_the_lightest_are_folded(game, iara, captain):
    iara.extra("Diving suit", consequence=True)
    mixed = captain.hit(iara, 3).options(iara)["take_mild_mild"]
    assert mixed["label"] == "Mild + Mild + 1 box, using “Diving suit”"
    assert mixed["inputs"][0]["label"] == "Mild: describe the consequence"
    in_front, folded = iara.player.pages.get(game.cast.table).text.split("Other ways (4)")
    assert ("Moderate + 1 box" in in_front, mixed["label"] in in_front) == (True, False)
    assert mixed["label"] in folded.split("</details>")[0]


def test_a_skill_that_lengthens_a_track_absorbs_more(game, iara, captain):
    game.set_options(physical_skill="brawl")
    captain.hit(iara, 6).say(iara, "take")
    assert iara.stress == 6


def test_accepted_terms_end_the_attack_with_nothing_marked(iara, captain, fight):
    blow = iara.hit(captain, 5).say(captain, "concede", terms="I flee").say(iara, "accept")
    assert (blow["waiting"], captain.stress, fight.out, iara.points) == (
        False,
        0,
        {captain.id: "conceded"},
        10,
    )


def test_refused_terms_pay_the_loser_who_must_then_take_the_hit(iara, captain, fight):
    blow = iara.hit(captain, 2).say(captain, "concede", terms="I flee").say(iara, "refuse")
    assert (iara.points, captain.points, blow["stage"], fight.out) == (9, 11, "absorb", {})
    assert "concede" not in blow.options(captain)


@pytest.mark.parametrize(("points", "options"), [(0, ["accept"]), (1, ["accept", "refuse"])])
def test_one_concedes_out_of_turn_and_a_winner_with_no_points_must_accept(
    iara, captain, fight, points, options
):
    iara.write(fate_points=points)
    offer = captain.move("concede", target=iara.id, terms="Take the bridge")
    assert list(offer.options(iara)) == options
    offer.say(iara, "accept")
    assert (fight.out, "concede" in captain.moves()) == ({captain.id: "conceded"}, False)


def test_with_a_full_track_and_no_slots_one_more_point_is_too_many(iara, captain):
    captain.write(physical_stress=[True] * 3, consequences={key: {"text": "Hurt"} for key in ALL_THREE})
    assert iara.hit(captain, 1).say(captain, "fall").say(iara, "skip")["verdict"] == "taken_out"
