import pytest


@pytest.mark.parametrize(("way", "points"), [("reset", (8, 8)), ("top_up", (8, 14)), ("add", (11, 22))])
def test_a_session_refreshes_players_points_and_not_npcs(game, iara, bento, captain, way, points):
    game.set_options(refresh=way, fate_points=8)
    for hero, held in ((iara, 3), (bento, 14), (captain, 1)):
        hero.write(fate_points=held)
    assert game.start_session() == {"number": 1, "running": True}
    assert ((iara.points, bento.points), captain.points) == (points, 1)


def test_a_hoard_of_any_size_is_reset(game, iara):
    iara.write(fate_points=5000)
    game.start_session()
    assert iara.points == 10


def test_a_latecomer_is_refreshed_without_resetting_the_rest(game, iara, bento):
    bento.write(fate_points=2)
    late = game.chores(game.path + "session/start/")["Fate points 2 → 10"]
    game.start_session(keep=[late])
    iara.adjust(-4)
    assert bento.points == 2
    game.gm("post", game.path + "session/refresh/", only=[late])
    assert (iara.points, bento.points) == (6, 10)


def test_sessions_are_numbered_and_run_one_at_a_time(game):
    assert game.refusal(game.gm, "post", game.path + "session/end/") == (409, "no_session")
    game.start_session()
    assert game.refusal(game.start_session) == (409, "session_running")
    game.gm("post", game.path + "session/end/")
    assert game.start_session()["number"] == 2


def test_a_session_heals_nothing(game, iara):
    iara.write(physical_stress={"1": True}, consequences={"mild": {"text": "Dizzy"}})
    game.start_session()
    assert (iara.stress, iara.consequences) == (1, {"mild": "Dizzy"})


def next_session(game, keep=()):
    game.gm("post", game.path + "session/end/")
    game.start_session(keep)


@pytest.mark.parametrize(
    ("way", "held", "points"),
    [("reset", 10, 10), ("reset", 13, 10), ("top_up", 10, 10), ("top_up", 12, 12), ("add", 10, 20)],
)
def test_a_stake_withdrawn_after_a_refresh_leaves_what_it_would_have_without(
    game, iara, bento, way, held, points
):
    game.start_session()
    game.set_options(refresh=way)
    iara.write(fate_points=held)
    offer = iara.move("compel", aspect=bento.aspect("Vain"), amount=3)
    next_session(game)
    offer.say(iara, "withdraw")
    assert iara.points == points


@pytest.mark.parametrize(("answer", "points"), [("accept", (7, 13)), ("refuse", (13, 7))])
def test_an_offer_answered_after_a_refresh_only_moves_points(game, iara, bento, answer, points):
    offer = iara.move("compel", aspect=bento.aspect("Vain"), amount=3)
    game.start_session()
    offer.say(bento, answer)
    assert (iara.points, bento.points) == points


def test_a_stake_comes_back_to_whoever_was_not_refreshed(game, iara, bento):
    offer = iara.move("compel", aspect=bento.aspect("Vain"), amount=3)
    game.start_session(keep=list(game.chores(game.path + "session/start/").values()))
    offer.say(iara, "withdraw")
    assert iara.points == 10


def test_only_what_was_spent_since_the_refresh_comes_back_from_a_roll(game, iara):
    roll = iara.move("test", 0, skill="art").say(iara, "point")
    game.start_session()
    roll.say(iara, "point").say(iara, "take_back")
    assert iara.points == 10
    roll.rule("veto", spend="0.0")
    assert iara.points == 10


def test_a_session_without_scenes_ends_as_one_scene(game, iara, captain):
    game.start_session()
    wounds = {"mild": "Dizzy", "moderate": "A cut", "severe": "Bleeding"}
    captain.hit(iara, 9).say(iara, "take_mild_moderate_severe", **wounds)
    for lasts in ("round", "conflict", "scene", ""):
        game.place(f"For {lasts or 'good'}", lasts=lasts)
    next_session(game)
    assert (iara.stress, iara.consequences, list(game.aspects())) == (0, {"severe": "Bleeding"}, ["For good"])
    next_session(game)
    assert iara["consequences"]["severe"]["left"] == 1


def test_a_session_does_not_end_its_last_scene_again(game, iara, captain, scene):
    game.start_session()
    captain.hit(iara, 4).say(iara, "take_severe", severe="Bleeding")
    game.place("Smoke", scene=scene, lasts="scene", left=2)
    game.end_scene(scene)
    assert game.chores(game.path + "session/end/") == {}


def test_a_session_ends_what_was_played_after_its_last_scene(game, iara, captain, scene):
    game.start_session()
    game.end_scene(scene)
    captain.hit(iara, 2).say(iara, "take")
    game.place("Smoke", lasts="scene")
    assert list(game.chores(game.path + "session/end/")) == ["Physical stress 2 → 0", "“Smoke” expires"]


def test_a_scene_that_stays_open_outlasts_the_session(game, iara, captain, scene):
    game.start_session()
    captain.hit(iara, 2).say(iara, "take")
    game.place("Smoke", lasts="scene")
    assert game.chores(game.path + "session/end/") == {}


def test_a_session_ends_what_befell_an_npc_who_was_in_none_of_its_scenes(game, iara, captain):
    game.start_session()
    iara.hit(captain, 2).say(captain, "take")
    game.end_scene(game.open_scene("Elsewhere"))
    assert list(game.chores(game.path + "session/end/")) == ["Physical stress 2 → 0"]
