import pytest

from characters import actions as characters
from tests.counters.driver import Driven
from tests.defined.skirmish import roll
from tests.starters.playing import add, card, findings, opening, usual_moves


@pytest.fixture
def game(db, dice):
    game = opening("forged").with_dice(dice)
    game.iara.write(actions={"prowl": 2, "finesse": 2, "sway": 2, "hunt": 1}, vice="Cards")
    return game


def stress(hero):
    return sum(hero["stress"])


def test_attributes_and_load_follow_from_the_sheet(game):
    assert findings(game.iara) == []
    assert [game.iara[key] for key in ("insight", "prowess", "resolve")] == [1, 2, 1]
    add(game.iara, "gear", "Rope and hook")
    game.iara.write(loadout="light")
    assert game.iara["load_left"] == 1
    assert "Overloaded" not in card(game.cast.owner, game.iara)
    add(game.iara, "gear", "Armour")
    assert "Overloaded" in card(game.cast.owner, game.iara)
    assert "Drop an item" in game.cast.owner.pages.get(f"/characters/{game.iara.id}/").text


def test_an_action_tells_its_position_and_effect_and_a_push_buys_a_die(game):
    before = game.state()
    talk = roll(game.iara, "action", 1, 2, 5, pool="prowl", position="desperate", effect="great", push=True)
    assert (talk["verdict"], stress(game.iara), sum(game.iara["xp"])) == ("partial", 2, 1)
    assert "Position: Desperate · Effect: Great" in talk["rolls"][0]["sum"]
    talk.undo()
    assert game.state() == before
    game.iara.write(stress=[True] * 8)
    assert game.refusal(game.iara.move, "action", push=True) == (409, "pool_too_low")


def test_moderate_harm_can_cost_the_last_die(game):
    assert "hurt" not in game.iara.moves()["action"]
    game.iara.write(harm={"moderate_2": {"text": "Cracked ribs"}})
    assert roll(game.iara, "action", 6, 3, pool="hunt", hurt=True)["verdict"] == "bad"


@pytest.mark.parametrize(("faces", "after"), [((2, 1), 7), ((6, 1), 3), ((6, 6), 2)])
def test_resisting_costs_six_less_the_highest_die_and_a_critical_clears_one(game, faces, after):
    game.iara.write(stress=[True] * 3)
    roll(game.iara, "resist", *faces, pool="prowess")
    assert stress(game.iara) == after


def test_trauma_vice_and_treatment(game):
    game.iara.write(stress=[True] * 9, healing=[True] * 3, armour_used=True)
    assert usual_moves(game)[0] == "break"
    game.iara.move("break")
    assert game.refusal(game.iara.move, "break") == (409, "not_offered")
    game.iara.move("assist")
    assert (stress(game.iara), sum(game.iara["trauma"])) == (1, 1)
    assert (roll(game.iara, "indulge", 2)["verdict"], stress(game.iara)) == ("too_far", 0)
    assert (roll(game.iara, "recover", 6)["verdict"], sum(game.iara["healing"])) == ("mended", 2)
    game.start_session()
    assert not game.iara["armour_used"]


def test_a_crew_counts_the_take(game):
    crew = game.newcomer("The Lamplighters")
    crew.write(sheet_type="crew")
    crew.write(heat=[True] * 7)
    assert (list(crew.moves()), findings(crew)) == (["fortune", "payoff"], [])
    crew.move("payoff", new_heat=4)
    assert [crew["coffers"], *(sum(crew[key]) for key in ("rep", "heat", "wanted"))] == [6, 2, 2, 1]


def test_a_conflict_sets_no_limit_on_actions(game):
    game.start_conflict(game.scene)
    assert [roll(game.iara, "action", 6, pool="hunt")["verdict"] for _ in "12"] == ["full", "full"]


@pytest.mark.parametrize(("faces", "filled"), [((3, 1), 0), ((4, 1), 2), ((6, 6), 3)])
def test_an_action_fills_a_clock_by_its_effect(game, faces, filled):
    clock = Driven(game.cast, preset="clock", name="The safe")
    _none, safe = game.iara.moves()["action"]["clock"]["choices"]
    talk = roll(game.iara, "action", *faces, pool="finesse", clock=safe)
    assert clock.filled() == [filled]
    talk.undo()
    assert clock.filled() == [0]


@pytest.mark.parametrize(
    ("before", "move", "faces", "given"),
    [
        (8, "resist", (1, 1), {"pool": "prowess"}),
        (7, "action", (6, 6), {"pool": "hunt", "push": True}),
        (8, "assist", (), {}),
    ],
)
def test_whatever_fills_stress_asks_which_trauma(game, before, move, faces, given):
    game.iara.write(stress=[True] * before)
    talk = roll(game.iara, move, *faces, **given)
    assert talk["readings"] == ({"price": 5} if move == "resist" else {})
    assert ">Take a trauma<" in card(game.cast.owner, game.iara)
    talk.say(game.iara, "roll", which="haunted")
    assert (stress(game.iara), sum(game.iara["trauma"])) == (0, 1)
    assert ">Haunted<" in card(game.cast.owner, game.iara)


def test_a_players_scoundrel_comes_before_their_crew(game):
    player = game.cast.owner.member
    characters.edit_sheet(player, characters.create_character(player, "A crew").pk, {"sheet_type": "crew"})
    assert usual_moves(game) == ["action", "resist", "fortune"]
