import json
import re

import pytest
from django.urls import reverse

from journal.actions import say
from tests.play.game import Game, Refusal, call
from tests.systems.casts import gather_for, write_garra

CLAW = (3, 5, 6, 8, 10, 1)
DODGE = (1, 4, 2, 6, 1, 7, 9, 2)


@pytest.fixture
def game(db, dice):
    game = Game(write_garra(gather_for("werewolf")), dice)
    game.scene = game.open_scene("The dam", game.captain, game.unseen)
    return game


@pytest.fixture
def garra(game):
    return game.iara


@pytest.fixture
def enemy(game):
    return game.captain


def roll(hero, faces, move="test", **inputs):
    hero.game.dice(*faces)
    return hero.move(move, **inputs)


def hurt(hero, amount, kind):
    return hero.run_by(hero.game.cast.gm).move("damage", amount=amount, kind=kind)


def clawed(enemy, garra, damage):
    talk = roll(enemy, CLAW, "attack", target=garra.id)
    garra.game.dice(*DODGE, *damage)
    return talk.say(garra, "dodge")


def test_a_proposed_roll_waits_and_its_difficulty_stays_hidden(game, garra):
    talk = roll(garra, (6, 6, 2, 3, 4), trait="stealth", why="I keep low.")
    assert (talk["verdict"], talk.totals, talk["quote"]) == ("", [None], "I keep low.")
    assert talk.options(garra) == {}
    assert talk.rule("allow", difficulty=7)["verdict"] == "failure"
    assert talk.rule("amend", difficulty=6).totals == [2]
    seen = talk.seen_by(garra)
    assert (seen["verdict"], seen["rolls"][0]["total"], seen["rolls"][0]["dice"]) == (
        "success",
        None,
        [6, 6, 2, 3, 4],
    )
    told = json.dumps(game.cast.owner.feed()) + game.cast.owner.pages.get(game.cast.table).text
    assert [
        word for word in ("Difficulty 6", "Difficulty 7", '"difficulty"', "a success") if word in told
    ] == []


@pytest.mark.parametrize(("shown", "total", "difficulty"), [("successes", 2, None), ("all", 2, 6)])
def test_the_gm_can_tell_more(garra, shown, total, difficulty):
    (seen,) = roll(garra, (6, 6, 2, 3)).rule("allow", shown=shown).seen_by(garra)["rolls"]
    assert (seen["total"], seen.get("difficulty")) == (total, difficulty)


def test_a_player_cannot_set_a_difficulty(game, garra):
    assert game.refusal(garra.move, "test", difficulty=2)[0] == 400


def test_a_refused_roll_stays_as_void(garra):
    seen = roll(garra, (6, 6, 2, 3)).rule("refuse").seen_by(garra)
    assert (seen["verdict"], seen["rolls"][0]["dice"]) == ("void", [6, 6, 2, 3])


def test_a_called_test_is_ruled_at_once_unless_the_player_offers_another(game, garra):
    def called():
        return garra.run_by(game.cast.gm).move("call", attribute="wits", trait="Blefar", difficulty=8)

    talk = called()
    game.dice(7)
    assert talk.say(garra, "roll")["verdict"] == "failure"
    game.dice(7, 2, 2, 2, 2)
    talk = called().say(garra, "roll", attribute="dexterity", trait="stealth")
    assert (talk["verdict"], talk.rule("allow", difficulty=7)["verdict"]) == ("", "success")
    assert called().rule("waive")["verdict"] == "waived"


@pytest.mark.parametrize("offer", [{"modifier": 1}, {"attribute": "stamina"}])
def test_a_called_test_keeps_its_terms_when_the_player_rolls_another_way(game, garra, offer):
    talk = garra.run_by(game.cast.gm).move("call", attribute="wits", difficulty=10, shown="all")
    game.dice(7, 7)
    allow = talk.say(garra, "roll", **offer).options(game.cast.gm)["allow"]
    assert allow["shortcuts"][0]["inputs"] == {"difficulty": 10}
    seen = talk.rule("allow").seen_by(garra)
    assert (seen["verdict"], seen["rolls"][0]["difficulty"]) == ("failure", 10)


def test_an_npcs_pool_is_not_told(game, enemy, garra):
    seen = roll(enemy, CLAW, "attack", target=garra.id).seen_by(garra)["rolls"][0]
    assert (seen["total"], "dice" in seen) == (2, False)
    rolled = [event["data"] for event in game.cast.owner.feed() if event["kind"] == "dice.rolled"]
    assert [(each["total"], "dice" in each) for each in rolled] == [(None, False)]


def test_pain_takes_dice_and_the_worst_level_counts(game, garra):
    garra.write(health="cglgg")
    assert garra["health"] == "GGGLC"
    assert roll(garra, (6, 6))["rolls"][0]["dice"] == [6, 6]
    garra.write(health="G" * 7)
    assert game.refusal(garra.move, "test", modifier=3)[1] == "no_dice"
    assert roll(garra.run_by(game.cast.gm), (9,), modifier=1)["verdict"] == "success"


def test_pain_takes_extra_dice_too_and_the_sum_names_both(garra):
    garra.write(health="LLLL")
    (told,) = roll(garra, (6, 6), attribute="wits", modifier=2)["rolls"]
    assert (told["dice"], told["sum"]) == ([6], "Wits · Extra dice +2 · pain −2")


def test_an_npcs_extra_dice_are_not_told(garra, enemy):
    talk = roll(enemy, (*CLAW, 2), "attack", target=garra.id, modifier=1)
    assert "Extra dice +1" in talk["rolls"][0]["sum"]
    assert "Extra dice" not in talk.seen_by(garra)["rolls"][0]["sum"]


def test_only_the_gm_is_offered_the_rolls_of_the_incapacitated(game, garra, enemy):
    game.start_conflict(game.scene).put(garra, position=0)
    garra.write(health="L" * 7)
    by_gm, rolls = garra.run_by(game.cast.gm), {"attack", "test", "shift", "cross"}
    assert (rolls & garra.moves().keys(), rolls - by_gm.moves().keys()) == (set(), set())
    assert "/moves/attack/" not in game.cast.owner.pages.get(game.cast.table).text
    assert list(roll(enemy, CLAW, "attack", target=garra.id).options(garra)) == ["stand"]
    called = by_gm.move("call")
    assert (called.options(garra), list(called.options(game.cast.gm))) == ({}, ["roll"])


def test_the_forms_say_how_many_real_dice_to_roll(game, garra, enemy):
    def form(person, name, *args, **query):
        return person.pages.get(reverse(name, args=args), query).text

    owner = game.cast.owner
    assert "Dice to roll: 4" in form(owner, "move", garra.id, "test")
    assert "Dice to roll: 7" in form(owner, "move", garra.id, "test", outlook=1, trait="stealth", modifier=2)
    for move, size in ("attack", 4), ("shift", 3), ("cross", 3):
        assert f"Dice to roll: {size}" in form(owner, "move", garra.id, move)
    for talk, answer, size in [
        (enemy.move("attack", target=garra.id, dice=CLAW), "dodge", 8),
        (hurt(garra, 2, "L"), "soak", 2),
        (garra.run_by(game.cast.gm).move("call", attribute="wits"), "roll", 1),
    ]:
        assert f"Dice to roll: {size}" in form(owner, "answer", talk["id"], talk["step"], answer, answer)


def test_a_wrong_number_of_real_dice_is_told_the_right_one(garra):
    with pytest.raises(Refusal, match="This roll takes 4 dice"):
        garra.move("test", dice=[7])


def test_no_faces_are_asked_for_a_hit_with_no_damage_dice(game, enemy, garra):
    talk = enemy.move("attack", target=garra.id, dice=CLAW, damage_dice=0).say(garra, "stand")
    assert list(talk.options(game.cast.gm)) == ["damage"]


@pytest.mark.parametrize(
    "sheet",
    [
        {"attributes": {"wits": 6}},
        {"attributes": {"wits": 0}},
        {"abilities": {"law": -1}},
        {"rage": 5},
        {"health": "A"},
        {"form": "bat"},
    ],
)
def test_a_value_out_of_range_is_refused(game, garra, sheet):
    assert game.refusal(garra.write, **sheet)[0] == 400


def test_changing_form_takes_the_turn_and_changes_pools_but_not_the_sheet(game, garra):
    fight = game.start_conflict(game.scene)
    fight.put(garra, position=0)
    talk = roll(garra, (6, 2, 3), "shift", into="crinos")
    assert (garra["form"], garra["attributes"]["strength"], fight.turn != garra.id) == ("crinos", 3, True)
    assert len(roll(garra, (2,) * 7, attribute="strength")["rolls"][0]["dice"]) == 7
    talk.rule("amend", difficulty=7)
    assert (garra["form"], fight.turn != garra.id) == ("homid", True)


def test_the_gauntlet_thickens_with_each_failure(game, garra):
    roll(garra, (8, 2, 3), "cross").rule("allow", difficulty=9)
    second = roll(garra, (9, 2, 3), "cross").rule("allow", difficulty=9)
    assert (second["rolls"][0]["difficulty"], garra["failed_crossings"], garra["place"]) == (
        10,
        2,
        "tellurian",
    )
    second.rule("amend", difficulty=8)
    assert (garra["failed_crossings"], garra["place"]) == (0, "umbra")
    roll(garra, (1, 2, 3), "cross").rule("allow")
    assert (garra["place"], "cross" in garra.moves()) == ("stuck", False)


def test_a_new_place_forgets_earlier_failures(garra):
    roll(garra, (2, 2, 3), "cross").rule("allow")
    roll(garra, (2, 2, 3), "cross").rule("allow")
    third = roll(garra, (6, 2, 3), "cross").rule("allow", difficulty=7, new_place=True)
    assert (third["rolls"][0]["difficulty"], garra["failed_crossings"]) == (7, 1)
    assert (third.rule("amend", new_place=False)["rolls"][0]["difficulty"], garra["failed_crossings"]) == (
        9,
        3,
    )


@pytest.mark.parametrize(("first", "place"), [((1, 2, 3), "stuck"), ((9, 2, 3), "umbra")])
def test_a_waiting_crossing_moves_nobody_who_has_moved_since(garra, first, place):
    earlier, later = roll(garra, first, "cross"), roll(garra, (7, 2, 3), "cross")
    earlier.rule("allow")
    assert later.rule("allow")["lines"] == ["Garra has moved since, so this roll changes nothing."]
    later.rule("amend", difficulty=9)
    assert (garra["place"], garra["failed_crossings"]) == (place, int(place == "stuck"))


def test_a_waiting_crossing_counts_the_failures_since(garra):
    earlier, later = roll(garra, (2, 2, 3), "cross"), roll(garra, (6, 2, 3), "cross")
    earlier.rule("allow")
    assert (later.rule("allow")["verdict"], garra["failed_crossings"]) == ("failure", 2)


def test_only_the_gm_frees_someone_who_is_stuck(game, garra):
    roll(garra, (1, 2, 3), "cross").rule("allow")
    assert game.refusal(garra.write, place="umbra") == (403, "gm_only")
    assert game.refusal(garra.write, failed_crossings=0) == (403, "gm_only")
    assert game.refusal(garra.move, "free", side="umbra") == (403, "gm_only")
    garra.run_by(game.cast.gm).move("free", side="umbra")
    assert garra["place"] == "umbra"


def test_the_printed_uses_of_points_are_an_option(game, garra):
    assert game.refusal(garra.move, "rage-shift", into="crinos")[1] == "not_offered"
    assert game.refusal(garra.move, "test", willpower=True)[0] == 400
    game.set_options(printed_spending=True)
    talk = roll(garra, (1, 1, 2, 3), willpower=True).rule("allow")
    assert (talk.totals, talk.rule("amend", difficulty=8).totals, garra["willpower"]) == ([1], [1], 4)
    garra.move("rage-shift", into="crinos")
    assert (garra["form"], garra["rage"]) == ("crinos", 3)


def test_an_attack_with_real_dice_asks_for_those_of_its_damage(game, enemy, garra):
    talk = enemy.move("attack", target=garra.id, dice=CLAW).say(garra, "stand")
    assert game.refusal(talk.say, enemy, "roll", dice=[7, 8])[1] == "wrong_dice"
    assert talk.say(enemy, "roll", dice=[7, 8, 2, 2]).rule("damage")["damage"] == 2


def test_opening_a_scene_refills_all_but_the_exceptions(game, garra):
    game.end_scene(game.scene)
    garra.write(rage=1, gnosis=1, health="L")
    scene = game.prepare_scene("The caern")
    due = game.chores(f"scenes/{scene}/open/")
    game.gm("post", f"scenes/{scene}/open/", keep=[due["Gnosis → 3"]])
    assert (garra["rage"], garra["gnosis"], garra["health"]) == (4, 1, "L")
    game.gm("post", f"scenes/{scene}/open/")
    assert garra["gnosis"] == 1


def test_the_sources_claw_gets_through_and_cannot_be_soaked(game, enemy, garra):
    before = game.state()
    talk = clawed(enemy, garra, (7, 8, 9, 2))
    assert talk.totals == [2, 1, 3]
    assert (talk.rule("damage")["damage"], garra["health"]) == (3, "GGG")
    talk.undo()
    assert game.state() == before


def test_the_gm_changes_the_kind_and_active_gifts_help_to_soak(game, enemy, garra):
    garra.write(gifts=[{"name": "Bark", "soak": 1, "active": True}, {"name": "Asleep", "soak": 5}])
    talk = clawed(enemy, garra, (7, 8, 9, 2)).rule("damage", kind="L")
    game.dice(6, 7, 3)
    assert (talk.say(garra, "soak")["damage"], garra["health"]) == (1, "L")
    assert talk.rule("amend", difficulty=7)["verdict"] == "miss"
    assert garra["health"] == ""


def test_an_amended_attack_keeps_the_dice_of_its_soak(game, enemy, garra):
    talk = clawed(enemy, garra, (7, 8, 9, 2)).rule("damage", kind="L")
    game.dice(6, 3)
    talk.say(garra, "soak").rule("amend").rule("damage", kind="C", amount=4)
    assert (talk["rolls"][-1]["dice"], talk["waiting"], garra["health"]) == ([6, 3], False, "CCC")
    assert (talk.rule("amend").rule("damage", kind="G")["damage"], len(talk["rolls"])) == (3, 3)


def test_options_add_damage_dice_and_roll_the_soak(game, enemy, garra):
    game.set_options(margin_adds_damage=True, auto_soak=True, soak_aggravated=True)
    talk = roll(enemy, CLAW, "attack", target=garra.id)
    game.dice(7, 7, 7, 7, 7, 10, 2)
    assert talk.say(garra, "stand").rule("damage").totals == [2, 5, 2]
    assert garra["health"] == "GGG"


def test_an_overflow_is_put_to_the_gm(game, garra):
    fight = game.start_conflict(game.scene)
    garra.write(health="CCCCCC")
    talk = hurt(garra, 3, "G")
    assert (garra["health"], fight.out, list(talk.options(game.cast.gm))) == ("GGGCCCC", {}, ["hold", "out"])
    talk.rule("out")
    assert fight.out == {garra.id: "taken_out"}


def test_excess_bashing_can_turn_lethal(game, garra):
    game.set_options(excess_upgrades=True)
    garra.write(health="CCCCCC")
    hurt(garra, 3, "C").say(garra, "take")
    assert garra["health"] == "LLCCCCC"


def test_werewolves_regenerate_and_humans_do_not(game, garra, enemy):
    garra.write(health="GLC")
    enemy.write(health="C")
    fight = game.start_conflict(game.scene)
    fight.put(garra, position=0)
    fight.end_round()
    assert (garra["health"], enemy["health"]) == ("GL", "C")
    game.undo()
    assert garra["health"] == "GLC"
    garra.move("concentrate")
    assert (garra["health"], fight.turn != garra.id, "concentrate" in garra.moves()) == ("GC", True, False)


def test_points_come_back_between_scenes_and_wounds_stay(game, garra):
    garra.run_by(game.cast.gm).write(health="G", failed_crossings=2)
    garra.move("spend", pool="rage", amount=3)
    assert game.refusal(garra.move, "spend", pool="rage", amount=2)[1] == "pool_too_low"
    game.end_scene(game.scene)
    assert (garra["rage"], garra["health"], garra["failed_crossings"]) == (4, "G", 0)


def test_a_post_keeps_its_signature_and_an_npcs_is_secret(game, garra, enemy):
    garra.write(health="GC", rage=3)
    say(game.cast.owner.member, "I howl.", garra.id)
    say(game.cast.gm.member, "So do I.", enemy.id)
    garra.write(health="", rage=4)
    hers, his = (event["data"] for event in game.cast.other.feed() if event["kind"] == "chat.said")
    lines = hers["signature"].splitlines()
    assert lines[3:6] == ["Furia", "[X] " * 4 + "[ ] " * 5 + "[ ]", "(X) " * 3 + "( ) " * 6 + "( )"]
    assert lines[9:14] == [
        "",
        "Niveis de Vitalidade",
        "(G) - Escoriado",
        "(C) - Machucado (-1)",
        "( ) - Ferido (-1)",
    ]
    assert "signature" not in his
    assert "Furia" not in json.dumps(call(garra.player, "get", enemy.path))


@pytest.mark.parametrize(
    ("wounds", "days", "left", "lines"),
    [
        ("GGGL", 2, "G", ["Aggravated −2", "Lethal −1"]),
        ("GLLC", 30, "", ["Aggravated −1", "Lethal −2", "Bashing −1"]),
        ("LL", 1, "", ["Lethal −2"]),
    ],
)
def test_rest_heals_an_aggravated_wound_a_day_and_all_that_regenerates(
    game, garra, wounds, days, left, lines
):
    garra.write(health=wounds)
    talk = garra.run_by(game.cast.gm).move("rest", days=days)
    assert (garra["health"], talk["lines"]) == (left, lines)


def test_a_human_does_not_regenerate_at_rest(enemy):
    enemy.write(health="GLC")
    enemy.move("rest", days=30)
    assert (enemy["health"], "rest" in enemy.moves()) == ("LC", False)


def test_an_amended_margin_changes_the_number_of_damage_dice_and_keeps_their_faces(game, enemy, garra):
    game.set_options(margin_adds_damage=True)
    talk = roll(enemy, (6, 7, 8, 2, 2, 2), "attack", target=garra.id, difficulty=7, damage_dice=1)
    game.dice(9, 3)
    assert talk.rule("stand")["rolls"][1]["dice"] == [9, 3]
    assert talk.rule("amend", difficulty=8)["rolls"][1]["dice"] == [9]
    game.dice(5)
    assert talk.rule("amend", difficulty=6)["rolls"][1]["dice"] == [9, 3, 5]


def test_the_odds_of_a_hit_need_the_targets_sheet(game, garra, enemy):
    assert garra.odds("attack", target=enemy.id)["chance"] is None
    garra.write(attributes={"dexterity": 1}, abilities={"dodge": 0})
    # One die each: a 10 beats anything but a 10, and 6 to 9 beat 1 to 5.
    assert enemy.odds("attack", target=garra.id, modifier=-5)["chance"] == pytest.approx(
        0.1 * 0.9 + 0.4 * 0.5
    )


def test_the_options_for_pain_ones_shifting_and_gnosis(game, garra):
    game.set_options(
        pain_everywhere=True, ones_spare_damage=True, printed_shifting=True, temporary_gnosis=True
    )
    garra.write(form="glabro", gnosis=2, health="CC")
    assert roll(garra, (6, 2, 2, 2), "shift", into="homid")["verdict"] == "failure"
    assert roll(garra, (5,), "cross")["rolls"][0]["dice"] == [5]
    game.dice(1, 6, 2)
    talk = hurt(garra, 1, "L").say(garra, "soak")
    assert (talk["rolls"][0]["dice"], talk["damage"]) == ([1, 6, 2], 0)


@pytest.mark.parametrize(("usual", "offered"), [(6, "4 5 6 7 8 9"), (10, "4 5 6 7 8 9 10")])
def test_the_difficulties_stand_in_order_with_the_usual_one_marked(game, garra, usual, offered):
    talk = garra.run_by(game.cast.gm).move("call", attribute="wits", difficulty=usual)
    game.dice(7, 7)
    talk.say(garra, "roll", modifier=1)
    table = game.cast.gm.pages.get(game.cast.table).text
    buttons = re.findall(r'<button type="button"( class="go")? [^>]*difficulty[^>]*>(\d+)<', table)
    assert [label for _marked, label in buttons] == offered.split()
    assert [label for marked, label in buttons if marked] == [str(usual)]
