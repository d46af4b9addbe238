"""A defined roll from its form to its effects."""

import pytest

from campaigns import actions as campaigns
from tests.cast import page_of
from tests.defined.skirmish import TEXT, answer, labels, roll
from tests.sums import check_sums


def test_a_pick_is_rolled_against_and_told(game):
    game.iara.write(stats={"str": 12})
    talk = roll(game.iara, "save", 12, stat="Strength")
    assert (talk["title"], talk["verdict"], talk["total"], talk["waiting"]) == (
        "John · Save",
        "pass",
        12,
        False,
    )
    assert talk["rolls"][0]["sum"] == "1d20 · Strength 12"
    assert game.iara.odds("save", stat="str")["outcomes"] == {"pass": 0.6, "fail": 0.4}
    assert game.refusal(game.iara.move, "save", stat="Charm") == (400, "invalid")


def test_an_outcome_has_its_words_and_effects_and_is_undone_whole(game):
    before = game.state()
    talk = roll(game.iara, "check", 1, difficulty=5, aim="Over the wall")
    assert (talk["verdict"], talk["flags"], talk["quote"]) == ("failure", ["fumble"], "Over the wall")
    assert talk["lines"] == ["HP −1", "Mood → Furious", "Supply → d6"]
    assert (game.iara["hp"], game.iara["mood"], game.iara["supply"]) == (2, "furious", 6)
    check_sums(game.cast.campaign, game.cast.owner.member)
    talk.undo()
    assert game.state() == before


def test_an_effect_stops_at_the_end_of_its_field(game):
    game.iara.write(hp=0, wounds="DD")
    assert roll(game.iara, "check", 2, difficulty=5)["lines"] == ["Mood → Furious"]
    assert roll(game.iara, "save", 20)["lines"] == []
    assert (game.iara["hp"], game.iara["wounds"]) == (0, "DD")


def test_an_option_before_the_dice_is_paid_for_and_changes_them(game):
    assert game.iara.moves()["check"]["focus"]["label"] == "Focus (Stress: 2)"
    assert game.iara.odds("check", difficulty=11, focus=True)["chance"] == 0.75
    talk = roll(game.iara, "check", 3, 15, difficulty=11, focus=True)
    assert (talk["total"], talk["options"], game.iara["stress"]) == (25, ["focus"], [True, True, False])
    assert game.refusal(game.iara.move, "check", difficulty=11, focus=True) == (409, "pool_too_low")


def test_an_outcome_waits_for_an_option_after_the_dice(game):
    game.iara.write(braced=True)
    talk = roll(game.iara, "check", 8, difficulty=10)
    assert (talk["verdict"], talk["waiting"], game.iara["hp"]) == ("failure", True, 3)
    assert labels(talk, game.iara) == {"stand": "Keep: Failure", "spur": "Spur → Success"}
    assert game.refusal(talk.send, game.cast.other, talk["step"], "choose", "spur") == (409, "out_of_turn")
    talk.say(game.iara, "spur")
    assert (talk["verdict"], talk["total"], talk["waiting"]) == ("success", 21, False)
    assert (game.iara["braced"], game.iara["hp"]) == (False, 3)


def test_to_keep_the_roll_settles_it(game):
    game.iara.write(braced=True)
    roll(game.iara, "check", 8, difficulty=10).say(game.iara, "stand")
    assert (game.iara["braced"], game.iara["hp"]) == (True, 2)


def test_dice_that_depend_on_the_gm_wait_for_them(game):
    assert game.iara.moves()["pool"] == {}
    talk = game.iara.move("pool")
    assert (talk["rolls"], talk["prompts"][0]["waiting_for"]) == ([], "the GM")
    assert [each["label"] for each in talk.options(game.cast.gm)["set"]["shortcuts"]] == ["Near", "Far"]
    answer(talk, game.cast.gm, "set", 2, 6, range="far")
    assert [(each["name"], each["dice"]) for each in talk["rolls"]] == [("Base", [2]), ("Kit", [6])]
    assert talk["rolls"][1]["total_name"] == "1"
    assert [each["throws"][0]["counted"] for each in talk["rolls"]] == [[], [0]]


def test_rerolled_and_exploded_dice_are_marked_as_typed_ones_are(game):
    wild = '[[rolls]]\nkey = "wild"\ndice = [{ key = "die", count = 2, reroll = "face = 1", explode = true }]'
    campaigns.save_game(game.cast.gm.member, TEXT + wild)
    [throw] = roll(game.iara, "wild", 6, 1, 6, 2, 3)["rolls"][0]["throws"]
    assert (throw["faces"], throw["rerolled"], throw["exploded"]) == ([6, 1, 2, 6, 3], [1], [0, 3])


def test_a_push_rerolls_some_faces_once_and_its_effects_read_the_new_ones(game):
    talk = answer(game.iara.move("pool"), game.cast.gm, "set", 1, 3, 4, 5, range="near")
    assert labels(talk, game.iara)["push"] == "Push (Luck: 1) · 42%"
    answer(talk, game.iara, "push", 1, 6, 2)
    assert ([each["dice"] for each in talk["rolls"]], talk["waiting"]) == ([[1, 1, 6], [2]], False)
    assert (talk["verdict"], game.iara["luck"], game.iara["stats"]["str"]) == ("success", 0, 8)


def test_real_dice_are_entered_and_counted(game):
    assert game.iara.move("save", dice=[7])["rolls"][0]["entered"]
    for faces in [], [7, 7], [21]:
        assert game.refusal(game.iara.move, "save", dice=faces) == (400, "wrong_dice")
    talk = game.iara.move("pool").rule("set", range="far", dice=[2, 3])
    assert talk.say(game.iara, "push", dice=[6, 6])["total"] == 2


def test_a_hit_offers_its_damage_which_goes_down_the_chain(game):
    fight, before = game.start_conflict(game.open_scene("Ford", game.captain)), game.state()
    talk = roll(game.iara, "attack", 12, opponent=game.captain.id)
    assert (talk["title"], talk["quote"]) == ("John · Attack → Fabrício", "The arrow sings.")
    assert (list(talk.options(game.iara)), game.iara["gear"][0]["ammo"]) == (["roll"], 1)
    assert talk["prompts"][0]["detail"] == "Attack: Hit\nSize d8"
    answer(talk, game.iara, "roll", 6)
    assert (game.captain["hp"], game.captain["stats"]["str"], fight.turn) == (0, 8, game.iara.id)
    asked = talk.seen_by(game.cast.gm)["prompts"][0]
    assert (asked["question"], asked["detail"]) == ("Fabrício · Save", "Strength 8")
    answer(talk, game.captain, "roll", 9)
    assert [each["outcome"] for each in talk["follow_ups"]] == [None, "fail"]
    assert (game.captain["wounds"], talk["waiting"], fight.turn) == ("L", False, game.captain.id)
    talk.undo()
    assert game.state() == before


def test_harm_that_nothing_takes_puts_one_out(game):
    fight = game.start_conflict(game.open_scene("Ford", game.captain))
    talk = game.captain.move("damage", amount=15)
    assert (talk["lines"], talk["waiting"]) == (["Amount 15", "HP −3", "Strength −10"], False)
    assert list(fight.out) == [game.captain.id]


def test_the_gm_overrules_an_outcome_and_the_cost_stays_paid(game):
    talk = roll(game.iara, "check", 2, 3, difficulty=10, focus=True)
    talk.rule("amend", outcome="success")
    assert (talk["verdict"], talk["lines"]) == ("success", ["Overruled by the GM", "Stress +2"])
    assert (game.iara["hp"], game.iara["mood"], sum(game.iara["stress"])) == (3, "calm", 2)
    talk.rule("amend", outcome="", difficulty=4)
    assert (talk["verdict"], game.iara["hp"]) == ("failure", 2)
    assert talk.rule("amend", bonus=1)["verdict"] == "success"


def test_overruling_a_hit_takes_back_all_that_followed(game):
    talk = answer(roll(game.iara, "attack", 12, opponent=game.captain.id), game.iara, "roll", 6)
    talk.rule("amend", outcome="miss")
    assert (talk["follow_ups"], talk["waiting"]) == ([], False)
    assert (game.captain["hp"], game.captain["stats"]["str"], game.iara["gear"][0]["ammo"]) == (3, 10, 1)


def test_the_gm_overrules_a_total_and_takes_that_back(game):
    talk = answer(roll(game.iara, "attack", 12, opponent=game.captain.id), game.iara, "roll", 3)
    assert (talk.rule("amend-2", total=2)["follow_ups"][0]["total"], game.captain["hp"]) == (2, 2)
    check_sums(game.cast.campaign, game.cast.owner.member)
    game.cast.gm.click(f"/{talk.path}{talk['step']}/gm/amend-2/", {"total": ""})
    assert game.captain["hp"] == 1


def test_a_roll_that_waits_for_a_deleted_character_can_be_skipped(game):
    talk = answer(roll(game.iara, "attack", 12, opponent=game.captain.id), game.iara, "roll", 6)
    game.gm("delete", game.captain.path)
    assert game.cast.gm.pages.get(game.cast.table).status_code == 200
    assert not talk.rule("skip")["waiting"]


def test_overruling_a_follow_up_leaves_what_led_to_it(game):
    talk = answer(game.iara.move("damage", amount=5), game.iara, "roll", 20)
    talk.rule("amend-2", outcome="pass")
    assert (game.iara["wounds"], game.iara["stats"]["str"]) == ("", 8)


def test_only_the_gm_skips_a_roll_that_is_not_optional(game):
    talk = game.iara.move("damage", amount=5)
    assert list(talk.options(game.iara)) == ["roll"]
    assert not talk.rule("skip")["waiting"]


def test_follow_ups_come_to_an_end(game):
    talk = roll(game.iara, "again", 1)
    while talk["waiting"]:
        answer(talk, game.iara, "roll", 1)
    assert len(talk["rolls"]) == 11


def test_a_roll_is_offered_only_where_it_can_be_made(game):
    assert list(game.iara.moves()) == ["save", "check", "pool", "omen", "attack", "again", "damage"]
    assert list(game.unseen.moves()) == ["save", "check", "pool", "omen", "damage"]
    assert game.refusal(game.iara.move, "blow", opponent=game.captain.id) == (409, "not_offered")


SPELL = """
[[rolls]]
key = "spell"
when = "not braced"
pay = "luck"
cost = "power"
inputs = [{ kind = "number", key = "power", low = 1, start = 1 }]
dice = [{ key = "die" }]
total = "die * power"
"""


def test_a_roll_can_have_a_condition_and_a_cost(game):
    campaigns.save_game(game.cast.gm.member, TEXT + SPELL)
    game.iara.write(luck=3)
    assert "Spell (Luck: 2)" in game.cast.owner.pages.get(page_of(game.cast.pc, "moves/spell/?power=2")).text
    assert roll(game.iara, "spell", 4, power=2).rule("amend", total=1)["lines"][-1] == "Luck −2"
    assert game.refusal(game.iara.move, "spell", power=2) == (409, "pool_too_low")
    game.iara.write(braced=True)
    assert "spell" not in game.iara.moves()
    assert game.refusal(game.iara.move, "spell") == (409, "not_offered")
    assert game.iara["luck"] == 1
    assert "Spell" not in game.cast.owner.pages.get(page_of(game.cast.pc, "moves/")).text


def test_the_list_of_moves_says_what_a_missing_one_lacks(game):
    campaigns.save_game(game.cast.gm.member, TEXT + SPELL.replace('cost = "power"', "cost = 2"))
    menu = game.cast.gm.pages.get(page_of(game.cast.hidden_npc, "moves/")).text
    assert "“Spell” costs more than is left of “Luck”." in menu
    assert "nothing to choose for “Weapon”" in menu


def test_a_number_that_is_set_is_told_by_its_new_value(game):
    empty = '[[rolls]]\nkey = "drop"\neffects = [{ do = "set", field = "guard", to = 0 }]'
    campaigns.save_game(game.cast.gm.member, TEXT + empty)
    assert [game.iara.move("drop")["lines"] for _ in range(2)] == [["Guard → 0"], []]


def test_rows_of_one_name_can_each_be_picked(game):
    game.iara.write(gear=[{"name": "Knife", "ammo": 1}, {"name": "Knife", "ammo": 5}])
    roll(game.iara, "attack", 1, opponent=game.captain.id, weapon="Knife (2)")
    assert [row["ammo"] for row in game.iara["gear"]] == [1, 4]


@pytest.mark.parametrize("key", ["save", "check", "pool", "attack", "damage"])
def test_its_dialog_opens(game, key):
    for person in game.cast.owner, game.cast.gm:
        assert "John ·" in person.pages.get(page_of(game.cast.pc, f"moves/{key}/?aimed=1")).text


def test_wounds_past_the_last_level_stay_until_they_heal(game):
    game.iara.write(wounds="DL")
    campaigns.save_game(game.cast.gm.member, TEXT.replace('["Hurt", "Maimed"]', '["Hurt"]'))
    assert roll(game.iara, "save", 20)["lines"] == []
    assert game.iara["wounds"] == "DL"
    game.iara.write(wounds="D")
    assert game.refusal(game.iara.write, wounds="DL") == (400, "invalid")
