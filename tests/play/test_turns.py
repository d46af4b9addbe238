import pytest
from django.urls import reverse

from tests.play.game import Hero


@pytest.mark.parametrize(
    ("chosen", "order"),
    [({}, [1, 0, 2]), ({"kind": "social"}, [2, 0, 1]), ({"order_by": "melee"}, [1, 2, 0])],
)
def test_turn_order_follows_a_skill_without_rolling(game, iara, captain, bento, scene, chosen, order):
    iara.write(skills={"alertness": 1, "empathy": 1})
    captain.write(skills={"alertness": 2})
    bento.write(skills={"empathy": 3, "melee": 1})
    assert game.start_conflict(scene, **chosen).order == [(iara, captain, bento)[at].id for at in order]


def test_the_gm_drags_the_ambusher_first_and_can_sort_again(game, iara, captain, fight):
    fight.put(captain, position=0)
    assert (fight.order, fight.turn) == ([captain.id, iara.id], captain.id)
    game.gm("patch", fight.path, sort=True)
    assert fight.order == [iara.id, captain.id]


def test_a_turn_holds_one_attack_or_manoeuvre(game, iara, captain, fight):
    blow = iara.attack(captain, 0)
    assert game.refusal(iara.move, "create", text="Dust", skill="art") == (409, "move_in_progress")
    blow.say(iara, "stand")
    assert game.refusal(iara.move, "attack", target=captain.id) == (409, "out_of_turn")
    assert iara.move("test", 0, skill="art").totals == [0]
    fight.end_round()
    assert fight.turn == iara.id


def test_the_gm_may_act_out_of_turn(iara, captain, fight):
    captain.hit(iara, 0)
    assert [each["acted"] for each in fight.now()["fighters"]] == [False, True]


def test_a_player_passes_only_their_own_turn_and_only_once(game, iara, captain, fight):
    fight.end_turn(iara)
    assert game.refusal(fight.end_turn, iara) == (409, "stale")
    fight.put(captain, position=0)
    fight.end_turn(iara.run_by(game.cast.gm), ended=False)
    assert game.refusal(fight.end_turn, iara) == (409, "out_of_turn")


def test_a_round_ends_once(game, fight):
    fight.end_round(1)
    assert game.refusal(fight.end_round, 1) == (409, "stale")


def test_an_attack_settled_a_round_late_spends_no_second_turn(iara, captain, fight):
    blow = iara.attack(captain, 0)
    fight.end_round()
    blow.say(iara, "stand")
    assert fight.turn == iara.id


def test_thugs_join_last_and_leave_mid_fight(game, iara, captain, scene, fight):
    made = game.gm("post", f"scenes/{scene}/npcs/", name="Thug", count=2)["results"]
    thugs = [Hero(game, game.cast.campaign.characters.get(pk=each["id"]), game.cast.gm) for each in made]
    for thug in thugs:
        fight.put(thug)
    fight.remove(iara)
    fight.put(captain, out=True)
    assert (fight.order, fight.turn) == ([captain.id, thugs[0].id, thugs[1].id], thugs[0].id)
    fight.put(captain, out=False)
    assert fight.turn == captain.id


def test_a_scene_holds_one_conflict_at_a_time(game, scene, fight):
    assert game.refusal(game.start_conflict, scene) == (409, "conflict_running")
    fight.end()
    assert game.refusal(fight.end) == (409, "conflict_over")
    assert game.start_conflict(scene).now()["round"] == 1


def test_an_attack_left_over_from_one_conflict_spends_no_turn_of_the_next(game, iara, captain, fight):
    blow = iara.move("attack", -4, skill="brawl", target=captain.id).say(
        captain, "roll", 4, skill="athletics"
    )
    scene = game.gm("post", f"{fight.path}end/")["scene"]
    again = game.start_conflict(scene)
    blow.say(iara, "stand")
    assert again.turn == iara.id


def test_a_conflict_does_not_start_without_someone_who_was_ticked_and_has_left(game, iara, captain, scene):
    game.gm("delete", f"scenes/{scene}/cast/{captain.id}/")
    ticked = {f"fighter_{hero.id}": "on" for hero in (iara, captain)}
    game.cast.gm.click(reverse("start-conflict", args=[scene]), ticked)
    fighters = game.gm("get", f"conflicts/{game.gm('get', f'scenes/{scene}/')['conflict']}/")["fighters"]
    assert {each["id"] for each in fighters} == {iara.id, captain.id}


def test_a_conflict_does_not_start_with_someone_retired(game, iara, captain, scene):
    captain.change(retired=True)
    path = f"scenes/{scene}/conflicts/"
    assert game.refusal(game.gm, "post", path, fighters=[iara.id, captain.id]) == (400, "invalid")
