"""Undoing an old action leaves a table that play could have led to, or names the action in its way."""

import pytest

from scenes.models import Conflict, Place
from tests.cast import HIDDEN_NAME
from tests.play.game import Refusal


def in_the_way(game, number, **more):
    """The refusal's sentence and the action that it names. Nothing may change."""
    assert game.refusal(game.undo, number, **more) == (409, "changed_since")
    with pytest.raises(Refusal) as refused:
        game.undo(number, **more)
    body = refused.value.body
    return body["detail"], game.cast.campaign.events.get(number=body["in_the_way"]).group


def last(game):
    return game.cast.campaign.events.latest("number").group


def hit(attacker, victim):
    blow = attacker.hit(victim, 2)
    return blow.say(victim, "take") if blow["waiting"] else blow


def test_undoing_a_gain_and_then_its_spending_mints_nothing(game, iara):
    iara.write(fate_points=2)
    gain, spend = iara.adjust(3), iara.adjust(-5)
    game.undo(gain)
    assert iara.points == 0
    iara.adjust(1)
    game.undo(iara.adjust(-1))
    assert iara.points == 1
    game.undo(spend)
    assert iara.points == 3


def test_players_hear_of_a_secret_changes_undoing_once_it_shows(game, scene):
    keg = game.place("Keg", scene=scene, hidden=True)["id"]
    game.gm("patch", f"aspects/{keg}/", text="Powder keg")
    reworded = last(game)
    game.gm("patch", f"aspects/{keg}/", hidden=False)
    before = game.cast.last_event
    game.undo(reworded)
    assert [each["kind"] for each in game.cast.owner.feed(before)] == ["action.undone"]


def test_boxes_that_a_later_hit_has_marked_stay_marked(game, iara, captain, scene, fight):
    first = hit(captain, iara)
    fight.end()
    game.start_conflict(scene)
    second = hit(captain, iara)
    first.undo()
    assert iara.stress == 2
    second.undo()
    assert iara.stress == 0


def test_an_undone_hit_does_not_return_with_the_conflict(game, iara, captain, fight):
    blow = hit(captain, iara)
    fight.end()
    ending = last(game)
    blow.undo()
    game.undo(ending)
    assert iara.stress == 0


def test_cleared_marks_do_not_return_to_boxes_that_a_later_hit_holds(game, iara, captain, fight):
    hit(captain, iara)
    fight.end()
    ending = last(game)
    hit(captain, iara)
    sentence, cause = in_the_way(game, ending)
    assert cause == last(game)
    assert f"{captain.character.name} attacks" in sentence


def test_a_later_consequence_in_the_same_words_stays(iara, captain):
    first = iara.hit(captain, 1).say(captain, "take_mild", mild="Dizzy")
    captain.write(consequences={"mild": None})
    iara.hit(captain, 1).say(captain, "take_mild", mild="Dizzy")
    slot = captain["consequences"]["mild"]
    first.undo()
    assert captain["consequences"]["mild"] == slot


def test_an_undone_consequence_does_not_return_with_its_healing(game, iara, captain):
    blow = iara.hit(captain, 1).say(captain, "take_mild", mild="Dizzy")
    captain.write(consequences={"mild": None})
    healing = last(game)
    blow.undo()
    game.undo(healing)
    assert captain.consequences == {}


def test_undoing_an_old_hiding_does_not_reveal_what_was_hidden_again(game, captain):
    smoke = game.place("Smoke")["id"]
    for path in captain.path, f"aspects/{smoke}/":
        game.gm("patch", path, hidden=True)
        first = last(game)
        game.gm("patch", path, hidden=False)
        game.gm("patch", path, hidden=True)
        game.undo(first)
    assert game.gm("get", captain.path)["hidden"]
    assert game.aspects(game.iara.player) == {}


def test_a_scene_is_not_reopened_on_someone_who_fights_elsewhere(game, scene, fight):
    game.end_scene(scene)
    ending = last(game)
    game.start_conflict(game.open_scene("The ford"))
    sentence, cause = in_the_way(game, ending)
    assert sentence.startswith(
        "Iara Valente would be in two conflicts. A later action is in the way: “A conflict breaks out” (Gina,"
    )
    game.undo(cause)
    game.undo(ending)
    assert game.iara.id in fight.order


def test_whoever_has_gone_on_does_not_return_with_a_reopened_scene(game, captain, scene):
    game.end_scene(scene)
    ending = last(game)
    ford = game.open_scene("The ford", captain)
    game.undo(ending)
    assert game.names_in(ford) == [captain.character.name]
    assert Place.objects.filter(character=captain.character, gone=False).get().scene_id == ford


def test_a_conflict_is_not_reopened_in_an_ended_scene_or_under_another(game, scene, fight):
    fight.end()
    ending = last(game)
    game.start_conflict(scene)
    assert in_the_way(game, ending)[1] == last(game)
    game.undo()
    game.end_scene(scene)
    assert in_the_way(game, ending)[1] == last(game)


def test_a_scene_is_not_unopened_or_left_under_its_conflict(game, captain):
    scene = game.open_scene("The ford")
    opening = last(game)
    game.gm("put", f"scenes/{scene}/cast/{captain.id}/")
    arrival = last(game)
    game.start_conflict(scene)
    assert in_the_way(game, opening)[1] == in_the_way(game, arrival)[1] == last(game)


def test_a_scene_is_not_unopened_after_its_conflict_either(game, captain):
    scene = game.open_scene("The ford", captain)
    opening = last(game)
    fight = game.start_conflict(scene)
    start = last(game)
    fight.end()
    assert in_the_way(game, opening)[1] == start


def test_a_conflict_that_has_ended_keeps_its_start(game, scene):
    fight = game.start_conflict(scene)
    start = last(game)
    fight.end()
    assert in_the_way(game, start)[1] == last(game)


def test_marks_that_were_undone_are_in_no_later_hits_way(game, iara, captain, fight):
    first = hit(captain, iara)
    fight.end()
    ending = last(game)
    second = hit(captain, iara)
    sentence, cause = in_the_way(game, ending)
    assert "(Gina, " in sentence  # who attacked, though Olga answered last
    assert cause == game.cast.campaign.events.get(number=second["event"]).group
    first.undo()
    game.undo(ending)
    assert iara.stress == 2


def test_the_refusal_names_an_undone_action_that_is_needed(game, captain):
    scene = game.open_scene("The ford")
    game.gm("put", f"scenes/{scene}/cast/{captain.id}/")
    arrival = last(game)
    game.start_conflict(scene).end()
    ending = last(game)
    game.undo(arrival)
    with pytest.raises(Refusal, match="It needs an action that has been undone") as refused:
        game.undo(ending)
    assert refused.value.body["needs"] == arrival
    game.gm("put", f"scenes/{scene}/cast/{captain.id}/")
    game.undo(ending)


def test_a_conflict_stays_ended_while_an_earlier_one_goes_on_again(game, scene, fight):
    fight.end()
    first_ending = last(game)
    game.start_conflict(scene).end()
    second_ending = last(game)
    game.undo(first_ending)
    with pytest.raises(Refusal, match="It needs an action that has been undone") as refused:
        game.undo(second_ending)
    assert refused.value.body["needs"] == first_ending


def test_a_round_is_not_taken_back_under_its_turns(game, iara, fight):
    fight.end_round()
    second = last(game)
    fight.end_turn(iara, 2)
    assert in_the_way(game, second)[1] == last(game)
    game.undo()
    game.undo(second)
    assert fight.now()["round"] == 1


def test_a_session_stays_started_and_ended_before_a_later_one(game):
    game.start_session()
    start = last(game)
    game.gm("post", game.path + "session/end/")
    ending = last(game)
    game.start_session()
    second = last(game)
    game.gm("post", game.path + "session/end/")
    assert in_the_way(game, start)[1] == in_the_way(game, ending)[1] == second


def test_the_refusal_quotes_the_later_edit_as_plain_text(game, iara):
    iara.write(concept="Pilot")
    first = last(game)
    iara.write(concept="<b>Spy</b> & thief")
    rewording = last(game)
    iara.adjust(-1)
    sentence, cause = in_the_way(game, first, by=iara.player)
    assert cause == rewording
    assert f"Pilot → <b>Spy</b> & thief” ({iara.player.member.name}, " in sentence


def test_the_refusal_names_nothing_that_the_player_may_not_see(game, iara):
    iara.write(consequences={"mild": {"text": "Sore"}})
    iara.write(consequences={"mild": None})
    healing = last(game)
    game.unseen.hit(iara, 1).say(iara, "take_mild", mild="Dizzy")
    sentence, _cause = in_the_way(game, healing, by=iara.player)
    assert "Someone unseen attacks" in sentence
    assert HIDDEN_NAME not in sentence


def test_a_table_that_has_a_clash_already_can_undo_and_be_put_right(game, iara, scene, fight):
    ford = game.open_scene("The ford")
    campaign, order = game.cast.campaign, [iara.character.key]
    stray = Conflict.objects.create(campaign=campaign, scene_id=ford, order=order, gone=False)
    game.undo(iara.adjust(-1))
    assert iara.points == 10
    game.gm("delete", f"conflicts/{stray.pk}/fighters/{iara.id}/")
    assert game.gm("get", f"conflicts/{stray.pk}/")["fighters"] == []
    assert iara.id in fight.order


def test_an_undone_move_gives_the_turn_back_until_the_next_fighter_begins(game, iara, captain, fight):
    hit(iara, captain).undo()
    assert fight.turn == iara.id
    first = hit(iara, captain)
    captain.move("attack", 0, target=iara.id)
    first.undo()
    assert fight.turn == captain.id


def test_a_turn_that_stayed_spent_goes_with_its_round(game, iara, captain, fight):
    fight.end_turn(iara)
    fight.end_round()
    second_round, first, second = last(game), hit(iara, captain), hit(captain, iara)
    first.undo()
    assert not fight.turn
    second.undo()
    assert fight.turn == captain.id
    game.undo(second_round)
    assert (fight.now()["round"], fight.turn) == (1, captain.id)
