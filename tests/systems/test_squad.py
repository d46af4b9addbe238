import json
from pathlib import Path

import pytest
from django.urls import reverse

from tests.cast import HIDDEN_NAME, Person
from tests.play.game import Game, Hero, Talk, call
from tests.systems.casts import d3, gather_for, write_squad

CASES = json.loads((Path(__file__).parents[1] / "cases" / "squad.json").read_text())


@pytest.fixture
def game(db, dice):
    game = Game(gather_for("squad"), dice)
    game.squad = [Hero(game, each, game.cast.owner) for each in write_squad(game.cast)]
    game.scene = game.open_scene("The pass", game.captain, game.unseen)
    game.fight = game.start_conflict(game.scene)
    return game


@pytest.fixture
def john(game):
    return game.iara


@pytest.fixture
def drone(game):
    return game.captain


def roll(hero, move, *results, **inputs):
    hero.game.dice(*d3(*results))
    return hero.move(move, **inputs)


def defend(talk, hero, *results, **inputs):
    hero.game.dice(*d3(*results))
    return talk.say(hero, "roll", **inputs)


def hit(target, stress, **inputs):
    """The drone attacks, and gets through by this much."""
    talk = roll(target.game.captain, "attack", 0, target=target.id, modifier=stress - 2, **inputs)
    return defend(talk, target, 0, kind="block").say(target, "confirm")


def volley(game, *results, **inputs):
    game.dice(*d3(*results))
    return Talk(game, game.gm("post", game.path + "moves/volley/", inputs=inputs))


def shares(talk, who):
    (prompt,) = [each for each in talk.seen_by(who)["prompts"] if each["shares"]]
    return prompt["shares"]


def modifiers(talk, at=0):
    return [(each["label"], each["value"]) for each in talk["rolls"][at]["modifiers"] if not each["vetoed"]]


def first_choice(talk, who, option):
    prompts = talk.seen_by(who)["prompts"]
    offered = next(each for prompt in prompts for each in prompt["options"] if each["key"] == option)
    return next(iter(offered["inputs"][0]["choices"]))


def test_the_cases(db):
    api = Person("bot").api
    for case in CASES:
        response = api.post(f"/api/v1/rules/squad/{case['rule']}/", case["given"], format="json")
        if case["expect"] == "refused":
            assert response.status_code == 400, case["name"]
        else:
            assert {key: response.json()[key] for key in case["expect"]} == case["expect"], case["name"]
    rolled = api.post("/api/v1/rules/squad/assign/", {"order": [1, 0]}, format="json").json()
    assert rolled["totals"] == rolled["rolls"][::-1]


def test_a_check_names_each_modifier_and_has_no_outcome_until_it_is_confirmed(game, john):
    game.place("Fog", scene=game.scene, kind="modifier", bonus=-1, scope="Shooting")
    game.place("Ice", scene=game.scene, kind="modifier", bonus=-3, scope="endurance")
    talk = roll(john, "check", 1, trait="Aim", expertise="Shooting", difficulty=2)
    assert (modifiers(talk), talk["verdict"]) == ([("Aim", 2), ("Shooting", 1), ("Fog", -1)], "")
    assert talk.say(john, "confirm")["results"] == [{"margin": 1, "verdict": "success", "shifts": 1}]


def test_a_modifier_that_does_not_fit_can_be_unticked(game, john):
    fog = game.place("Fog", scene=game.scene, kind="modifier", bonus=-1)["ref"]
    assert john.odds("check", trait="will", difficulty=0)["chance"] == pytest.approx(31 / 81)
    assert roll(john, "check", 0, trait="will", **{f"with_{fog}": False}).totals == [1]


def test_one_action_and_one_bonus_action_a_round_in_any_order(game, john, drone):
    game.fight.put(drone, position=0)
    roll(john, "check", 0)
    john.move("bonus-action", text="Reload")
    assert game.refusal(john.move, "attack", target=drone.id) == (409, "out_of_turn")
    assert game.refusal(john.move, "bonus-action", text="Again") == (409, "not_offered")
    assert "bonus-action" not in game.squad[0].moves()
    game.fight.end_round()
    assert (john["bonus_action"], roll(john, "check", 0).totals) == (1, [2])


def test_a_tie_gives_a_boost_for_a_similar_roll_which_burns(game, john, drone):
    roll(john, "check", 0, difficulty=2).say(john, "confirm")
    assert game.aspects()["Boost"]["details"] == {"kind": "boost", "scope": "check"}
    game.fight.end_round()
    assert "boost" not in roll(john, "attack", 0, target=drone.id).options(john)
    game.fight.end_round()
    talk = roll(john, "check", 0, difficulty=2)
    assert talk.say(john, "boost", boost=first_choice(talk, john, "boost")).totals == [4]
    assert game.aspects() == {}
    assert talk.rule("veto", part=first_choice(talk, game.cast.gm, "veto")).totals == [2]
    assert list(game.aspects()) == ["Boost"]


def test_a_consolation_prize_takes_the_place_of_the_boost(game, john):
    talk = roll(john, "check", 0, difficulty=2).say(john, "confirm").rule("console", text="The pan survives.")
    assert (talk["quote"], game.aspects()) == ("The pan survives.", {})


def test_the_gm_sets_a_missing_difficulty_and_is_asked_about_style(game, john):
    talk = roll(john, "check", 1).say(john, "confirm").rule("difficulty", difficulty=0)
    assert (talk["verdict"], talk["waiting"]) == ("stylish_success", True)
    assert talk.rule("narrate", text="It shines.")["waiting"] is False


def test_an_aspect_is_free_once_a_roll_and_can_have_a_counter(game, john):
    john.write(aspects=[{"text": "Veteran", "uses": 2}])
    ref = john.ref("aspects", john["aspects"][0]["id"])
    talk = roll(john, "check", 0).say(john, "invoke", aspect=ref)
    assert (talk.totals, john["aspects"][0]["uses"]) == ([4], 1)
    assert game.refusal(talk.say, john, "invoke", aspect=ref) == (409, "aspect_used")


def test_an_enemys_defence_is_hidden_until_the_gm_reveals_it(game, john, drone):
    talk = roll(john, "attack", 2, target=drone.id)
    game.dice(*d3(-3))
    talk.say(john, "confirm")
    assert (talk.totals, talk["results"][0]["margin"]) == ([2], None)
    assert "−3" not in game.cast.owner.pages.get(game.cast.table).text
    assert '"total": -3' not in json.dumps(game.cast.owner.feed())
    assert talk.rule("confirm").seen_by(john)["rolls"][1]["total"] == -3
    assert "dice" not in talk.seen_by(john)["rolls"][1]


def test_the_immune_take_no_stress(game, john, drone):
    talk = roll(john, "attack", 2, target=drone.id, harm="mental")
    game.dice(*d3(0))
    talk.say(john, "confirm").rule("confirm")
    assert (talk["lines"], talk["waiting"], sum(drone["mental_stress"])) == (["Immune"], False, 0)


def test_bare_results_are_shared_out_before_modifiers_and_never_rolled_again(game, john):
    first, _second, third = game.squad
    talk = defend(volley(game, 0, 0, 1, 0, **{f"attacker_{john.id}": game.captain.id}), john, 0, kind="dodge")
    step = talk["step"]
    key = next(each["key"] for each in talk.seen_by(john)["prompts"] if each["options"][0]["key"] == "roll")
    game.dice(*d3(-2, 0, 3))
    talk.send(john, step, key, "roll")
    assert [(each["bare"], each["total"]) for each in shares(talk, john)] == [(-2, -2), (0, 1), (3, 5)]
    assert game.refusal(talk.send, john, talk["step"], key, "roll") == (409, "not_offered")
    assert game.refusal(talk.say, john, "assign", order=[2, 2, 0]) == (400, "bad_order")
    talk.say(john, "assign", order=[2, 1, 0])
    assert [(each["total"], each["against"], each["outcome"]) for each in shares(talk, john)] == [
        (3, "Fabrício (2)", "No stress"),
        (1, "Fabrício (3)", "2 stress"),
        (0, "Fabrício (2)", "2 stress"),
    ]
    talk.send(john, talk["step"], key, "confirm").say(john, "mark_all")
    assert [each.stress for each in (first, third)] == [0, 2]
    assert all(each["shares"] == [] for each in talk.seen_by(game.cast.other)["prompts"])


def test_one_answer_does_not_outdate_another_question_unless_it_is_the_gms(game, john):
    talk = volley(game, 0, 0, 0, 0)
    own, squads = (each["key"] for each in talk.seen_by(john)["prompts"])
    game.dice(*d3(0, 0, 0, 0))
    talk.send(john, 1, own, "roll").send(john, 1, squads, "roll")
    assert game.refusal(talk.send, john, 1, own, "confirm") == (409, "stale")
    talk.rule("amend", part="0.new", value=1)
    assert game.refusal(talk.send, john, 3, own, "confirm") == (409, "stale")


def test_the_leader_joins_the_pool_only_by_option_and_sharing_can_be_off(game, john):
    assert len(john.moves()["squad-attack"]) == 3 + 4
    game.set_options(leader_in_pool=True, substitution=False)
    talk = roll(john, "squad-check", 0, 1, 2, 3, difficulty=9)
    assert [each["name"] for each in shares(talk, john)] == ["John", "Trooper", "Trooper 2", "Trooper 3"]
    assert "assign" not in talk.options(john)
    assert "squad-check" not in john.moves()


def test_outside_a_conflict_a_batch_must_be_finished_before_the_next(game, john):
    game.fight.end()
    roll(john, "squad-check", 0, 0, 0)
    assert game.refusal(game.squad[0].move, "squad-check") == (409, "move_in_progress")


def test_parries_are_counted_and_dodges_are_not(game, john, drone):
    john.run_by(game.cast.gm).write(parry_limit=1)
    defend(roll(drone, "attack", -4, target=john.id), john, 0, kind="parry")
    talk = roll(drone, "attack", -4, target=john.id)
    assert game.refusal(talk.say, john, "roll", kind="parry")[0] == 400
    assert defend(talk, john, 1, kind="dodge").totals == [-2, 1]
    assert game.fight.now()["fighters"][0]["acted"] is False
    game.fight.end_round()
    assert john["parries"] == 1


def test_a_trooper_trades_stress_for_a_disadvantage_which_then_counts(game):
    trooper = game.squad[0]
    talk = hit(trooper, 4)
    assert list(talk.options(trooper)) == ["light", "medium", "mark"]
    talk.say(trooper, "light", text="Sprain", kind="modifier", scope="attack").say(trooper, "mark")
    assert (trooper.stress, trooper.consequences) == (2, {"light": "Sprain"})
    talk = roll(trooper, "attack", 0, target=game.captain.id)
    assert (modifiers(talk), "invoke" in talk.options(trooper)) == ([("Sprain", -1)], False)
    assert game.refusal(trooper.write, consequences={"light": None}) == (403, "gm_only")


def test_extra_light_slots_take_only_physical_stress_and_the_scale_is_per_character(game, john):
    john.run_by(game.cast.gm).write(scale=2, consequences={"light": {"text": "Bruise"}})
    assert list(hit(john, 4, harm="mental").options(john)) == ["mark", "medium", "heavy", "extreme"]
    hit(john, 4).say(john, "light", text="Cut")
    assert (john.stress, john.consequences) == (0, {"light": "Bruise", "light_1": "Cut"})


def test_an_overflow_is_put_to_the_gm(game):
    game.set_options(several_consequences=False)
    trooper = game.squad[0]
    talk = hit(trooper, 6).say(trooper, "light", text="Burn")
    assert (trooper.stress, game.fight.out) == (3, {})
    talk.rule("out")
    assert game.fight.out == {trooper.id: "taken_out"}


def test_a_fixed_modifier_keeps_the_dice_and_settles_anew(game):
    trooper, before = game.squad[0], game.state()
    talk = hit(trooper, 6).say(trooper, "light", text="Burn").say(trooper, "mark").rule("out")
    talk.rule("amend", part="1.new", value=6)
    assert (trooper.stress, trooper.consequences, game.fight.out) == (0, {}, {})
    assert (talk["verdict"], talk["lines"][-1]) == ("tie", "Fixed by the GM: Trooper · Modifier 0 → +6")
    talk.undo()
    assert game.state() == before


def chronicle(game):
    (session,) = game.gm("get", game.path + "sessions/")["results"]
    return [each["text"] for each in game.gm("get", f"sessions/{session['id']}/")["chronicle"]]


def standing(game, kind):
    return game.cast.campaign.events.filter(kind=kind, undone=False, undoing=False).count()


@pytest.mark.parametrize("outlives_the_conflict", [False, True])
def test_an_overruled_hit_leaves_the_chronicle_and_the_log_as_well_as_the_sheet(
    game, john, outlives_the_conflict
):
    game.start_session()
    talk = hit(john, 8).say(john, "light", text="Grazed").say(john, "mark")
    if outlives_the_conflict:
        game.fight.remove(john)
    talk.rule("out")
    assert chronicle(game) == ["Light: Grazed", "Taken out"]
    talk.rule("amend", part="0.1", value=-6)
    assert (john.stress, john.consequences, game.fight.out) == (0, {}, {})
    assert (chronicle(game), standing(game, "sheet.marked")) == ([], 0)


def test_an_overruled_hit_leaves_the_rest_of_its_volley_and_what_was_spent(game, john):
    first, second, third = game.squad
    talk = volley(game, 0, 0, 1, **{f"attacker_{john.id}": ""})
    defend(talk, john, 0, 0, 0, kind="parry").say(john, "confirm").say(john, "mark_all")
    talk.rule("amend", part="3.new", value=5)
    assert ([each.stress for each in (first, second, third)], second["parries"]) == ([2, 0, 3], 1)
    assert standing(game, "sheet.marked") == 2


def test_an_overflow_is_placed_anew_when_the_hit_that_caused_it_is_overruled(game, john, drone):
    talk = roll(john, "squad-attack", 2, 2, 0, **{f"target_{game.squad[2].id}": ""})
    game.dice(*d3(0, 0))
    talk.say(john, "confirm").rule("confirm").rule("mark").rule("mark").rule("out")
    talk.rule("amend", part="0.new", value=-3)
    assert (drone.stress, game.fight.out) == (0, {})
    assert (talk.rule("mark")["waiting"], drone.stress) == (False, 2)


def test_an_overruled_outcome_takes_its_boost_and_the_gms_words_with_it(game, john):
    talk = roll(john, "check", 0, difficulty=2).say(john, "confirm")
    offers = [option["key"] for each in talk.seen_by(game.cast.gm)["prompts"] for option in each["options"]]
    assert "boost" not in offers  # on the roll that earned it
    talk.rule("difficulty", difficulty=-1).rule("narrate", text="It shines.")
    assert (game.aspects(), standing(game, "aspect.placed"), standing(game, "aspect.removed")) == ({}, 0, 0)
    assert talk.rule("difficulty", difficulty=-2)["quote"] == "It shines."
    assert (talk.rule("difficulty", difficulty=9)["quote"], talk["waiting"]) == ("", True)


def test_a_consolation_prize_is_added_to_what_the_gm_has_said_of_a_batch(game, john):
    talk = roll(john, "squad-check", 3, 0, 1, difficulty=0).say(john, "confirm").rule("narrate", text="Neat.")
    assert talk.rule("console", text="A coin.")["quote"] == "Neat.\nA coin."


def test_a_prize_goes_with_the_tie_that_earned_it(game, john):
    talk = roll(john, "check", 0, difficulty=2).say(john, "confirm").rule("console", text="A coin.")
    assert talk.rule("difficulty", difficulty=1)["quote"] == ""


def test_a_wider_success_does_not_make_a_burnt_boost_again(game, john):
    support = john.move("support", text="Aimed", kind="boost", target=john.id).rule("agree")
    defend(support, john, 1).say(john, "confirm")
    game.fight.end_round()
    talk = roll(john, "check", 0)
    talk.say(john, "boost", boost=first_choice(talk, john, "boost"))
    support.rule("difficulty", difficulty=1)
    assert game.aspects() == {}


def test_each_modifier_that_can_be_fixed_says_whose_it_is(game, john):
    talk = hit(john, 2).say(john, "mark")
    prompts = talk.seen_by(game.cast.gm)["prompts"]
    amend = next(each for prompt in prompts for each in prompt["options"] if each["key"] == "amend")
    owners = {(key[0], label.split(" · ")[0]) for key, label in amend["inputs"][0]["choices"].items()}
    assert owners == {("0", "Fabrício"), ("1", "John")}


def test_a_vetoed_boost_was_never_burnt(game, john):
    game.place("Aimed", kind="boost", character=john.id)
    talk = roll(john, "check", 0)
    talk.say(john, "boost", boost=first_choice(talk, john, "boost"))
    talk.rule("veto", part=first_choice(talk, game.cast.gm, "veto"))
    assert list(game.aspects()) == ["Aimed"]
    assert (standing(game, "aspect.placed"), standing(game, "aspect.removed")) == (1, 0)


def test_a_roll_cannot_use_the_consequence_that_it_caused(game, john):
    talk = hit(john, 2).say(john, "medium", text="Cut")
    refused = game.refusal(talk.rule, "impose", aspect=john.ref("consequences", "medium"))
    assert refused == (409, "own_outcome")


def test_a_hit_is_not_overruled_while_a_later_edit_leans_on_it(game, john):
    talk = hit(john, 2).say(john, "medium", text="Cut")
    john.run_by(game.cast.gm).write(consequences={"medium": {"text": "Festering cut"}})
    assert game.refusal(talk.rule, "amend", part="0.new", value=-6) == (409, "changed_since")
    game.undo()
    talk.rule("amend", part="0.new", value=-6)
    assert john.consequences == {}


def test_an_old_hit_is_overruled_without_freeing_the_boxes_of_a_later_one(game, john):
    first = hit(john, 2).say(john, "mark")
    game.end_scene(game.scene)
    hit(john, 2).say(john, "mark")
    first.rule("amend", part="0.new", value=-6)
    assert john.stress == 2


def test_a_consequence_is_imposed_with_no_refusal(game, john, drone):
    hit(john, 2).say(john, "medium", text="Concussed")
    talk = roll(john, "check", 0, difficulty=1).say(john, "confirm")
    talk.rule("impose", aspect=john.ref("consequences", "medium"))
    assert (talk["verdict"], talk["waiting"], modifiers(talk)[-1]) == ("failure", False, ("Concussed", -2))


def test_a_secret_aspect_that_is_imposed_stays_secret(game, john):
    secret = game.place("Poisoned rations", hidden=True)["ref"]
    talk = roll(john, "check", 0).rule("impose", aspect=secret)
    volley(game, 0, 0, 0, 0, **{f"attacker_{john.id}": game.unseen.id})
    told = json.dumps(
        [talk.seen_by(john), game.cast.owner.feed(), call(john.player, "get", game.path + "exchanges/")]
    )
    told += game.cast.owner.pages.get(game.cast.table).text
    assert [word for word in ("Poisoned", HIDDEN_NAME) if word in told] == []


def test_support_is_agreed_first_and_then_counts_for_the_whole_squad(game, john, drone):
    talk = john.move("support", text="Shield wall", scope="block", bonus=3, whole_squad=True)
    assert talk.options(john) == {}
    defend(talk.rule("agree", bonus=1, lasts="round"), john, 1).say(john, "confirm")
    assert modifiers(hit(game.squad[0], 2), 1) == [("Shield wall", 1)]
    assert modifiers(hit(john, 2), 1) == []
    game.fight.end_round()
    assert game.aspects() == {}
    assert john.move("support", text="Air strike").rule("refuse")["verdict"] == "refused"


def test_a_hostile_support_can_be_defended_against(game, john, drone):
    talk = drone.move("support", text="Pinned", kind="aspect", target=john.id).rule("agree", opposed=True)
    defend(defend(talk, drone, 2), john, 0).say(john, "confirm")
    assert game.aspects()["Pinned"]["character"]["id"] == john.id


def test_a_scene_clears_stress_and_an_episode_only_the_consequences_that_are_ticked(game, john):
    game.start_session()
    hit(john, 6).say(john, "light", text="Cut").say(john, "medium", text="Limp").say(john, "mark")
    game.end_scene(game.scene)
    assert (john.stress, len(john.consequences)) == (0, 2)
    path = game.path + "session/end/"
    game.gm("post", path, also=[game.chores(path)["Remove “Cut”"]])
    assert john.consequences == {"medium": "Limp"}


def test_names_and_trackers_change_mid_campaign(game, john):
    game.set_options(will_name="Nerve", trackers=["Heat"], boxes=2, attributes=[])
    sheet = game.cast.sheet(john.character)
    assert [(str(each.label), each.boxes) for each in sheet.fields.values() if each.kind == "track"][2] == (
        "Heat",
        2,
    )
    assert modifiers(roll(john, "check", 0, trait="will")) == [("Nerve", 1)]
    assert john["attributes"]["Aim"] == 2


@pytest.mark.parametrize(
    ("typed", "total"),
    [("+ + + +", 4), ("+ + - 0", 1), ("++−o", 1), ("+1 +1 -1 0", 1), ("3 3 1 2", 1), ("1 1 1 0", None)],
)
def test_real_dice_are_typed_as_signs_or_as_the_faces_of_d3(game, john, typed, total):
    john.player.pages.post(reverse("move", args=[john.id, "check"]), {"dice": typed})
    made = call(john.player, "get", game.path + "exchanges/")["results"]
    assert [each["rolls"][0]["dice_total"] for each in made] == ([] if total is None else [total])


def test_like_aspects_and_like_rolls_can_be_told_apart(game, john, drone):
    for more in {}, {}, {"uses": 2}, {"character": john.id}:
        game.place("Smoke", scene=game.scene, **more)
    (prompt,) = [each for each in volley(game, 0, 0, 0, 0)["prompts"] if each["key"] == "gm"]
    impose = next(each for each in prompt["options"] if each["key"] == "impose")
    rolls, aspects = (list(each["choices"].values()) for each in impose["inputs"])
    assert sorted(aspects) == [
        "Smoke · John",
        "Smoke · Scene (1)",
        "Smoke · Scene (2)",
        "Smoke · Uses left: 2",
    ]
    assert rolls[:2] == ["Fabrício · Attack · John", "Fabrício · Attack · Trooper"]


def test_a_check_has_a_difficulty_or_an_opponent_but_not_both(game, john, drone):
    assert game.refusal(john.move, "check", difficulty=2, opponent=drone.id) == (400, "unused")


@pytest.mark.parametrize(
    "terms",
    [
        {"kind": "aspect", "bonus": 3},
        {"kind": "aspect", "scope": "attack"},
        {"kind": "aspect", "whole_squad": True},
        {"kind": "boost", "bonus": 3},
    ],
)
def test_a_support_is_refused_terms_that_would_not_count(game, john, terms):
    assert game.refusal(john.move, "support", text="Cover", **terms) == (400, "unused")


def test_a_support_for_a_squad_needs_a_player_to_lead_it(game, john, drone):
    assert game.refusal(john.move, "support", text="Pinned", target=drone.id, whole_squad=True)[0] == 400


@pytest.mark.parametrize(
    "terms",
    [{"kind": "aspect", "bonus": 5}, {"opposed": True, "difficulty": 4}, {"lasts": "conflict", "left": 2}],
)
def test_the_gm_is_refused_terms_that_would_not_count(game, john, drone, terms):
    talk = john.move("support", text="Pinned", bonus=-2, target=drone.id)
    assert game.refusal(talk.rule, "agree", **terms) == (400, "unused")
    talk.rule("agree", kind="aspect")


def test_a_boost_lasts_as_long_as_the_gm_agreed(game, john):
    talk = john.move("support", text="Aimed", kind="boost").rule("agree", lasts="round")
    defend(talk, john, 1).say(john, "confirm")
    assert game.aspects()["Aimed"]["lasts"] == "round"


def test_a_consequence_that_is_an_aspect_is_refused_a_penalty(game, john):
    talk = hit(john, 2)
    for details in {"bonus": -3}, {"scope": "attack"}:
        assert game.refusal(talk.say, john, "light", text="Sprain", **details) == (400, "unused")


@pytest.mark.parametrize(
    "details",
    [
        {"bonus": -1},
        {"scope": "attack"},
        {"kind": "boost", "uses": 2},
        {"kind": "modifier", "whole_squad": True},
    ],
)
def test_a_placed_aspect_is_refused_details_that_would_not_count(game, details):
    assert game.refusal(game.place, "Fog", **details) == (400, "unused")
    fog = game.place("Fog")["id"]
    assert game.refusal(game.gm, "patch", f"aspects/{fog}/", **details) == (400, "unused")


def test_a_modifier_becomes_an_aspect_though_the_form_sends_its_bonus_back(game):
    fog = game.place("Fog", kind="modifier", bonus=-2)["id"]
    assert game.gm("patch", f"aspects/{fog}/", kind="aspect", bonus=-2)["details"]["kind"] == "aspect"
