import pytest

from tests.systems.fate.play import ACCELERATED, CONDENSED, CORE, games, hit


def reach(game, kind):
    game.gm("post", game.path + "moves/milestone/", inputs={"kind": kind})


def play_a_session(game):
    game.start_session()
    game.gm("post", game.path + "session/end/")


def test_a_treated_consequence_clears_after_a_whole_scene_session_or_scenario(game, john, ana, scene):
    levels = ["mild", "moderate", "severe"]
    john.write(consequences={level: {"text": level} for level in levels})
    own = john.move("treat", 3, skill="luck", aspect=john.ref("consequences", "mild")).say(john, "stand")
    assert (own["difficulty"], own["verdict"]) == (4, "failure")
    reach(game, "significant")
    for level in levels:
        given = {"aspect": john.ref("consequences", level), "text": f"Bandaged {level}", "modifier": 6}
        ana.move("treat", 0, skill="luck", **given).say(ana, "stand")
    game.end_scene(scene)
    assert list(john.consequences.values()) == [f"Bandaged {level}" for level in levels]
    game.end_scene(game.open_scene("Next"))
    assert list(john.consequences) == levels[1:]
    play_a_session(game)
    reach(game, "minor")
    assert list(john.consequences) == ["severe"]
    reach(game, "significant")
    assert john.consequences == {}


@games(ACCELERATED)
def test_consequences_mend_by_themselves(game, john, foe, scene):
    hit(foe, john, 14).say(john, "take_mild_moderate_severe", mild="A", moderate="B", severe="C")
    assert "treat" not in john.moves()
    left = []
    for step in game.end_scene, play_a_session, play_a_session:
        step(scene if step == game.end_scene else game)
        left.append("".join(john.consequences.values()))
    reach(game, "significant")
    assert (left, john.consequences) == (["BC", "BC", "C"], {})


@pytest.mark.parametrize(
    ("key", "kind", "gains"),
    [
        (CORE, "minor", (0, 3)),
        (CORE, "significant", (1, 3)),
        (CORE, "major", (1, 4)),
        (CONDENSED, "major", (1, 3)),
    ],
)
def test_what_a_milestone_gives(game, john, kind, gains):
    before = game.state()
    assert "swap" not in john.moves()
    reach(game, kind)
    assert (john["skill_points"], john["refresh"], john["changes"]) == (*gains, 1)
    game.undo()
    assert game.state() == before


def test_skills_grow_in_columns_and_past_the_cap_only_at_a_major_milestone(game, john):
    john.write(
        skills={
            "fight": 4,
            "shoot": 4,
            "will": 3,
            "lore": 3,
            "drive": 2,
            "notice": 2,
            "crafts": 1,
            "stealth": 1,
        }
    )
    reach(game, "significant")
    assert game.refusal(john.move, "raise", skill="crafts") == (409, "broken_column")
    assert game.refusal(john.move, "raise", skill="fight") == (409, "over_cap")
    assert game.refusal(john.write, skill_points=9)[0] == 403
    john.move("raise", skill="empathy")
    assert "raise" not in john.moves()
    reach(game, "major")
    john.move("raise", skill="fight")
    assert (john["skills"]["fight"], "mild_physical" in john["consequences"]) == (5, False)


def test_a_minor_milestone_buys_one_change(game, john):
    john.write(skills={"fight": 2, "shoot": 1}, stunts=[{"name": name} for name in "ABCD"])
    reach(game, "minor")
    assert game.refusal(john.move, "swap", skill="fight", other="lore") == (409, "too_new")
    assert game.refusal(john.move, "rewrite", aspect=john.ref("high_concept"), text="General")[0] == 400
    john.move("swap", skill="shoot", other="lore")
    assert (john["skills"], "stunt" in john.moves()) == ({"fight": 2, "lore": 1}, False)
    reach(game, "minor")
    john.move("stunt", name="E", skill="lore", action="overcome")
    reach(game, "minor")
    assert (john["refresh"], game.refusal(john.move, "stunt", name="F")) == (1, (409, "no_refresh"))
    john.move("stunt", name="F", replaces=john["stunts"][0]["id"])
    assert [each["name"] for each in john["stunts"]] == list("BCDEF")
    reach(game, "major")
    john.move("rewrite", aspect=john.ref("high_concept"), text="General")
    john.move("rewrite", aspect=john.ref("trouble"), text="Owed by everyone")
    assert (john["high_concept"], john["trouble"], john["changes"]) == ("General", "Owed by everyone", 0)
