from dataclasses import replace

import pytest

from rules.play import Fight
from rules.play.order import TurnOrder, by_initiative
from rules.play.turns import AnyOrder, Elective, InOrder
from rules.refusals import Refused
from rules.sheets import Sight
from rules.systems.fatebr.moves.attack import Attack
from rules.systems.fatebr.moves.concession import Concede
from tests.rules.actors import actor

ANA, BETO, OGRE = actor("ana", player="olga"), actor("beto", player="otto"), actor("ogre")
GHOST = actor("ghost", hidden=True)
UNSEEN = replace(GHOST, sight=Sight.NONE)
NOBODY = set()


def conflict(turns, *fighters, **stored):
    actors = {each.key: each for each in fighters}
    return TurnOrder(turns=turns, actors=actors, order=list(actors), **stored)


def refusal(act, *args):
    with pytest.raises(Refused) as caught:
        act(*args)
    return caught.value.code, str(caught.value)


def test_the_highest_initiative_goes_first_and_a_player_character_wins_a_tie():
    scores = {"ogre": 2, "ana": 2, "ghost": 3, "beto": 1}
    order = by_initiative([OGRE, BETO, ANA, GHOST], lambda each: scores[each.key])
    assert order == ["ghost", "ana", "ogre", "beto"]


def test_the_turn_goes_down_the_order_and_starts_again_each_round():
    first = conflict(InOrder(), ANA, OGRE)
    second = first.end_turn("ana")
    over = second.end_turn("ogre")
    assert [each.due for each in (first, second, over, replace(over, round=2))] == [[ANA], [OGRE], [], [ANA]]
    assert (second.turn, second.passed_by, over.turn) == (OGRE, "", None)
    assert over.give_turn_back("ana").due == [ANA]


def test_whoever_is_out_down_or_retired_is_passed_over():
    down, retired = actor("down", health=0), actor("retired", in_play=False)
    order = conflict(InOrder(), OGRE, down, retired, ANA, put_out={"ogre": "conceded"})
    assert (order.out, order.due) == ({"ogre": "conceded", "down": "down"}, [ANA])
    assert order.fighters == [OGRE, down, ANA]


def test_being_down_follows_the_sheet_until_the_conflict_ends():
    running = conflict(InOrder(), ANA, actor("ogre", health=0), put_out={"ana": "down"})
    ended = replace(running, ended=True)
    assert (running.out, running.due) == ({"ogre": "down"}, [ANA])
    assert (ended.out, ended.due) == ({"ana": "down"}, [])


def test_the_gm_takes_a_fighter_out_and_brings_them_back():
    order = conflict(InOrder(), ANA, OGRE, put_out={"ogre": "conceded"})
    assert order.take_out(ANA).take_out(OGRE).put_out == {"ana": "taken_out", "ogre": "conceded"}
    assert order.bring_back(OGRE).put_out == {}
    assert replace(order, put_out={"ana": "down"}).take_out(ANA).out == {"ana": "taken_out"}


def test_the_gms_word_changes_nothing_for_one_whose_sheet_keeps_them_down():
    down = actor("ogre", health=0)
    order = conflict(InOrder(), down)
    assert order.take_out(down).put_out == {}
    assert refusal(order.bring_back, down) == ("still_down", "Ogre is out until “Health” is above 0.")


@pytest.mark.parametrize(
    ("position", "expected"), [(0, "beto ana ogre"), (1, "ana beto ogre"), (9, "ana ogre beto")]
)
def test_a_fighter_moves_to_a_place_in_the_order(position, expected):
    assert conflict(InOrder(), ANA, BETO, OGRE).move_to("beto", position).order == expected.split()


@pytest.mark.parametrize(
    ("turns", "sentence"),
    [(InOrder(), "It is not the turn of Ana."), (AnyOrder(), "Ana has no Action left this round.")],
)
def test_a_move_out_of_turn_is_refused_in_the_games_words(turns, sentence):
    order = conflict(turns, ANA, OGRE).end_turn("ana")
    order.check_may_move(OGRE)
    assert refusal(order.check_may_move, ANA) == ("out_of_turn", sentence)
    assert refusal(order.check_may_end_turn, ANA) == ("out_of_turn", "It is not the turn of Ana.")


def test_a_move_holds_the_turn_only_where_fighters_go_one_at_a_time():
    assert [InOrder().is_held_by(move) for move in (Attack, Concede)] == [True, False]
    assert not AnyOrder().is_held_by(Attack)


def test_nobody_is_called_while_the_turns_move_is_played_out():
    order = conflict(InOrder(), ANA, OGRE)
    assert (order.called(NOBODY), order.called({ANA.id}), order.called({OGRE.id})) == ([ANA], [], [ANA])
    assert not order.waits_for_gm({ANA.id})
    assert order.end_turn("ana").end_turn("ogre").waits_for_gm(NOBODY)


def test_moves_read_the_order_as_a_fight():
    order = conflict(InOrder(), ANA, BETO, OGRE, round=2, acted={"ana": 2}, put_out={"beto": "conceded"})
    assert order.as_fight("key") == Fight("key", {}, 2, ["ana", "ogre"], ["ogre"], "ogre")


def test_in_any_order_all_are_due_and_it_is_nobodys_turn():
    order = conflict(AnyOrder(), ANA, BETO, OGRE).end_turn("beto")
    assert (order.due, order.turn) == ([ANA, OGRE], None)


def test_in_any_order_each_player_is_called_once_and_by_their_own_character_first():
    trooper = actor("trooper", player="olga", npc=True)
    order = conflict(AnyOrder(), trooper, OGRE, GHOST, ANA)
    assert order.called(NOBODY) == [ANA, OGRE]
    assert order.end_turn("ana").called(NOBODY) == [trooper, OGRE]


def test_in_any_order_a_hidden_fighter_looks_like_the_end_of_the_round():
    order = conflict(AnyOrder(), ANA, UNSEEN)
    assert not order.waits_for_gm(NOBODY)
    assert order.end_turn("ana").waits_for_gm(NOBODY)


def test_whoever_has_acted_picks_who_goes_next():
    picking = conflict(Elective(), ANA, BETO, OGRE).end_turn("ana")
    assert (picking.picker, picking.due, picking.called(NOBODY)) == (ANA, [], [ANA])
    picked = picking.pass_turn("ogre")
    assert (picked.order, picked.picker, picked.due) == (["ana", "ogre", "beto"], None, [OGRE])
    assert picking.give_turn_back("ana").due == [ANA]


def test_the_last_to_act_needs_no_picking():
    order = conflict(Elective(), ANA, OGRE).end_turn("ana")
    assert (order.picker, order.due) == (None, [OGRE])


def test_only_the_gm_is_asked_to_pick_between_one_fighter_and_a_hidden_one():
    order = conflict(Elective(), ANA, OGRE, GHOST)
    assert (order.end_turn("ana").picker, order.end_turn("ogre").picker) == (None, OGRE)


@pytest.mark.parametrize(("sight", "to"), [(Sight.SHEET, "ogre"), (Sight.OWNER, "ana")])
def test_only_the_picker_passes_the_turn_and_only_to_one_who_has_yet_to_act(sight, to):
    order = conflict(Elective(), replace(ANA, sight=sight), BETO, OGRE).end_turn("ana")
    assert refusal(order.pass_turn, to)[0] == "out_of_turn"


@pytest.mark.parametrize(
    ("option", "setting", "picker"), [(True, "", ANA), (False, "", None), (True, "wits", None)]
)
def test_picking_can_depend_on_the_campaign_and_on_the_conflict(option, setting, picker):
    turns = Elective(option="pick", unless="by")
    order = conflict(turns, ANA, BETO, OGRE, options={"pick": option}, settings={"by": setting})
    assert order.end_turn("ana").picker == picker


def test_players_cannot_tell_what_happens_among_hidden_fighters():
    order = conflict(InOrder(), GHOST, actor("shade", hidden=True), ANA)
    for unseen in order.end_turn("ghost"), order.take_out(GHOST), order.move_to("shade", 0):
        assert unseen.public_view() == order.public_view()
    for seen in order.end_turn("ghost").end_turn("shade"), order.take_out(ANA), order.move_to("ana", 0):
        assert seen.public_view() != order.public_view()
