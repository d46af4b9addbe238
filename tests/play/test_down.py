"""Whoever a sheet says is down has no turn, by whichever path it came to say so."""

import pytest

from scenes.models import Conflict
from tests.play.game import Game, call
from tests.systems.casts import gather_for, write_examples


@pytest.fixture
def game(db, dice):
    game = Game(write_examples(gather_for("roll-under")), dice)
    game.start_session()
    game.scene = game.open_scene("The alley", game.captain, game.unseen)
    game.fight = game.start_conflict(game.scene)
    game.fight.put(game.captain, position=0)
    assert game.captain["hit_points"] == 4
    return game


def deal(game, amount):
    inputs = {"amount": str(amount), f"character_{game.captain.id}": True}
    return game.gm("post", game.path + "moves/damage/", inputs=inputs)["event"]


def adjust(hero, by):
    call(hero.player, "post", hero.path + "pools/hit_points/adjust/", {"by": by})


def falls(game):
    session = game.gm("get", game.path + "sessions/")["results"][0]["id"]
    chronicle = call(game.cast.owner, "get", f"sessions/{session}/")["chronicle"]
    return [(each["title"], each["text"]) for each in chronicle if each["kind"] == "fell"]


def is_down(game):
    down = game.fight.out == {game.captain.id: "down"}
    assert (game.fight.turn == game.captain.id) != down
    return down


def test_a_hand_edit_fells_and_raises(game):
    before = game.cast.last_event
    adjust(game.captain, -4)
    assert is_down(game)
    adjust(game.captain, 2)
    assert not is_down(game)
    assert [each["kind"] for each in game.cast.owner.feed(before)] == ["character.fell", "character.rose"]
    assert falls(game) == [("Fabrício", "Down")]


def test_a_lower_maximum_fells_too(game):
    deal(game, 3)
    game.captain.write(attributes={"strength": 1, "constitution": 1})
    assert game.captain["hit_points"] <= 0
    assert is_down(game)


def test_the_down_stay_down_in_the_next_conflict(game):
    deal(game, 4)
    game.fight.end()
    first, game.fight = game.fight, game.start_conflict(game.scene)
    game.fight.put(game.captain, position=0)
    assert is_down(game)
    adjust(game.captain, 1)
    assert not is_down(game)
    assert first.out == {game.captain.id: "down"}


def test_undoing_the_first_of_two_blows_raises_and_leaves_the_chronicle(game):
    first, _second = deal(game, 2), deal(game, 2)
    assert falls(game) == [("Fabrício", "Down")]
    game.undo(first)
    assert game.captain["hit_points"] == 2
    assert not is_down(game)
    assert falls(game) == []


def test_only_a_line_that_undo_can_strike_out_says_down(game):
    deal(game, 2)
    deal(game, 3)
    cards = game.gm("get", game.path + "exchanges/")["results"]
    assert sorted(each["lines"] for each in cards) == [["Fabrício · Damage 2"], ["Fabrício · Damage 3"]]
    assert "<b>Fabrício</b> · Down" in game.cast.owner.pages.get(game.cast.table).text
    assert "−3&nbsp;(2\xa0→\xa0−1)" in game.cast.gm.pages.get(game.cast.table).text


def test_undoing_a_second_fall_leaves_the_first(game):
    deal(game, 4)
    adjust(game.captain, 1)
    game.undo(deal(game, 1))
    assert not is_down(game)
    assert falls(game) == [("Fabrício", "Down")]


def test_the_gm_is_told_what_raises_the_down(game):
    deal(game, 4)
    assert game.refusal(game.fight.put, game.captain, out=False) == (409, "still_down")


def test_a_down_that_the_first_release_stored_follows_the_sheet(game):
    Conflict.objects.update(out={game.captain.character.key: "down"})
    assert not is_down(game)


def test_a_hidden_fall_is_not_told(game):
    before = game.cast.last_event
    adjust(game.unseen, -9)
    assert game.cast.owner.feed(before) == []
    assert falls(game) == []


def test_a_player_undoes_their_own_fall(game):
    adjust(game.iara, -game.iara["hit_points"])
    game.undo(by=game.cast.owner)
    assert game.fight.out == {}


def test_being_taken_out_with_no_conflict_is_in_the_log_and_the_chronicle(cast, dice):
    game = Game(cast, dice)
    game.start_session()
    talk = game.captain.hit(game.iara, 4)
    talk.say(game.iara, "fall")
    assert falls(game) == [("Iara Valente", "Taken out")]
    assert "<b>Iara Valente</b> · Taken out" in cast.owner.pages.get(cast.table).text
    talk.undo()
    assert falls(game) == []
