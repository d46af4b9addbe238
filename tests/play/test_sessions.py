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
