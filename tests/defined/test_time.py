"""Resets and turns."""

from campaigns import actions as campaigns
from tests.defined.skirmish import TEXT


def test_the_highest_initiative_goes_first(game):
    game.captain.write(stats={"dex": 11})
    fight = game.start_conflict(game.open_scene("Ford", game.captain))
    assert fight.order == [game.captain.id, game.iara.id]
    assert game.refusal(game.iara.move, "attack", opponent=game.captain.id) == (409, "out_of_turn")


def test_a_round_passes_but_not_as_the_scene_ends(game):
    scene = game.open_scene("Ford", game.captain)
    fight = game.start_conflict(scene)
    game.iara.write(stress=[True, True, True], hp=1, braced=True)
    fight.end_round()
    assert (game.iara["stress"], game.iara["hp"], game.iara["braced"]) == ([True, True, False], 1, True)
    assert list(game.chores(f"scenes/{scene}/end/")) == ["HP 1 → 3", "Braced → No"]
    before = game.state()
    game.end_scene(scene)
    assert (sum(game.iara["stress"]), game.iara["hp"], game.iara["braced"]) == (2, 3, False)
    game.undo()
    assert game.state() == before


def test_a_session_starts_and_ends(game):
    game.iara.write(scars={"old": {"text": "A limp"}}, stats={"str": 4, "dex": 5})
    game.captain.write(luck=5, hp=0, scars={"old": {"text": "One eye"}})
    game.start_session()
    assert (game.iara["luck"], game.captain["luck"]) == (2, 5)
    game.gm("post", game.path + "session/end/")
    assert (game.iara["scars"]["old"]["text"], game.captain["scars"]["old"]["text"]) == ("", "One eye")
    assert game.iara["stats"] == {"str": 10, "dex": 5}


def test_the_games_word_for_a_session_stays_text(game):
    campaigns.save_game(game.cast.gm.member, TEXT + '\n[words]\nsession = "100% {score}"\n')
    assert "100% {score}: start" in game.cast.gm.pages.get(game.cast.table).text
    game.start_session()
    assert "100% {score} 1" in game.cast.gm.pages.get(game.cast.table).text
