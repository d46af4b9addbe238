import json

import pytest

from characters.actions.cast import COPIES
from journal.inbox.gathering import inbox_of
from tests.cast import HIDDEN_NAME
from tests.play.game import call
from tests.systems.fate.play import ACCELERATED, CONDENSED, CORE, attack, boosts, games, gm_pool, hit, labels


@pytest.mark.parametrize(
    ("key", "ways"),
    [
        (CORE, ["Box 1 + Mild", "Moderate", "Severe", "Extreme", "Taken out"]),
        (ACCELERATED, ["Box 3", "Box 1 + Mild", "Moderate", "Severe", "Taken out"]),
        (CONDENSED, ["3 boxes", "1 box + Mild", "Moderate", "Severe", "Taken out"]),
    ],
)
def test_each_game_offers_its_own_ways_to_take_a_hit(john, foe, scene, ways):
    assert labels(hit(foe, john, 3), john) == ways


def test_a_higher_box_takes_a_small_hit_and_a_consequence_gives_a_free_invoke(game, john, foe, scene):
    for _each in range(2):
        hit(foe, john, 1).say(john, "take")
    assert john["physical_stress"] == [True, True]
    hit(foe, john, 1).say(john, "take_mild", mild="Bruised")
    talk = attack(foe, john, 0).say(foe, "invoke", aspect=john.ref("consequences", "mild"))
    assert (talk.totals, gm_pool(game, scene), john["owed"]) == ([2, 0], 1, 0)


def test_boosts_from_a_tie_a_stylish_defence_and_a_traded_shift(game, john, foe, scene):
    hit(john, foe, 0).say(foe, "stand")
    hit(john, foe, -3)
    talk = attack(john, foe, 3).say(john, "trade").say(foe, "take")
    assert (talk["stress"], boosts(game)) == (2, ["John", "Fabrício", "John"])
    game.end_scene(scene)
    assert boosts(game) == []


def test_the_attacker_answers_a_defenders_invoke_and_the_gm_can_reopen_it_all(game, john, foe, scene):
    talk = hit(foe, john, 4).say(john, "invoke", aspect=john.ref("high_concept"))
    assert labels(talk, john) == ["Take back"]
    talk.say(john, "stand").say(foe, "stand").say(john, "take_mild", mild="Winded")
    talk.rule("reopen").rule("veto", spend="1.0")
    assert (john.consequences, john.points, talk["stress"]) == ({}, 3, 4)


def test_an_extreme_consequence_replaces_an_aspect_until_a_major_milestone(game, john, foe, scene):
    hit(foe, john, 8).say(john, "take_extreme", extreme="One eye", aspect=john.ref("trouble"))
    assert (john["trouble"], john.consequences) == ("", {"extreme": "One eye"})
    game.gm("post", game.path + "moves/milestone/", inputs={"kind": "major"})
    assert (john["trouble"], john.consequences) == ("One eye", {})


@games()
def test_being_taken_out_and_undoing_it(game, john, foe, fight):
    before = game.state()
    talk = hit(john, foe, 20).say(foe, "fall").say(john, "narrate", fate="Tied up")
    assert (fight.out, talk["verdict"]) == ({foe.id: "taken_out"}, "taken_out")
    talk.undo()
    assert game.state() == before


def test_conceding_pays_for_this_conflicts_consequences_and_only_before_the_dice(game, john, foe, fight):
    john.write(consequences={"severe": {"text": "An old wound"}})
    talk = hit(foe, john, 2)
    assert game.refusal(john.move, "concede", terms="I yield") == (409, "dice_rolled")
    talk.say(john, "take_mild", mild="Cut")
    john.move("concede", terms="I yield").rule("accept")
    assert fight.out == {john.id: "conceded"}
    fight.end()
    assert john.points == 5


def concede(hero):
    return hero.move("concede", terms="I yield").rule("accept")


@pytest.mark.parametrize(("key", "at_once"), [(CORE, 3), (ACCELERATED, 4), (CONDENSED, 3)])
def test_a_concession_is_collected_once_when_the_conflict_ends(game, john, scene, fight, at_once):
    concede(john)
    assert john.points == at_once
    before = game.state()
    fight.end()
    assert john.points == 4
    game.undo()
    assert game.state() == before
    fight.end()
    game.end_scene(scene)
    assert john.points == 4


@pytest.mark.parametrize("way", ["scene", "removed", "elsewhere", "deleted"])
def test_a_concession_is_collected_however_the_conflict_ends(game, john, scene, fight, way):
    game.start_session()
    concede(john)
    if way == "scene":
        game.end_scene(scene)
    elif way == "deleted":
        game.gm("delete", f"scenes/{scene}/")
        game.gm("post", game.path + "session/end/")
    else:
        fight.remove(john) if way == "removed" else game.open_scene("The road", john)
        fight.end()
    assert (john.points, john["conceded"]) == (4, 0)


def test_a_concession_waits_through_other_endings(game, john, ana, fight):
    game.start_session()
    concede(john)
    game.end_scene(game.open_scene("The road", ana))
    game.gm("post", game.path + "session/end/")
    assert (john.points, john["conceded"]) == (3, 1)


@pytest.mark.parametrize(("again", "points"), [(False, 3), (True, 4)])
def test_a_concession_is_void_for_someone_whom_the_gm_brings_back(john, fight, again, points):
    concede(john)
    fight.put(john, out=False)
    if again:
        concede(john)
    fight.end()
    assert (john.points, john["conceded"]) == (points, 0)


def test_terms_accepted_late_pay_at_once_and_touch_no_other_conflict(game, john, scene, fight):
    talk = john.move("concede", terms="I yield")
    fight.end()
    second = game.start_conflict(scene)
    talk.rule("accept")
    assert (john.points, second.out) == (4, {})


def test_terms_are_offered_one_at_a_time(game, john, ana, fight):
    first = john.move("concede", terms="I yield")
    assert game.refusal(john.move, "concede", terms="I yield again") == (409, "move_in_progress")
    ana.move("concede", terms="So do I")
    first.rule("refuse")
    john.move("concede", terms="Take my sword, then")


def test_a_copy_has_none_of_the_points_that_are_due_to_its_original(game, foe, scene, fight):
    foe.move("concede", terms="He flees")
    game.gm("post", foe.path + "clone/", count=2)
    game.end_scene(scene)
    assert gm_pool(game, game.open_scene("Next")) == 2


@pytest.mark.parametrize("way", ["retired", "deleted"])
def test_the_gm_keeps_the_points_of_an_npc_that_has_left_the_story(game, foe, scene, fight, way):
    foe.move("concede", terms="He flees")
    foe.change(retired=True) if way == "retired" else game.gm("delete", foe.path)
    game.end_scene(scene)
    assert gm_pool(game, game.open_scene("Next")) == 2


def test_it_is_too_late_for_terms_once_taken_out(game, john, foe, fight):
    talk = john.move("concede", terms="I yield")
    hit(foe, john, 20).say(john, "fall")
    assert list(talk.options(game.cast.gm)) == ["refuse"]


def test_the_gm_may_pay_for_hostile_invokes_when_the_conflict_ends(game, john, foe, fight):
    attack(foe, john, -9).say(foe, "invoke", aspect=john.ref("trouble")).say(foe, "stand")
    (chore,) = game.gm("get", fight.path + "end/")["results"]
    assert (chore["label"], chore["ticked"]) == ("Fate points +1 · hostile invoke", False)
    game.gm("post", fight.path + "end/", also=[chore["key"]])
    assert (john.points, john["owed"]) == (4, 0)


def test_an_npcs_concession_pays_into_the_next_scene(game, foe, scene, fight):
    foe.move("concede", terms="He flees")
    game.end_scene(scene)
    assert gm_pool(game, game.open_scene("Next")) == 2


@pytest.mark.parametrize(("key", "marked"), [(CORE, 0), (CONDENSED, 1)])
def test_when_stress_clears(game, john, scene, fight, marked):
    john.tick(1)
    fight.end()
    assert john.stress == marked
    game.end_scene(scene)
    assert john.stress == 0


def test_a_hit_runs_through_a_mob_whose_members_help_each_other(game, john, foe, scene):
    foe.write(nameless="1", mob=4, skills={"fight": 1})
    assert foe.move("test", 0, skill="fight").totals == [4]
    hit(john, foe, 5).say(foe, "take")
    assert (foe["standing"], foe["stress"], foe.move("test", 0, skill="fight").totals) == (2, [True], [2])
    assert labels(hit(john, foe, 3), foe) == ["Taken out"]


@games(ACCELERATED)
def test_a_group_of_mooks_has_a_box_for_every_two_and_marks_one_a_hit(john, foe, scene):
    foe.write(mob=6)
    hit(john, foe, 2).say(foe, "take")
    assert foe["stress"] == [False, True, False]
    assert (labels(hit(john, foe, 2), foe), labels(hit(john, foe, 4), foe)) == (
        ["Box 3 marked"],
        ["Taken out"],
    )


def test_a_mob_has_its_teamwork_in_the_turn_order(game, john, foe, scene):
    john.write(skills={"notice": 3})
    foe.write(mob=6, skills={"notice": 1})
    assert game.start_conflict(scene).order == [foe.id, john.id]


def test_a_mobs_size_is_not_labelled_like_the_number_of_copies(game, foe):
    foe.write(mob=3)
    assert game.cast.sheet(foe.character).fields["mob"].label != COPIES.label


@pytest.mark.parametrize(
    ("key", "kind", "ranks"),
    [
        (CORE, "physical", {"athletics": 1}),
        (CORE, "mental", {"empathy": 1}),
        (ACCELERATED, "mental", {"careful": 1}),
    ],
)
def test_turn_order_goes_by_skill_and_its_tie_breakers(game, john, foe, scene, kind, ranks):
    john.write(skills={"physique": 4, "will": 4, "quick": 3})
    foe.write(skills=ranks)
    assert game.start_conflict(scene, kind=kind).order == [foe.id, john.id]


def pass_to(fight, hero, other):
    call(hero.player, "post", f"{fight.path}fighters/{other.id}/next/")


@games(CONDENSED)
def test_whoever_has_acted_picks_who_goes_next(game, john, ana, foe, fight):
    assert fight.order == [ana.id, john.id, foe.id]
    fight.end_turn(ana)
    assert (fight.turn, [each.label for each in inbox_of(ana.player.user)]) == (None, ["Who goes next?"])
    assert (
        game.refusal(pass_to, fight, john, john) == game.refusal(attack, john, foe, 0) == (409, "out_of_turn")
    )
    pass_to(fight, ana, foe)
    assert fight.turn == foe.id
    hit(foe, john, -1).say(john, "stand")
    assert fight.turn == john.id
    john.move("test", 0, skill="luck")
    fight.end_round()
    pass_to(fight, john, john)
    assert fight.turn == john.id


@games(CONDENSED)
def test_passing_the_turn_tells_nothing_of_a_hidden_fighter(game, john, foe, fight):
    fight.put(game.unseen)
    fight.end_turn(john)
    assert fight.turn == foe.id
    fight.end_turn(foe)
    fight.end_turn(game.unseen)
    fight.end_round()
    page = game.cast.owner.pages.get(game.cast.table).text
    assert HIDDEN_NAME not in page + json.dumps(game.cast.owner.feed())
    assert "picks who goes next" not in page
    pass_to(fight, game.unseen, john)
    assert "Your turn" in game.cast.owner.pages.get(game.cast.table).text


@pytest.mark.parametrize("way", ["concede", "fall"])
def test_whoever_is_out_of_the_conflict_lends_nothing_to_it(game, john, ana, foe, fight, way):
    ana.write(high_concept="Crack shot", skills={"luck": 1})
    if way == "concede":
        ana.move("concede", terms="I yield").rule("accept")
    else:
        hit(foe, ana, 4).say(ana, "fall")
    talk = attack(john, foe, 0)
    assert [each["options"] for each in talk.seen_by(ana)["prompts"] if each["options"]] == []
    assert "help" not in ana.moves() | john.moves()
    assert not {"attack", "advantage", "exploit", "discover", "treat"} & ana.moves().keys()
    assert str(ana.id) not in john.moves()["test"]["opponent"]["choices"]


@games()
def test_a_defender_who_is_ahead_may_invoke_to_win_with_style(game, john, foe, scene):
    talk = hit(foe, john, -1).say(john, "invoke", aspect=john.ref("high_concept"))
    talk.say(john, "stand").say(foe, "stand")
    assert (talk["margin"], boosts(game), john.points) == (-3, ["John"], 2)
    assert "invoke" in hit(john, foe, -2).options(foe)


def test_a_defender_who_is_ahead_is_asked_only_if_someone_can_add_to_the_roll(game, john, foe, scene):
    john.write(fate_points=0)
    assert hit(foe, john, -1).options(john) == {}
    ana = game.newcomer("Ana")
    assert hit(foe, john, -1).say(ana, "invoke", aspect=john.ref("trouble")).totals == [-1, 2]


@pytest.mark.parametrize(
    ("key", "line"), [(CORE, "Box 2 marked"), (ACCELERATED, "Box 2 marked"), (CONDENSED, "2 boxes marked")]
)
def test_the_log_says_which_box_took_the_hit(john, foe, scene, line):
    assert hit(foe, john, 2).say(john, "take")["lines"][-1] == line


def test_which_box_an_npc_marked_is_as_secret_as_its_sheet(john, foe, scene):
    talk = hit(john, foe, 2).say(foe, "take")
    assert (talk["lines"][-1], talk.seen_by(john)["lines"][-1]) == ("Box 2 marked", "1 box marked")


def test_ending_a_conflict_names_the_box_that_it_clears(game, john, fight):
    john.write(physical_stress={"2": True})
    assert list(game.chores(fight.path + "end/")) == ["Physical stress [2] → 0"]
