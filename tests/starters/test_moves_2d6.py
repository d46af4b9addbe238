import re

import pytest
from django.urls import reverse

from tests.defined.skirmish import answer, labels, roll
from tests.play.game import call
from tests.starters.playing import add, card, findings, opening

STATS = {"strength": 2, "dexterity": 1, "wisdom": 1, "charisma": -1}


@pytest.fixture
def game(db, dice):
    game = opening("moves-2d6").with_dice(dice)
    game.iara.write(stats=STATS)
    return game


def test_a_hero_has_an_array_and_four_moves(game):
    assert findings(game.iara) == ["moves_short"]
    [finding] = call(game.cast.owner, "get", game.iara.path)["review"]["findings"]
    assert finding["message"] == "Moves: choose 4 more."
    for name in "Stand guard", "Look closely", "Recall lore", "Break through":
        add(game.iara, "moves", name)
    game.iara.write(calling="wizard")
    assert (findings(game.iara), game.iara["hp"], game.iara["damage_die"]) == ([], 14, 4)


def test_a_move_is_a_row_with_its_own_three_texts_and_a_miss_teaches(game):
    add(
        game.iara, "moves", "Howl", stat="strength", on_full="All flee.", on_partial="Some do.", on_miss="No."
    )
    before = game.state()
    talks = [roll(game.iara, "move", 4, die, stat="Howl", bonus=-1) for die in (5, 2, 1)]
    assert [(each["total"], each["verdict"], each["quote"]) for each in talks] == [
        (10, "full", "All flee."),
        (7, "partial", "Some do."),
        (6, "miss", "No."),
    ]
    assert game.iara["xp"] == 1
    for talk in reversed(talks):
        talk.undo()
    assert game.state() == before


def test_a_ready_made_move_brings_its_stat_and_a_bonus_carried_forward_counts_once(game):
    add(game.iara, "moves", "Look closely")
    game.iara.write(forward=1)
    assert roll(game.iara, "move", 4, 4, stat="Look closely")["quote"].startswith("Ask the GM three")
    assert roll(game.iara, "move", 4, 4, stat="wisdom")["total"] == 9


def test_a_fight_offers_its_damage_and_a_monster_takes_no_last_breath(game):
    fight = game.start_conflict(game.scene)
    game.captain.write(armour=2)
    before = game.state()
    talk = roll(game.iara, "fight", 4, 4, stat="strength", opponent=game.captain.id)
    answer(talk, game.iara, "roll", 8)
    assert (talk["waiting"], game.captain["hp"], list(fight.out)) == (False, 0, [game.captain.id])
    talk.undo()
    assert game.state() == before


def test_a_hero_at_no_hit_points_takes_a_last_breath(game):
    add(game.iara, "gear", "Plate armour")
    assert not game.iara.move("hurt", amount=19)["waiting"]
    talk = roll(game.captain, "damage", 5, opponent=game.iara.id)
    assert game.iara["hp"] == 0
    answer(talk, game.iara, "roll", 5, 5)
    game.iara.move("camp")
    assert game.iara["hp"] == 11


def test_a_level_costs_experience_and_time_passes(game):
    game.iara.write(xp=7, hold=2)
    assert game.refusal(game.iara.move, "level_up") == (409, "not_offered")
    game.end_scene(game.scene)
    game.start_session()
    game.gm("post", game.path + "session/end/")
    game.iara.move("level_up")
    assert [game.iara[key] for key in ("level", "xp", "hold")] == [2, 0, 0]


def test_standing_guard_takes_hold(game):
    add(game.iara, "moves", "Stand guard")
    roll(game.iara, "move", 5, 5, stat="Stand guard")
    roll(game.iara, "move", 5, 5, stat="strength")
    assert game.iara["hold"] == 3


def test_a_blow_is_aimed_at_the_only_foe_that_stands(game):
    def is_aimed(key):
        form = game.cast.owner.pages.get(reverse("move", args=[game.iara.id, key])).text
        return bool(re.search(rf'value="{game.captain.id}"\s+(selected|checked)', form))

    assert [is_aimed("fight"), is_aimed("damage")] == [True, True]
    game.captain.move("hurt", amount=6)
    assert "Taken out" in card(game.cast.owner, game.captain)
    assert not is_aimed("damage")


def test_damage_can_be_skipped_and_the_fallen_can_only_skip_it(game):
    talk = roll(game.iara, "fight", 4, 4, stat="strength")
    assert list(labels(talk, game.iara)) == ["roll", "skip"]
    game.iara.write(hp=0)
    assert list(labels(talk, game.iara)) == ["skip"]


def test_the_damage_die_is_written_as_a_die(game):
    assert "<b>d10</b>" in game.cast.owner.pages.get(f"/characters/{game.iara.id}/").text
