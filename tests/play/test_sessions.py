import pytest

from tests.play.game import Game
from tests.systems.casts import gather_for, write_garra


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


@pytest.mark.parametrize(
    ("way", "held", "points"), [("reset", 10, 10), ("top_up", 10, 10), ("top_up", 12, 12), ("add", 10, 20)]
)
def test_a_spend_undone_after_a_refresh_leaves_what_it_would_have_without(game, iara, way, held, points):
    game.set_options(refresh=way)
    iara.write(fate_points=held)
    spend = iara.adjust(-3)
    game.start_session()
    start = game.cast.last_event
    game.set_options(refresh="reset" if way == "add" else "add")
    game.undo(spend)
    assert iara.points == points
    game.undo(start)
    assert iara.points == held


def test_a_gain_undone_after_a_refresh_takes_none_of_the_new_points(game, iara):
    gain = iara.adjust(2)
    game.start_session()
    start = game.cast.last_event
    iara.adjust(-1)
    game.undo(gain)
    assert iara.points == 9
    game.undo(start)
    assert iara.points == 9


def test_a_pool_that_needed_no_refresh_was_refreshed_all_the_same(game, iara):
    spend = iara.adjust(-3)
    iara.adjust(3)
    game.start_session()
    start = game.cast.last_event
    game.undo(spend)
    assert iara.points == 10
    game.undo(start)
    assert iara.points == 13


def test_undoing_a_refresh_that_a_later_one_replaced_changes_nothing(game, iara):
    iara.adjust(-3)
    game.start_session(keep=list(game.chores(game.path + "session/start/").values()))
    game.gm("post", game.path + "session/refresh/", only=[f"{iara.id}.fate_points"])
    refresh = game.cast.last_event
    iara.adjust(-2)
    next_session(game)
    game.undo(refresh)
    assert iara.points == 10


@pytest.mark.parametrize(
    ("by", "answer", "points"), [("iara", "withdraw", 10), ("bento", "accept", 7), ("bento", "refuse", 13)]
)
@pytest.mark.parametrize("first", ["refresh", "offer"])
def test_an_offer_and_the_refresh_that_it_outlived_are_undone_in_any_order(
    game, iara, bento, by, answer, points, first
):
    offer = iara.move("compel", aspect=bento.aspect("Vain"), amount=3)
    game.start_session()
    start = game.cast.last_event
    offer.say({"iara": iara, "bento": bento}[by], answer)
    assert 0 not in [each["data"].get("by") for each in game.cast.owner.feed()]
    undos = [lambda: game.undo(start), offer.undo][:: 1 if first == "refresh" else -1]
    undos[0]()
    assert iara.points == (points if first == "refresh" else 10)
    undos[1]()
    assert (iara.points, bento.points) == (10, 10)


@pytest.mark.parametrize("system", ["fate-core", "fate-accelerated", "fate-condensed"])
def test_fate_gives_back_no_spend_that_its_refresh_made_up_for(db, system):
    game = Game(gather_for(system), dice=None)
    spend, detail = game.iara.adjust(-1), game.iara.move("detail", text="A rope")
    game.start_session()
    start = game.cast.last_event
    game.undo(spend)
    detail.rule("veto")
    assert game.iara.points == 3
    game.undo(start)
    assert game.iara.points == 3


def test_werewolf_gives_back_no_spend_that_a_scene_refilled(db):
    game = Game(write_garra(gather_for("werewolf")), dice=None)
    game.iara.write(willpower=5)
    spend = game.iara.move("spend", pool="willpower", amount=3)
    game.open_scene("The caern")
    opening = game.cast.last_event
    game.iara.move("spend", pool="willpower", amount=2)
    spend.undo()
    assert game.iara["willpower"] == 3
    game.undo(opening)
    assert game.iara["willpower"] == 3
