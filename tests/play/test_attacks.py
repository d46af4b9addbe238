"""From the first roll to the stress that is dealt."""

import pytest

from tests.sums import check_sums


def arm(hero, **pieces):
    hero.write(arms={piece: {"bonus": bonus} for piece, bonus in pieces.items()})


def test_a_kick_fills_a_fresh_track_and_leaves_its_victim_standing(iara, captain, fight):
    iara.write(skills={"brawl": 2})
    kick = iara.move("attack", +1, skill="brawl", target=captain.id)
    kick.say(captain, "roll", -1, skill="athletics").say(iara, "stand")
    assert (kick.totals, kick["stress"], captain.stress) == ([3, 0], 3, 0)
    kick.say(captain, "take")
    assert (kick["waiting"], captain.stress, fight.out, fight.turn) == (False, 3, {}, captain.id)


@pytest.mark.parametrize(
    ("lead", "weapon", "armour", "shield", "verdict", "stress"),
    [
        (2, 2, 2, 0, "hit", 2),
        (1, 0, 3, 0, "hit", 0),
        (1, 5, 0, 1, "miss", 0),
        (4, 3, 1, 2, "hit", 4),
        (-1, 5, 0, 0, "miss", 0),
    ],
)
def test_stress_is_margin_after_shield_plus_weapon_less_armour(
    iara, captain, lead, weapon, armour, shield, verdict, stress
):
    arm(iara, weapon=weapon)
    arm(captain, armour=armour, shield=shield)
    blow = iara.hit(captain, lead)
    assert (blow["verdict"], blow["stress"], blow["waiting"]) == (verdict, stress, stress > 0)


def test_a_table_can_let_a_tie_hit_for_weapon_less_armour(game, iara, captain):
    game.set_options(tie_hits=True)
    arm(captain, armour=1)
    blow = iara.hit(captain, 0, weapon=3)
    assert (blow["verdict"], blow["stress"]) == ("hit", 2)


def test_a_social_attack_ignores_steel_and_marks_the_mental_track(game, iara, captain, scene):
    arm(iara, weapon=3)
    arm(captain, armour=1, shield=2)
    game.start_conflict(scene, kind="social")
    insult = iara.hit(captain, 2)
    assert "Confused" in insult.options(captain)["take_moderate"]["inputs"][0]["suggestions"]
    insult.say(captain, "take")
    assert (captain["mental_stress"], captain.stress) == ([True, True, False], 0)


def test_a_weapon_counts_in_a_social_conflict_when_it_is_typed_in(game, iara, captain, scene):
    game.start_conflict(scene, kind="social")
    assert iara.hit(captain, 1, weapon=2)["stress"] == 3


def test_the_attacker_answers_what_the_victim_spends_before_anything_is_marked(iara, bento):
    blow = iara.attack(bento, 0).say(iara, "invoke", aspect=iara.aspect("Fierce")).say(iara, "stand")
    blow.say(bento, "invoke", aspect=bento.aspect("Slippery")).say(bento, "stand")
    assert (blow["stage"], blow["verdict"]) == ("press", "miss")
    blow.say(iara, "point").say(iara, "stand").say(bento, "take")
    assert (iara.points, bento.points, bento.stress) == (8, 9, 1)


def test_a_forgotten_shield_takes_back_boxes_consequence_and_free_invoke_together(iara, captain):
    arm(captain, weapon=2)
    arm(iara, armour=1)
    shot = captain.hit(iara, 2).say(iara, "take_moderate", moderate="A cut")
    assert (iara.stress, iara["consequences"]["moderate"]["free_uses"]) == (1, [captain.character.key])
    shot.rule("amend", shield=1)
    assert (shot["stress"], iara.stress, iara["consequences"]["moderate"]) == (2, 0, {"text": "", "left": 1})
    shot.say(iara, "take")
    assert iara.stress == 2


def test_an_attack_amended_twice_is_undone_whole(game, iara, captain, fight):
    before = game.state()
    blow = iara.attack(captain, 3).say(iara, "point").say(iara, "stand").say(captain, "fall")
    blow.rule("veto", spend="0.0")
    assert (fight.out, captain.stress, iara.points, fight.turn) == ({}, 0, 10, iara.id)
    blow.say(iara, "stand").say(captain, "take").rule("amend", armour=1).say(
        captain, "take_moderate", moderate="Cut"
    )
    assert (captain.stress, captain.consequences, iara.points) == (0, {"moderate": "Cut"}, 10)
    blow.undo()
    assert game.state() == before


def test_an_npcs_defence_can_roll_itself_but_never_a_players(game, iara, captain, scene):
    game.start_conflict(scene, auto_defence=True)
    game.will_roll(0)
    blow = iara.move("attack", -1, skill="brawl", target=captain.id)
    assert (blow["stage"], blow.totals) == ("press", [3, 1])
    assert captain.move("attack", 0, target=iara.id)["stage"] == "defend"


def test_the_gm_answers_for_an_absent_player(iara, captain):
    blow = captain.move("attack", 0, skill="melee", target=iara.id)
    assert [(each["waiting_for"], each["yours"]) for each in blow["prompts"]] == [("Iara Valente", False)]
    blow.rule("roll", 0, skill="art").rule("stand").rule("take")
    assert iara.stress == 2


@pytest.mark.parametrize(
    ("skill", "ranged", "stress"),
    [
        ("brawl", True, 1),
        ("brawl", False, 1),
        ("melee", True, 1),
        ("melee", False, 3),
        ("shooting", True, 3),
        ("shooting", False, 1),
        ("Firearms", True, 3),
    ],
)
def test_a_weapon_counts_only_with_a_skill_that_can_use_it(iara, captain, skill, ranged, stress):
    iara.write(skills={"brawl": 0}, arms={"weapon": {"bonus": 2, "ranged": ranged}})
    blow = iara.move("attack", +1, skill=skill, target=captain.id).say(captain, "roll", 0, skill="art")
    assert blow["stress"] == stress


@pytest.mark.parametrize(
    ("mail", "line"),
    [
        (2, "Margin +3 · Weapon +2 · Armour −2 → Physical stress 3"),
        (9, "Margin +3 · Weapon +2 · Armour −5 → Physical stress 0"),
        (0, "Margin +3 · Weapon +2 → Physical stress 5"),
    ],
)
def test_a_player_is_told_what_an_npcs_armour_took_off_and_no_more(game, iara, captain, mail, line):
    arm(iara, weapon=2)
    arm(captain, armour=mail)
    assert iara.attack(captain, 3).seen_by(iara)["lines"] == [line]


def test_the_sums_of_a_fight_between_npcs_add_up_for_everyone(game, captain):
    cast, fog = game.cast, game.place("Fog")["ref"]
    arm(captain, weapon=3)
    arm(game.unseen, armour=1)
    blow = captain.attack(game.unseen, 1).say(captain, "invoke", aspect=fog)
    for person in (cast.gm, cast.owner, cast.spectator):
        check_sums(cast.campaign, person.member)
    assert blow.seen_by(cast.owner)["lines"] == ["Margin +3 · Weapon, Armour +2 → Physical stress 5"]
    assert "Dice and the rest +1 · Fog +2" in " ".join(cast.owner.pages.get(cast.table).text.split())


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ({"skill": "shooting"}, "Weapon: Musket +2"),
        ({"skill": "brawl"}, "No weapon adds to this attack."),
        ({"skill": "shooting", "harm": "mental"}, "No weapon adds to this attack."),
        ({"skill": "brawl", "weapon": "1"}, "Weapon: +1"),
    ],
)
def test_the_dialog_names_the_weapon_that_will_count(cast, iara, given, line):
    iara.write(arms={"weapon": {"name": "Musket", "bonus": 2, "ranged": True}})
    assert line in cast.owner.pages.get(f"/{iara.path}moves/attack/", given).text
