"""What comes back with a round, a scene or rest."""

import pytest


def test_opening_a_scene_refills_all_but_the_exceptions(game, garra):
    game.end_scene(game.scene)
    garra.write(rage=1, gnosis=1, health="L")
    scene = game.prepare_scene("The caern")
    due = game.chores(f"scenes/{scene}/open/")
    game.gm("post", f"scenes/{scene}/open/", keep=[due["Gnosis → 3"]])
    assert (garra["rage"], garra["gnosis"], garra["health"]) == (4, 1, "L")
    game.gm("post", f"scenes/{scene}/open/")
    assert garra["gnosis"] == 1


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
