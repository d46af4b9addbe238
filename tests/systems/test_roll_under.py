import json
from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from rules.systems.roll_under.target import Target
from rules.systems.roll_under.traits import GROUPS, SAMPLES
from tests.cast import HIDDEN_NAME, Person
from tests.play.game import Game, Talk, call
from tests.snapshots import remembered
from tests.systems.casts import gather_for, write_examples

CASES = json.loads((Path(__file__).parents[1] / "cases" / "roll-under.json").read_text())


@remembered
def opening():
    game = Game(write_examples(gather_for("roll-under")), dice=None)
    game.scene = game.open_scene("The alley", game.captain, game.unseen)
    return game


@pytest.fixture
def game(db, dice):
    return opening().with_dice(dice)


@pytest.fixture
def john(game):
    return game.iara


@pytest.fixture
def fabricio(game):
    return game.captain


def roll(hero, face, move="test", **inputs):
    hero.game.dice(face)
    return hero.move(move, **inputs)


def target_of(talk):
    return talk.seen_by(talk.game.cast.gm)["facts"]["target"]


def learn(hero, name, **cells):
    return call(hero.player, "post", hero.path + "lists/skills/", {"name": name, **cells})


def findings(hero):
    return [each["message"] for each in call(hero.player, "get", hero.path)["review"]["findings"]]


def gm_move(game, key, **inputs):
    return Talk(game, game.gm("post", f"{game.path}moves/{key}/", inputs=inputs))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_sources_cases(db, case):
    response = Person("bot").api.post(
        f"/api/v1/rules/roll-under/{case['rule']}/", case["given"], format="json"
    )
    if case["expect"] == "refused":
        assert response.status_code == 400
    else:
        assert {key: response.json()[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    ("target", "chance"),
    [
        (Target(4, 6), 0.3),
        (Target(4, 6, strictly_under=True), 0.2),
        (Target(3, 3), 0.5),
        (Target(20, 2), 0.9),
        (Target(1, 20), 0.1),
        (Target(9, 2, impossible=True), 0),
    ],
)
def test_the_odds(target, chance):
    assert float(target.odds.chance) == pytest.approx(chance)


def test_there_are_47_samples_in_eight_groups():
    assert (len(GROUPS), len(SAMPLES)) == (8, 47)


def test_the_sheet_derives_its_figures(john):
    assert [john[key] for key in ("hit_points", "skill_points", "melee_bonus", "ranged_bonus")] == [
        7,
        12,
        1,
        1,
    ]


def test_a_sample_brings_its_base_in_any_language(john):
    sword, threat = learn(john, "Espadas"), john["skills"][1]
    assert (sword["name"], sword["base"], sword["combat"]) == ("swords", "dexterity", True)
    assert (threat["base"], threat["combat"]) == ("willpower", False)


def test_a_new_character_is_told_what_is_left_and_what_is_too_much(john):
    assert findings(john) == ["8 points are left to spend."]
    john.write(attributes={"strength": 9})
    learn(john, "Pistolas", rank=8, base="dexterity", combat=True)
    assert findings(john) == [
        "5 points too many.",
        "Strength: a new character has from 1 to 8.",
        "“Pistolas” is invented, so the GM has a say.",
    ]


def test_an_npc_has_no_budget(game):
    game.unseen.write(attributes={"strength": 12})
    assert game.unseen["melee_bonus"] == 3
    assert game.gm("get", game.unseen.path)["review"] is None


@pytest.mark.parametrize(
    "attributes", [{"strength": -1}, {"strength": 10**6}, {"strength": "x"}, {"luck": 2}]
)
def test_a_score_out_of_range_is_refused(game, john, attributes):
    assert game.refusal(john.write, attributes=attributes)[0] == 400


def test_wounds_are_kept_when_the_maximum_changes(game, john):
    gm_move(game, "damage", amount="2", **{f"character_{john.id}": True})
    john.run_by(game.cast.gm).write(attributes={"constitution": 1})
    assert john["hit_points"] == 3
    game.undo()
    assert john["hit_points"] == 5


@pytest.mark.parametrize(
    ("inputs", "target"),
    [
        ({"trait": "intimidation"}, 4 - 6 + 5),  # a bare attribute doubles
        ({"trait": "willpower"}, 3 - 3 + 5),  # but not against another attribute
        ({"trait": "torture"}, 3 - 6 + 5),  # an untrained skill is still a skill
        ({"trait": "daggers"}, 6 - 2 + 5),  # nor in combat
        ({"trait": "fast_talk", "against": "willpower", "modifier": -1}, 5 - 1 - 6 + 5),
        ({"trait": "intimidation", "base": "strength", "against": "willpower"}, 5 - 6 + 5),
    ],
)
def test_the_target_against_an_opponent(john, fabricio, inputs, target):
    assert target_of(roll(john, 5, opponent=fabricio.id, **inputs)) == target


@pytest.mark.parametrize(("rank", "passive"), [(1, 6), (5, 8)])
def test_training_never_leaves_a_defender_worse_off(john, fabricio, rank, passive):
    learn(fabricio, "intimidation", rank=rank)
    assert target_of(roll(john, 5, trait="intimidation", opponent=fabricio.id)) == 4 - passive + 5


def test_a_fighter_defends_with_their_combat_skill_or_dodges(john, fabricio):
    learn(fabricio, "swords", rank=2)
    fabricio.write(attributes={"agility": 5})
    assert target_of(roll(john, 10, "attack", opponent=fabricio.id)) == 6 - 4 + 5
    assert target_of(roll(john, 10, "attack", opponent=fabricio.id, against="agility")) == 6 - 7 + 5


def test_a_player_is_not_told_a_target_that_gives_an_npc_away(game, john, fabricio):
    talk = roll(john, 3, trait="intimidation", opponent=fabricio.id)
    assert (talk["verdict"], talk["facts"], talk["lines"]) == ("success", {}, ["Intimidation"])
    assert talk.seen_by(game.cast.gm)["lines"] == ["Intimidation 4 − 6 + 5 → 3 or less"]
    assert "or less" not in json.dumps(game.cast.owner.feed())
    assert "or less" not in game.cast.owner.pages.get(game.cast.table).text
    before = john.odds("test", trait="intimidation", opponent=fabricio.id)
    fabricio.write(attributes={"willpower": 1})
    assert john.odds("test", trait="intimidation", opponent=fabricio.id) == before


def test_the_gm_rules_a_test_impossible_before_or_after(game, john):
    assert roll(john.run_by(game.cast.gm), 1, trait="strength", impossible=True)["verdict"] == "failure"
    talk = roll(john, 1, trait="strength", passive=30)
    assert talk["verdict"] == "success"
    assert talk.rule("amend", impossible=True)["verdict"] == "failure"


def test_some_skills_need_training(game, john):
    game.set_options(trained_only=["hacking"])
    assert game.refusal(john.move, "test", trait="hacking")[1] == "untrained"
    assert game.refusal(john.move, "test", trait="Juggling")[0] == 400


def test_the_skills_that_need_training_can_be_typed_with_commas(game, john):
    campaigns = Campaign.objects.filter(pk=game.cast.campaign.pk)
    # As one name, which is how an API client can store it.
    game.set_options(trained_only=["Hacking, Tarot"])
    typed = {"path": "trained_only", "seen": "Hacking, Tarot", "value": "Hacking, Tarot; Rituais"}
    game.cast.gm.pages.post(reverse("change-campaign", args=[game.cast.campaign.pk]), typed)
    assert campaigns.get().options["trained_only"] == ["hacking", "rituals", "tarot"]


def test_an_input_that_would_not_count_is_refused(game, john, fabricio):
    for inputs in {"passive": 9, "opponent": fabricio.id}, {"against": "agility"}, {"base": "agility"}:
        assert game.refusal(john.move, "test", trait="strength", **inputs) == (400, "unused")


def test_the_party_test_names_whoever_could_not_try(game, john):
    game.set_options(trained_only=["daggers"])
    game.newcomer("Bento")
    game.dice(5)
    assert gm_move(game, "party-test", trait="daggers")["lines"] == ["Bento cannot try it untrained."]


def test_a_sign_is_no_face_of_a_d10(game, john):
    response = john.player.pages.post(reverse("move", args=[john.id, "test"]), {"dice": "+"})
    assert (response.status_code, "as numbers" in response.text) == (400, True)


@pytest.mark.parametrize("faces", [[0], [11], [3, 3]])
def test_a_face_that_a_d10_lacks_is_refused(game, john, faces):
    assert game.refusal(john.move, "test", trait="strength", dice=faces)[0] == 400


def test_the_party_is_tested_in_secret(game, john):
    bento = game.newcomer("Bento")
    bento.write(attributes={"perception": 6})
    before = game.cast.last_event
    game.dice(5, 5)
    results = gm_move(game, "party-test", trait="perception")["results"]
    assert {each["character"]: (each["target"], each["success"]) for each in results} == {
        john.id: (3, False),
        bento.id: (7, True),
    }
    assert game.cast.owner.feed(before) == []
    assert call(john.player, "get", game.path + "exchanges/")["results"] == []
    assert game.refusal(call, john.player, "post", game.path + "moves/party-test/", {"inputs": {}})[0] == 403


def test_the_party_tries_an_invented_skill_and_the_gm_amends_it(game, john):
    bento = game.newcomer("Bento")
    bento.write(skills=[{"name": "Pistolas", "rank": 3, "base": "dexterity"}])
    game.dice(5, 5)
    talk = gm_move(game, "party-test", trait="Pistolas")
    assert {each["character"]: each["target"] for each in talk["results"]} == {john.id: 5, bento.id: 6}
    results = talk.rule("amend", modifier=-1)["results"]
    assert {each["character"]: each["success"] for each in results} == {john.id: False, bento.id: True}


def test_the_gm_names_the_damage_and_the_bonus_is_added(game, john, fabricio):
    fight = game.start_conflict(game.scene)
    fight.put(john, position=0)
    talk = roll(john, 9, "attack", opponent=fabricio.id)
    assert talk.options(john) == {}
    assert talk.rule("damage", amount="2")["damage"] == 3
    assert fabricio["hit_points"] == 1
    assert fight.turn != john.id
    talk.undo()
    assert (fabricio["hit_points"], fight.turn) == (4, john.id)


def test_amending_a_hit_into_a_miss_takes_the_damage_back(john, fabricio):
    talk = roll(john, 9, "attack", opponent=fabricio.id).rule("damage", amount="2")
    assert talk.rule("amend", modifier=-1)["verdict"] == "failure"
    assert fabricio["hit_points"] == 4


def test_amending_a_miss_into_a_hit_gives_the_turn_back_until_the_damage(game, john, fabricio):
    fight = game.start_conflict(game.scene)
    fight.put(john, position=0)
    talk = roll(john, 9, "attack", opponent=fabricio.id, modifier=-1).rule("amend", modifier=0)
    assert fight.turn == john.id
    talk.rule("damage", amount="1")
    assert fight.turn != john.id


@pytest.mark.parametrize(("goes_to", "target", "damage"), [("damage", 8, 3), ("attack", 9, 2)])
def test_dexterity_at_range(game, john, fabricio, goes_to, target, damage):
    game.set_options(dexterity_bonus=goes_to)
    learn(john, "Pistolas", base="dexterity", combat=True, ranged=True)
    talk = roll(john, 2, "attack", trait="Pistolas", opponent=fabricio.id).rule("damage", amount="2")
    assert (talk["target"], talk["damage"]) == (target, damage)


def test_damage_takes_any_notation_and_the_attackers_numbers(game, john, fabricio):
    learn(john, "Pistolas", base="dexterity", combat=True, ranged=True)
    talk = roll(john, 2, "attack", trait="Pistolas", opponent=fabricio.id)
    game.dice(1, 2)
    talk.rule("damage", amount="(1d4rr1 + @hit_points) / 3", bonus=0)
    assert talk["damage"] == (2 + john["hit_points"]) // 3


def test_a_blast_hits_several_and_nobody_is_deleted(game, john, fabricio):
    fight = game.start_conflict(game.scene)
    game.dice(4)
    victims = {f"character_{each.id}": True for each in (john, fabricio, game.unseen)}
    gm_move(game, "damage", amount="1d6+1", **victims)
    assert (john["hit_points"], fabricio["hit_points"], game.unseen["hit_points"]) == (2, -1, -1)
    assert fight.out[fabricio.id] == "down"
    assert HIDDEN_NAME not in json.dumps(game.cast.owner.feed())


def test_harm_to_the_unseen_alone_is_not_told(game):
    before = game.cast.last_event
    gm_move(game, "damage", amount="2", **{f"character_{game.unseen.id}": True})
    assert game.cast.owner.feed(before) == []


@pytest.mark.parametrize("amount", ["", "-3", "lots", "1001", "999999d6"])
def test_damage_that_makes_no_sense_is_refused(game, john, amount):
    assert game.refusal(gm_move, game, "damage", amount=amount, **{f"character_{john.id}": True})[0] == 400
