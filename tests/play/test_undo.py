"""Undo when other things have happened since."""

import pytest

from tests.play.game import call


def test_any_event_of_an_exchange_undoes_all_of_it_and_its_dice_stay(game, iara, captain, fight):
    smoke, shot = game.place("Smoke", free_for=iara.id)["ref"], iara.extra("Last shot", bonus=1, uses=1)
    before, start = game.state(), game.cast.last_event
    blow = iara.attack(captain, 0).say(iara, "invoke", aspect=smoke).say(iara, "extra", extra=shot)
    blow.say(iara, "point").say(iara, "stand").say(captain, "take_moderate", moderate="A cut")
    game.undo(start + 1)
    assert game.state() == before
    rolls = [each for each in iara.player.feed(start) if each["kind"] == "dice.rolled"]
    assert [(each["data"]["total"], each["undone"]) for each in rolls] == [(0, True), (0, True)]
    assert game.refusal(blow.undo) == (409, "already_undone")


def test_an_undo_and_an_invitation_cannot_be_undone(game, iara):
    game.undo(iara.adjust(-1))
    assert game.refusal(game.undo) == (409, "cannot_undo")
    game.gm("post", game.path + "invites/", role="player")
    assert game.refusal(game.undo) == (409, "cannot_undo")


def test_a_later_spend_does_not_block_undo(game, iara):
    offer = game.compel(iara.aspect("Greedy"), amount=2).say(iara, "accept")
    iara.adjust(-5)
    offer.undo()
    assert iara.points == 5


def test_points_that_are_spent_already_leave_a_pool_at_zero(game, iara):
    gift = iara.adjust(3)
    iara.adjust(-12)
    game.undo(gift)
    assert iara.points == 0


def test_undoing_a_refunded_spend_makes_no_point_out_of_nothing(iara):
    roll = iara.move("test", 0, skill="art").say(iara, "point").rule("veto", spend="0.0")
    iara.adjust(-10)
    roll.undo()
    assert iara.points == 0


def test_a_reworded_consequence_refuses_undo_and_amendment_with_nothing_half_done(game, iara, captain, fight):
    blow = iara.attack(captain, 2).say(iara, "point").say(iara, "stand")
    blow.say(captain, "take_moderate", moderate="A cut")
    captain.write(consequences={"moderate": {"text": "A gash"}})
    rewording = game.cast.last_event
    assert game.refusal(blow.undo) == (409, "changed_since")
    assert game.refusal(blow.rule, "amend", shield=1) == (409, "changed_since")
    game.undo(rewording)
    blow.undo()
    assert (iara.points, captain.stress, captain.consequences) == (10, 0, {})


def test_a_consequence_that_has_only_aged_does_not_block_undo(iara, captain, fight):
    blow = iara.hit(captain, 1).say(captain, "take_mild", mild="Dizzy")
    fight.end_round()
    blow.undo()
    assert captain.consequences == {}


def test_a_healed_slot_gets_no_free_use_back(iara, captain):
    iara.hit(captain, 1).say(captain, "take_mild", mild="Dizzy")
    roll = iara.move("test", 0, skill="art").say(iara, "invoke", aspect=captain.ref("consequences", "mild"))
    captain.write(consequences={"mild": None})
    roll.undo()
    assert captain["consequences"]["mild"] == {"text": "", "left": 2}


@pytest.mark.parametrize("level", ["mild", "moderate"])
def test_a_consequence_comes_back_though_its_slot_went_with_it(game, iara, scene, level):
    slot = "extra_" + iara.extra("Tough", consequence=True)
    iara.write(consequences={slot: {"text": "A cut", "level": level}})
    iara.write(extras=[], consequences={slot: {"left": 1}})
    before = game.state()
    game.end_scene(scene)
    game.undo()
    assert game.state() == before


def test_a_removed_row_returns_to_its_place(game, iara):
    iara.write(aspects=[{"text": text} for text in "ABC"])
    iara.write(aspects={iara["aspects"][1]["id"]: None})
    removal = game.cast.last_event
    iara.aspect("D")
    game.undo(removal, by=iara.player)
    assert [row["text"] for row in iara["aspects"]] == list("ABCD")


def test_a_burst_of_typing_is_undone_as_one(game, iara):
    iara.write(concept="Pilot")
    for seen, typed in (("Pilot", "Smu"), ("Smu", "Smugg"), ("Smugg", "Smuggler")):
        iara.player.click(f"/{iara.path}edit/", {"path": "concept", "value": typed, "seen": seen})
    assert iara["concept"] == "Smuggler"
    game.undo(by=iara.player)
    assert iara["concept"] == "Pilot"


def test_a_session_cannot_be_reopened_under_a_later_one(game):
    game.start_session()
    game.gm("post", game.path + "session/end/")
    ending = game.cast.last_event
    game.start_session()
    assert game.refusal(game.undo, ending) == (409, "changed_since")


def test_a_hand_over_is_not_undone_past_a_later_one_or_to_someone_who_has_left(game, iara):
    game.gm("patch", iara.path, owner=game.cast.other.member.pk)
    first = game.cast.last_event
    game.gm("patch", iara.path, owner=None)
    assert game.refusal(game.undo, first) == (409, "changed_since")
    game.undo()
    game.gm("delete", f"{game.path}members/{iara.player.member.pk}/")
    assert game.refusal(game.undo, first) == (409, "changed_since")


def test_a_player_undoes_their_ticks_and_spends_last_first(game, iara):
    spend, tick = iara.adjust(-2), iara.tick(1)
    assert game.refusal(game.undo, spend, by=iara.player) == (409, "not_the_last")
    game.undo(tick, by=iara.player)
    game.undo(spend, by=iara.player)
    assert (iara.points, iara.stress) == (10, 0)


def test_a_player_undoes_nothing_else(game, iara, bento):
    others = [bento.adjust(-1), iara.run_by(game.cast.gm).adjust(-1)]
    game.dice(1)
    call(iara.player, "post", game.path + "rolls/", {"expression": "d20"})
    others.append(game.cast.last_event)
    others.append(iara.move("test", 0, skill="art").say(iara, "point")["event"] - 1)
    for number in others:
        assert game.refusal(game.undo, number, by=iara.player) == (403, "gm_only")
    assert game.refusal(game.undo, game.unseen.tick(1), by=iara.player)[0] == 404
