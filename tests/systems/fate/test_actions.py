import json

import pytest

from tests.play.game import call
from tests.systems.fate.play import ACCELERATED, CONDENSED, CORE, act, attack, boosts, gm_pool

pytestmark = pytest.mark.usefixtures("scene")


def test_an_overcome_roll_earns_and_loses_its_boost_as_invokes_come_and_go(game, john):
    door = game.place("Barred door")["ref"]
    talk = john.move("test", -1, skill="luck", difficulty=0, aspect=door)
    assert (talk["verdict"], "Barred door" in game.aspects()) == ("failure", True)
    for field in "high_concept", "trouble":
        talk.say(john, "invoke", aspect=john.ref(field))
    assert (talk["verdict"], boosts(game), "Barred door" in game.aspects()) == (
        "stylish_success",
        ["John"],
        False,
    )
    talk.rule("veto", spend="0.1")
    assert (talk["shifts"], boosts(game), john.points) == (1, [], 2)


def test_an_overcome_rolls_boost_that_was_spent_is_not_earned_again(game, john, ana):
    talk = john.move("test", 3, skill="luck", difficulty=0)
    (boost,) = [each["ref"] for each in game.aspects().values()]
    john.move("pass_invoke", aspect=boost, ally=ana.id)
    ana.move("test", 0, skill="luck").say(ana, "invoke", aspect=boost)
    talk.rule("amend", difficulty=1).rule("amend", difficulty=0)
    assert (talk["verdict"], boosts(game)) == ("stylish_success", [])


def test_an_overruled_overcome_roll_never_earned_its_boost_nor_cleared_the_way(game, john):
    door = game.place("Barred door")["ref"]
    john.move("test", 3, skill="luck", difficulty=0, aspect=door).rule("amend", difficulty=4)
    standing = game.cast.campaign.events.filter(kind__startswith="aspect.", undone=False)
    assert (list(game.aspects()), [each.subject for each in standing]) == (["Barred door"], [door])


def test_an_aspect_is_paid_for_once_a_roll_but_its_free_invokes_stack(game, john):
    act(john, "advantage", 3, text="Smoke")
    smoke = game.aspects()["Smoke"]["ref"]
    talk = john.move("test", 0, skill="luck")
    for _each in range(3):
        talk.say(john, "invoke", aspect=smoke)
    assert (talk.totals, john.points, game.free_uses("Smoke")) == ([6], 2, [])
    assert game.refusal(talk.say, john, "invoke", aspect=smoke)[0] == 400
    talk.say(john, "reroll", -4, aspect=john.ref("trouble"))
    assert talk.totals == [2]


def test_a_boost_vanishes_when_used_and_cannot_be_bought_or_compelled(game, john, ana):
    act(john, "advantage", 0, text="Off balance")
    boost = game.aspects()["Off balance"]["ref"]
    assert game.refusal(game.compel, boost, text="Ouch")[0] == 400
    assert boost not in json.dumps(ana.move("test", 0, skill="luck").seen_by(ana))
    john.move("pass_invoke", aspect=boost, ally=ana.id)
    talk = ana.move("test", 0, skill="luck").say(ana, "invoke", aspect=boost)
    assert (talk.totals, boosts(game), ana.points) == ([2], [], 3)
    talk.say(ana, "take_back")
    assert boosts(game) == ["Ana"]


def test_a_stunt_is_offered_only_on_its_skill_and_action_and_while_it_has_uses(game, john, foe):
    john.write(stunts=[{"name": "Brawler", "skill": "Fight", "action": "attack", "uses": 1}])
    stunt = f"stunt-{john['stunts'][0]['id']}"

    def offers(talk):
        return stunt in json.dumps(talk.seen_by(john))

    def swing(skill):
        return john.move("attack", 0, skill=skill, target=foe.id).say(foe, "roll", 0, skill="luck")

    assert not offers(john.move("test", 0, skill="fight"))
    assert not offers(swing("shoot"))
    assert (swing("fight").say(john, stunt).totals, john.points) == ([2, 0], 3)
    assert not offers(swing("fight"))
    game.start_session()
    assert offers(swing("fight"))


def test_the_gm_is_asked_for_a_difficulty_and_a_failed_advantage_can_backfire(game, john):
    talk = john.move("advantage", 0, skill="luck", text="Fire")
    assert talk.options(john) == {}
    talk.rule("set", difficulty=2).say(john, "stand").say(john, "backfire")
    assert game.free_uses("Fire") == ["Fabrício"]


@pytest.mark.parametrize(("key", "holders"), [(CORE, ["Fabrício"]), (ACCELERATED, [])])
def test_working_on_a_known_aspect(game, john, holders):
    fog = game.place("Fog")["ref"]
    act(john, "exploit", -1, aspect=fog)
    assert game.free_uses("Fog") == holders
    act(john, "exploit", 0, aspect=fog)
    assert game.free_uses("Fog") == [*holders, "John"]


@pytest.mark.parametrize(("key", "tie_finds"), [(CORE, True), (CONDENSED, False)])
def test_a_secret_aspect_reaches_players_only_when_it_is_discovered(game, john, foe, tie_finds):
    talk = act(john, "discover", 0, on=foe.id)
    assert "coward" not in json.dumps([game.cast.owner.feed(), talk.seen_by(john), john.moves()])
    if tie_finds:
        talk.rule("reveal", aspect=foe.ref("high_concept"))
    assert list(game.aspects(game.cast.owner)) == ["Secretly a coward" if tie_finds else "Boost"]


def test_npcs_spend_the_gms_pool_and_a_hostile_invoke_pays_at_the_scenes_end(game, john, ana, foe, scene):
    assert gm_pool(game, scene) == 2
    talk = attack(foe, john, -9).say(foe, "invoke", aspect=john.ref("trouble"))
    talk.say(foe, "invoke", aspect=foe.ref("high_concept"))
    assert (gm_pool(game, scene), john.points, list(talk.options(foe))) == (0, 3, ["stand", "take_back"])
    assert "coward" not in json.dumps(game.cast.owner.feed())
    talk.say(foe, "stand")
    game.end_scene(scene)
    assert (john.points, john["owed"]) == (4, 0)
    assert gm_pool(game, game.open_scene("Next")) == 2


def test_the_gms_pool_is_adjusted_by_hand_and_undone_in_any_order(game, scene):
    path = f"scenes/{scene}/gm-pool/adjust/"
    game.gm("post", path, by=3)
    first = game.cast.last_event
    game.cast.gm.click(f"/scenes/{scene}/gm-pool/", {"spend": "on"})
    assert call(game.cast.owner, "get", f"scenes/{scene}/")["gm_pool"] == 3
    game.undo(first)
    assert gm_pool(game, scene) == 0
    assert game.refusal(game.gm, "post", path, by=-1) == (409, "pool_too_low")


def test_an_ally_invokes_for_a_friend(game, john, ana, foe):
    ana.write(high_concept="Crack shot")
    talk = attack(john, foe, 0).say(ana, "invoke", aspect=ana.ref("high_concept"))
    assert (talk.totals, john.points, ana.points) == ([2, 0], 3, 2)


@pytest.mark.parametrize(("key", "total"), [(CORE, 3), (CONDENSED, 2)])
def test_helpers_add_one_each_to_the_next_roll_of_their_skill(game, john, ana, total):
    helpers = [ana, game.newcomer("Bia")]
    assert game.refusal(ana.move, "help", skill="physique", ally=john.id) == (409, "unskilled")
    for hero in john, *helpers:
        hero.write(skills={"physique": 1})
    for helper in helpers:
        helper.move("help", skill="physique", ally=john.id)
    assert game.refusal(ana.move, "help", skill="physique", ally=john.id) == (409, "helping_already")
    assert [john.move("test", 0, skill=skill).totals for skill in ("luck", "physique", "physique")] == [
        [0],
        [total],
        [1],
    ]


def test_a_contest_runs_to_three_victories_with_a_twist_on_a_tie(game, john, foe):
    talk = (
        john.move("contest", 3, skill="luck", opponent=foe.id)
        .say(foe, "roll", 0, skill="luck")
        .say(john, "stand")
    )
    talk.say(foe, "stand")
    assert talk["victories"] == [2, 0]
    for mine in 0, -1, 1:
        talk.say(john, "roll", mine, skill="luck").say(foe, "roll", 0, skill="luck").say(john, "stand").say(
            foe, "stand"
        )
        if mine == 0:
            talk.rule("twist", text="A parade")
    assert (talk["victories"], talk["verdict"], list(game.aspects())) == ([3, 1], "won", ["A parade"])
    talk.rule("reopen")
    assert talk["victories"] == [2, 1]


def test_compels(game, john, ana, scene):
    trouble = john.ref("trouble")
    game.compel(trouble, text="A creditor").say(john, "accept")
    assert (john.points, gm_pool(game, scene)) == (4, 2)
    ana.move("compel", aspect=trouble, text="Another").say(john, "refuse")
    assert (john.points, ana.points) == (3, 2)
    john.move("compel", aspect=trouble, text="I run").rule("accept")
    assert john.points == 4
    john.write(fate_points=0)
    assert list(game.compel(trouble, text="Again").options(john)) == ["accept"]


def test_a_vetoed_detail_costs_nothing(john):
    john.move("detail", text="I know the guard").rule("accept")
    john.move("detail", text="He owes me a castle").rule("veto")
    assert john.points == 2


def test_the_best_at_a_skill_leads_the_team(game, john, ana):
    john.write(skills={"physique": 1})
    ana.write(skills={"physique": 2})
    assert game.refusal(ana.move, "help", skill="physique", ally=john.id) == (409, "outranks_leader")
    john.move("help", skill="physique", ally=ana.id)


def test_an_ally_invokes_for_an_overcome_roll_while_it_is_the_latest(game, john, ana):
    ana.write(high_concept="Locksmith")
    talk = john.move("test", 0, skill="luck", difficulty=1).say(ana, "invoke", aspect=ana.ref("high_concept"))
    assert (talk["verdict"], john.points, ana.points) == ("success", 3, 2)
    john.move("test", 0, skill="luck")
    assert talk.seen_by(ana)["prompts"] == []


@pytest.mark.parametrize(
    ("key", "earned"), [(CORE, []), (ACCELERATED, ["Fabrício"]), (CONDENSED, ["Fabrício"])]
)
def test_only_a_defence_earns_a_boost_for_stopping_an_overcome_roll(game, john, foe, earned):
    john.move("test", -3, skill="luck", opponent=foe.id).say(foe, "roll", 0, skill="luck")
    assert boosts(game) == earned


def test_the_other_side_invokes_to_raise_a_difficulty(game, john, foe, scene):
    talk = john.move("test", 3, skill="luck", difficulty=1).say(foe, "hinder", aspect=john.ref("trouble"))
    assert (talk.totals, talk["difficulty"], talk["verdict"]) == ([3], 3, "tie")
    assert talk["lines"][:2] == ["Difficulty Good +3", "Raised by 2: Owes everyone"]
    assert (gm_pool(game, scene), john["owed"], "take_back" in json.dumps(talk.seen_by(john))) == (
        0,
        1,
        False,
    )
    talk.rule("veto", spend="0.0")
    assert (talk["difficulty"], gm_pool(game, scene), john["owed"]) == (1, 1, 0)
    talk = foe.move("advantage", 1, skill="luck", difficulty=0, text="Cover")
    assert (talk.say(john, "hinder", aspect=john.ref("high_concept"))["margin"], john.points) == (-1, 2)


def test_a_secret_aspect_that_raises_a_difficulty_stays_secret(game, john, foe):
    talk = john.move("test", 0, skill="luck", difficulty=1).say(foe, "hinder", aspect=foe.ref("high_concept"))
    assert "coward" not in json.dumps([game.cast.owner.feed(), talk.seen_by(john)])


def test_a_free_invoke_is_never_spent_by_someone_who_chose_to_pay(game, john):
    act(john, "advantage", 1, text="Smoke")
    john.write(fate_points=0)
    talk, smoke = john.move("test", 0, skill="luck"), game.aspects()["Smoke"]["ref"]
    assert game.refusal(talk.say, john, "invoke", aspect=smoke, free=False) == (409, "free_only")


def test_a_veto_after_the_scene_takes_back_the_payout_and_fills_no_other_pool(game, john, foe, scene):
    theirs = foe.move("test", 0, skill="luck").say(foe, "invoke", aspect=john.ref("trouble"))
    fall = game.place("Off balance", character=foe.id)["ref"]
    ours = john.move("test", 0, skill="luck").say(john, "invoke", aspect=fall)
    game.end_scene(scene)
    later = game.open_scene("Next", foe)
    assert (john.points, gm_pool(game, later)) == (3, 2)
    theirs.rule("veto", spend="0.0")
    assert (john.points, gm_pool(game, later)) == (2, 2)
    ours.rule("veto", spend="0.0")
    assert (john.points, gm_pool(game, later)) == (3, 1)


def test_an_invoke_against_an_unopposed_roll_gives_it_a_difficulty(john, foe, scene):
    talk = john.move("test", 1, skill="luck").say(foe, "hinder", aspect=john.ref("trouble"))
    assert (talk["difficulty"], talk["verdict"]) == (2, "failure")


def test_an_aspect_to_remove_is_named_while_the_roll_waits_for_its_difficulty(game, john):
    talk = john.move("test", 1, skill="luck", aspect=game.place("Fire")["ref"])
    assert talk["lines"] == ["Still in the way: Fire"]
    assert talk.rule("amend", difficulty=0)["lines"][-1] == "Aspect gone: Fire"


def test_a_compel_that_ends_or_starts_a_scene_pays_into_the_next(game, john, foe, scene):
    limp = game.place("Limping", character=foe.id, lasts="")["ref"]
    john.move("compel", aspect=limp, text="He falls").say(foe, "accept_for_later")
    assert gm_pool(game, scene) == 1
    game.end_scene(scene)
    john.move("compel", aspect=limp, text="He is caught").say(foe, "accept")
    assert (john.points, gm_pool(game, game.open_scene("Next"))) == (1, 3)
