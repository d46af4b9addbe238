import pytest

from rules.systems.fate.creation import raises_to_even
from tests.systems.fate.play import ACCELERATED, CONDENSED, CORE, attack, games, hit, reach


def play_a_session(game):
    game.start_session()
    end_session(game)


def end_session(game):
    game.gm("post", game.path + "session/end/")


def waits(hero):
    return {slot: row["left"] for slot, row in hero["consequences"].items() if row["text"]}


PYRAMID = {"fight": 4, "shoot": 3, "will": 3, "lore": 2, "drive": 2, "notice": 2} | dict.fromkeys(
    ["stealth", "crafts", "empathy", "rapport"], 1
)


def test_a_treated_consequence_clears_after_a_whole_scene_session_or_scenario(game, john, ana, scene):
    levels = ["mild", "moderate", "severe"]
    john.write(consequences={level: {"text": level} for level in levels})
    own = john.move("treat", 3, skill="luck", aspect=john.ref("consequences", "mild")).say(john, "stand")
    assert (own["difficulty"], own["verdict"]) == (4, "failure")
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
        (CONDENSED, "power_up", (1, 4)),
        (CONDENSED, "second_raise", (2, 3)),
        (CONDENSED, "full_power_up", (2, 4)),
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


@games()
def test_a_major_milestone_gives_one_new_high_concept_besides_its_change(game, john):
    before = game.state()
    milestone = reach(game, "major")["event"]
    trouble = john.move("rewrite", aspect=john.ref("trouble"), text="Owed by everyone")
    assert game.refusal(john.move, "rewrite", aspect=john.ref("trouble"), text="Again")[0] == 400
    concept = john.move("rewrite", aspect=john.ref("high_concept"), text="General")
    assert "rewrite" not in john.moves()
    for number in concept["event"], trouble["event"], milestone:
        game.undo(number)
    assert game.state() == before
    reach(game, "major")
    john.move("rewrite", aspect=john.ref("high_concept"), text="General")
    assert game.refusal(john.move, "rewrite", aspect=john.ref("high_concept"), text="Marshal")[0] == 400


def test_a_sheet_that_notes_only_its_major_milestone_has_one_new_high_concept(game, john):
    john.run_by(game.cast.gm).write(milestone="major")
    john.move("rewrite", aspect=john.ref("high_concept"), text="General")
    assert "rewrite" not in john.moves()


@pytest.mark.parametrize(("key", "kind"), [(CORE, "major"), (ACCELERATED, "major"), (CONDENSED, "power_up")])
def test_a_new_point_of_refresh_buys_a_stunt_besides_the_change(game, john, kind):
    john.write(stunts=[{"name": name} for name in "ABC"])
    reach(game, kind)
    john.move("rewrite", aspect=john.ref("trouble"), text="Owed by everyone")
    assert game.refusal(john.move, "stunt", name="D", replaces=john["stunts"][0]["id"])[0] == 400
    john.move("stunt", name="D")
    assert (john["refresh"], "stunt" in john.moves()) == (3, False)


@pytest.mark.parametrize(
    ("key", "kind", "left", "after"),
    [
        (CORE, "minor", 0, {"mild": 0, "moderate": 2, "severe": 0}),
        (CORE, "significant", 0, {"mild": 0, "moderate": 2, "severe": 1}),
        (CORE, "major", 1, {"mild": 1, "moderate": 1}),
        (CONDENSED, "minor", 0, {"mild": 0, "moderate": 0, "severe": 0}),
        (CONDENSED, "major", 0, {"mild": 0, "moderate": 2, "severe": 1}),
        (CONDENSED, "major", 2, {"mild": 2, "severe": 1}),
        (CONDENSED, "major", 1, {"mild": 1}),
    ],
)
def test_a_milestone_begins_or_ends_recovery(game, john, kind, left, after):
    game.start_session()
    john.write(consequences={each: {"text": each, "left": left} for each in ("mild", "moderate", "severe")})
    before = game.state()
    reach(game, kind)
    assert waits(john) == after
    game.undo()
    assert game.state() == before


def test_a_milestone_says_what_mends_and_counts_for_a_treated_npc(game, john, foe):
    john.write(consequences={"moderate": {"text": "Cut"}, "severe": {"text": "Lame", "left": 1}})
    foe.write(consequences={"moderate": {"text": "Burnt"}, "severe": {"text": "Blind", "left": 1}})
    assert reach(game, "significant")["lines"][-2:] == ["John: “Cut” begins to mend", "John: “Lame” clears"]
    assert waits(foe) == {"moderate": 0}


@games(ACCELERATED)
def test_a_severe_consequence_outlasts_the_milestones_of_its_first_two_sessions(game, john, foe, scene):
    game.start_session()
    hit(foe, john, 6).say(john, "take_severe", severe="Broken leg")
    for _session in range(2):
        reach(game, "significant")
        end_session(game)
        game.start_session()
        assert john.consequences == {"severe": "Broken leg"}
    reach(game, "minor")
    assert john.consequences
    reach(game, "significant")
    assert not john.consequences


@games(CORE, CONDENSED)
def test_saved_raises_lift_a_skill_past_a_column_that_could_not_hold_it(game, john):
    john.write(skills=PYRAMID)
    john.run_by(game.cast.gm).write(skill_points=2)
    assert game.refusal(john.move, "raise", skill="stealth", steps=3)[0] == 400
    at_once = john.move("raise", skill="stealth", steps=2)
    assert (john["skills"]["stealth"], john["skill_points"]) == (3, 0)
    at_once.undo()
    assert john.move("raise", skill="stealth")["lines"][-1] == "1 more raise must go to even the columns"
    assert game.refusal(john.move, "raise", skill="shoot") == (409, "broken_column")
    john.move("raise", skill="stealth")
    assert (john["skills"]["stealth"], john["skill_points"]) == (3, 0)


@pytest.mark.parametrize(
    ("ranks", "raises"),
    [
        ([], 0),
        ([2, 1, 0, -1], 0),
        ([2], 1),
        ([4], 6),
        ([2, 2, 1], 1),
        ([3, 3, 2, 1, 1], 1),
        ([2, 2, 2, 2], 4),
    ],
)
def test_how_many_raises_even_the_columns(ranks, raises):
    assert raises_to_even(ranks, 4) == raises


def test_a_skill_that_has_passed_the_cap_lifts_it_for_everyone(game, john, ana):
    john.write(skills=PYRAMID | {"burglary": 4, "contacts": 3})
    ana.write(skills={"lore": 5})
    reach(game, "significant")
    john.move("raise", skill="fight")
    assert john["skills"]["fight"] == 5


def test_an_extreme_consequence_is_reworded_besides_the_change(game, john, foe, scene):
    hit(foe, john, 8).say(john, "take_extreme", extreme="One-armed", aspect=john.ref("trouble"))
    reach(game, "major")
    assert game.refusal(john.move, "rewrite", aspect=john.ref("trouble"), text="One-armed")[0] == 409
    john.move("rewrite", aspect=john.ref("trouble"), text="Left-handed swordsman")
    assert (john["trouble"], john["changes"]) == ("Left-handed swordsman", 1)
    john.move("rewrite", aspect=john.ref("trouble"), text="Famous swordsman")
    assert john["changes"] == 0


@pytest.mark.parametrize("held", [3, 5])
@pytest.mark.parametrize("way", ["invoke", "detail", "compel"])
def test_no_point_comes_back_that_a_refresh_has_made_up_for(game, john, ana, way, held):
    game.start_session()
    john.write(fate_points=held)
    if way == "invoke":
        talk = john.move("test", 0, skill="luck").say(john, "invoke", aspect=john.ref("trouble"))
    elif way == "detail":
        talk = john.move("detail", text="I know the guard")
    else:
        talk = john.move("compel", aspect=john.ref("trouble"), target=ana.id, text="They come for her")
    end_session(game)
    game.start_session()
    talk.rule({"invoke": "take_back", "detail": "veto", "compel": "withdraw"}[way])
    assert john.points == held


@games()
def test_play_outside_any_scene_ends_with_the_session(game, john, foe):
    game.start_session()
    talk = attack(foe, john, 0).say(foe, "invoke", aspect=john.ref("trouble"))
    talk.say(foe, "stand").say(john, "take")
    end_session(game)
    marks = john["stress" if "stress" in game.cast.sheet(john.character).fields else "physical_stress"]
    assert (any(marks), john.points, john["owed"]) == (False, 4, 0)


@pytest.mark.parametrize(("saved", "ranks"), [(1, {0, 2}), (2, {0, 2, 3})])
def test_a_raise_lists_just_the_skills_that_can_rise_and_starts_on_one(game, john, saved, ranks):
    john.write(skills=PYRAMID | {"burglary": 2})
    john.run_by(game.cast.gm).write(skill_points=saved)
    skill, held = john.moves()["raise"]["skill"], john["skills"]
    assert {held.get(each, 0) for each in skill["choices"]} == ranks
    assert skill["default"] in skill["choices"]
    for each in {rank: each for each, rank in held.items()}.values():
        if each in skill["choices"]:
            john.move("raise", skill=each).undo()
        else:
            assert game.refusal(john.move, "raise", skill=each)[0] == 409


@pytest.mark.parametrize(("key", "milestones"), [(CORE, 2), (CONDENSED, 1)])
def test_in_core_the_scenario_in_which_a_severe_consequence_is_treated_does_not_count(game, john, milestones):
    game.start_session()
    john.write(consequences={"severe": {"text": "Lame"}})
    john.move("treat", 0, skill="luck", modifier=8, aspect=john.ref("consequences", "severe")).say(
        john, "stand"
    )
    for _each in range(milestones):
        assert john.consequences
        reach(game, "major")
    assert not john.consequences


@pytest.mark.parametrize(("held", "after"), [(0, [3, 3]), (2, [3, 3]), (3, [4, 3]), (5, [6, 5])])
def test_a_vetoed_hostile_invoke_takes_no_point_that_a_refresh_would_have_given(game, john, foe, held, after):
    game.start_session()
    john.write(fate_points=held)
    talk = attack(foe, john, 0)
    for aspect in "trouble", "high_concept":
        talk.say(foe, "invoke", aspect=john.ref(aspect))
    end_session(game)
    game.start_session()
    foe.move("test", 0, skill="luck").say(foe, "invoke", aspect=john.ref("trouble"))
    left = []
    for spend in "0.0", "0.1":
        talk.rule("veto", spend=spend)
        left.append(john.points)
    assert (left, john["owed"]) == (after, 1)
