"""Changing form, and crossing into the Umbra."""

import pytest

from tests.systems.werewolf.play import roll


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
