"""What the end of a round, a conflict or a scene clears."""

import pytest


@pytest.fixture
def battered(iara, captain, scene):
    wounds = {"mild": "Dizzy", "moderate": "A cut", "severe": "Bleeding"}
    captain.hit(iara, 9).say(iara, "take_mild_moderate_severe", **wounds)
    return iara


def test_a_mild_consequence_sees_out_the_next_round(battered, fight):
    fight.end_round()
    assert "mild" in battered.consequences
    fight.end_round()
    assert (list(battered.consequences), battered.stress) == (["moderate", "severe"], 2)


def test_a_conflict_takes_stress_and_what_lasts_rounds_with_it(game, battered, scene, fight):
    for lasts in ("round", "conflict", "scene", ""):
        game.place(f"For {lasts or 'good'}", scene=scene, lasts=lasts)
    fight.end()
    assert (battered.stress, list(battered.consequences)) == (0, ["moderate", "severe"])
    assert list(game.aspects()) == ["For scene", "For good"]


@pytest.mark.parametrize(("clears", "stress"), [("conflict", [0, 0]), ("scene", [1, 0]), ("manual", [1, 1])])
def test_the_table_chooses_when_stress_clears(game, iara, scene, fight, clears, stress):
    game.set_options(stress_clears=clears)
    iara.tick(1)
    fight.end()
    after_conflict = iara.stress
    game.end_scene(scene)
    assert [after_conflict, iara.stress] == stress


def test_a_scene_previews_its_chores_and_keeps_what_is_unticked(game, battered, scene, fight):
    for text in ("Smoke", "Dust"):
        game.place(text, scene=scene, lasts="scene")
    chores = game.chores(f"scenes/{scene}/end/")
    assert list(chores) == [
        "Physical stress 2 → 0",
        "“Dizzy” expires",
        "“A cut” expires",
        "“Bleeding”: 2 scenes left",
        "“Smoke” expires",
        "“Dust” expires",
    ]
    game.end_scene(scene, keep=[chores["“Smoke” expires"]])
    assert (battered.stress, battered.consequences) == (0, {"severe": "Bleeding"})
    assert (list(game.aspects()), fight.now()["ended"]) == (["Smoke"], True)


def test_chores_of_a_round_and_a_conflict_can_be_unticked(game, battered, scene, fight):
    game.place("Dust", scene=scene, lasts="round")
    fight.end_round(keep=list(game.chores(fight.path + "end-round/").values()))
    fight.end(keep=list(game.chores(fight.path + "end/").values()))
    assert (battered["consequences"]["mild"]["left"], battered.stress, list(game.aspects())) == (
        2,
        2,
        ["Dust"],
    )


def test_a_severe_consequence_lasts_three_scenes(game, battered, scene):
    game.end_scene(scene)
    game.end_scene(game.open_scene("Second"))
    assert battered.consequences == {"severe": "Bleeding"}
    game.end_scene(game.open_scene("Third"))
    assert battered.consequences == {}


def test_a_lasting_aspect_follows_its_character_and_a_scenes_own_stay_behind(game, iara, scene):
    game.place("Cursed", scene=scene, character=iara.id)
    game.place("Rotten props", scene=scene)
    game.end_scene(scene)
    assert list(game.aspects()) == ["Cursed"]


def test_outside_a_conflict_a_mild_one_lasts_the_scene_and_any_countdown_can_be_set(game, battered, scene):
    battered.write(consequences={"moderate": {"left": 2}, "severe": {"left": 1}})
    game.end_scene(scene)
    assert battered.consequences == {"moderate": "A cut"}
