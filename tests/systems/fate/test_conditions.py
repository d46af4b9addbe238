import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from campaigns.actions import save_game
from rules.definitions import file
from rules.overlays import empty_overlay
from rules.refusals import Invalid
from rules.shared_sheets import with_shared_sheet
from rules.systems import SYSTEMS
from rules.systems.fate.condition_lists import DIAL
from tests.archive.files import entries, exported, imported
from tests.play.game import call
from tests.systems.fate.play import ACCELERATED, CONDENSED, attack, games, hit, labels, reach


@pytest.fixture
def key():
    return CONDENSED


def marks(hero):
    return {key: row["marked"] for key, row in hero["conditions"].items() if row["marked"]}


def mark(hero, **boxes):
    hero.write(conditions={key: {"marked": count} for key, count in boxes.items()})


def end_session(game):
    game.gm("post", game.path + "session/end/")


def treat(healer, patient, condition, margin):
    aspect = patient.ref("conditions", condition)
    return healer.move("treat_condition", 0, skill="luck", modifier=margin, aspect=aspect).say(
        healer, "stand"
    )


@pytest.mark.parametrize(
    ("preset", "skills", "boxes", "limits"),
    [
        ("condensed", {}, [1, 1, 1, 1, 1, 1], [0] * 6),
        ("condensed", {"will": 5}, [1, 3, 1, 1, 1, 1], [0] * 6),
        ("apart", {}, [2] * 6, [2] * 6),
        ("apart", {"physique": 5}, [4, 2, 2, 2, 2, 2], [4, 4, 2, 2, 2, 2]),
        ("toolkit", {"physique": 5}, [1, 1, 1, 1, 2, 2], [0] * 6),
    ],
)
def test_each_list_lays_out_its_boxes(preset, skills, boxes, limits):
    system = SYSTEMS[CONDENSED]
    sheet = system.sheet({"skills": skills}, system.options({"conditions": DIAL.clean(preset)}))
    slots = sheet.fields["conditions"].slots
    assert ([each.boxes for each in slots], [each.row_limit for each in slots]) == (boxes, limits)
    assert [each.worth for each in slots] == [1, 1, 2, 2, *[4 if preset == "toolkit" else 3] * 2]
    assert "consequences" not in sheet.fields


@pytest.mark.parametrize(
    ("given", "where"),
    [
        ("dresden", ""),
        ([{"name": "A"}] * 13, ""),
        (["Hurt"], "0"),
        ([{}], "0.name"),
        ([{"name": "Sore"}, {"name": "sore"}], "1.name"),
        ([{"name": "A", "boxes": 0}], "0.boxes"),
        ([{"name": "A", "kind": "grave"}], "0.kind"),
        ([{"name": "A", "key": "a.b"}], "0.key"),
        ([{"name": "A", "key": "a"}, {"name": "B", "key": "a"}], "1.key"),
    ],
)
def test_a_bad_list_is_refused_at_its_place(given, where):
    with pytest.raises(Invalid) as refusal:
        DIAL.clean(given)
    assert (refusal.value.field or "") == where


def test_a_row_without_a_key_never_takes_another_s():
    rows = DIAL.clean([{"name": "Sore"}, {"name": "Stiff", "key": "sore"}, {"name": "Простужен"}])
    assert [row["key"][:6] for row in rows[:2]] == ["sore_2", "sore"]
    assert DIAL.clean(rows) == rows


def test_a_marked_condition_is_an_aspect_that_counts_for_conceding(game, john, foe, fight):
    game.set_options(conditions="condensed")
    before, talk = game.state(), hit(foe, john, 6)
    assert labels(talk, john)[:3] == [
        "3 boxes + Hurt + Injured",
        "3 boxes + Scared + Injured",
        "3 boxes + Hurt + Shaken",
    ]
    talk.say(john, "take_hurt_injured")
    assert (marks(john), john.stress) == ({"hurt": 1, "injured": 1}, 3)
    assert talk.seen_by(game.cast.spectator)["lines"][1:] == [
        "3 boxes marked",
        "Mild: Hurt",
        "Moderate: Injured",
    ]
    assert john.moves()["concede"]["consequences"]["default"] == 2
    talk.undo()
    assert game.state() == before

    hit(foe, john, 4).say(john, "take_hurt")
    hurt = john.ref("conditions", "hurt")
    again = foe.move("attack", 0, skill="luck", target=john.id).say(john, "roll", 0, skill="luck")
    assert again.say(foe, "invoke", aspect=hurt).totals == [2, 0]
    assert "free_uses" not in john["conditions"]["hurt"]
    assert "Hurt" in str(game.compel(hurt, text="You limp").told)


def test_conditions_kept_apart_stop_at_their_row_s_limit(game, john, foe, scene):
    game.set_options(conditions="apart")
    john.write(physical_stress=[True] * 3)
    mark(john, scared=1)
    talk = hit(foe, john, 2)
    assert labels(talk, john) == ["Injured", "Taken out"]
    assert {each["key"]: each["high"] for each in talk.options(john)["by_hand"]["inputs"]} == {
        "conditions_hurt": 1,
        "conditions_injured": 2,
        "conditions_wounded": 2,
    }


def test_a_row_s_limit_holds_by_hand_where_both_sides_can_take_the_hit(game, john, foe, scene):
    game.set_options(conditions="apart", tracks=["wealth"])
    talk = hit(foe, john, 3)
    both = {"conditions_hurt": 2, "conditions_scared": 1}
    assert game.refusal(talk.say, john, "by_hand", **both) == (400, "row_limit")


def test_condensed_conditions_mend_as_consequences_do(game, john, ana, scene):
    game.set_options(conditions="condensed")
    mark(john, hurt=1, scared=1, injured=1, wounded=1)
    hardness = [treat(ana, john, each, 6)["difficulty"] for each in ("hurt", "injured", "wounded")]
    assert (hardness, "treat" in ana.moves()) == ([2, 4, 6], False)
    game.end_scene(scene)
    game.end_scene(game.open_scene("Next"))
    assert list(marks(john)) == ["scared", "injured", "wounded"]
    game.start_session()
    end_session(game)
    assert list(marks(john)) == ["scared", "wounded"]
    assert any("“Wounded” clears" in line for line in reach(game, "major")["lines"])
    assert list(marks(john)) == ["scared"]


@games(CONDENSED, ACCELERATED)
def test_the_toolkit_s_three_kinds_each_recover_in_their_own_way(game, john, ana, foe, scene):
    game.set_options(conditions="toolkit")
    game.start_session()
    taken = dict.fromkeys(["conditions_angry", "conditions_hungry", "conditions_broken"], 1)
    hit(foe, john, 7).say(john, "by_hand", **taken)
    assert marks(john) == {"angry": 1, "hungry": 1, "broken": 2}
    assert "“Hungry” clears · Ends with: a good meal" in game.chores(f"scenes/{scene}/end/")
    assert treat(ana, john, "broken", 3)["verdict"] == "failure"
    assert (treat(john, john, "broken", 4)["difficulty"], marks(john)["broken"]) == (4, 1)
    game.end_scene(scene)
    end_session(game)
    assert marks(john) == {"hungry": 1, "broken": 1}
    game.start_session()
    talk = hit(foe, john, 7)
    assert "conditions_broken" not in [each["key"] for each in talk.options(john)["by_hand"]["inputs"]]
    talk.undo()
    end_session(game)
    assert marks(john) == {"hungry": 1}


def test_turning_the_dial_loses_nothing_and_breaks_no_exchange(game, john, foe, scene):
    john.write(consequences={"mild": {"text": "Winded"}})
    talk = hit(foe, john, 4)
    game.set_options(conditions="condensed")
    talk.say(john, "take_hurt")
    invoked = foe.move("attack", 0, skill="luck", target=john.id).say(john, "roll", 0, skill="luck")
    invoked.say(foe, "invoke", aspect=john.ref("conditions", "hurt"))
    treating = john.move("treat_condition", 4, skill="luck", aspect=john.ref("conditions", "hurt"))

    game.set_options(conditions=[])
    assert john.consequences == {"mild": "Winded"}
    (prompt,) = (each for each in invoked.seen_by(game.cast.gm)["prompts"] if each["key"] == "gm")
    (what,) = prompt["options"][0]["inputs"]
    assert invoked.rule("veto", **{what["key"]: next(iter(what["choices"]))}).totals == [0, 0]
    assert treating.say(john, "stand")["lines"] == ["Difficulty Great +4"]
    assert talk.seen_by(john)["lines"][-1] == "Mild: Hurt"

    game.set_options(conditions=[{"name": "Dazed"}])
    mark(john, dazed=1)
    game.set_options(conditions=[{"key": "hurt", "name": "Bruised"}, {"name": "Dazed"}])
    assert [
        each.text for each in game.cast.sheet(john.character).fields["conditions"].aspects(john["conditions"])
    ] == [
        "Bruised",
        "Dazed",
    ]


def test_a_hand_marks_and_undoes_and_a_face_shows_only_what_is_marked(game, john, foe):
    game.set_options(conditions="condensed")
    assert game.refusal(mark, john, hurt=2) == (400, "invalid")
    mark(foe, shaken=1)
    assert list(call(john.player, "get", foe.path)["sheet"]["conditions"]) == ["shaken"]
    assert john.player.feed()[-1]["data"]["changes"] == [{"label": "Moderate", "was": "", "now": "Shaken"}]
    page = john.player.pages.get(foe.character.get_absolute_url()).content.decode()
    assert "Shaken" in page
    assert "Demoralized" not in page
    game.undo()
    assert marks(foe) == {}


def test_the_gm_edits_the_list_on_the_settings_page(game):
    def post(person=game.cast.gm, **form):
        return person.pages.post(f"/campaigns/{game.cast.campaign.pk}/change/", form).status_code

    post(path="conditions", preset="toolkit")
    post(path=["conditions", "angry", "name"], value="Furious", seen="Angry")
    post(path=["conditions", "hungry"])
    post(path="conditions", value="Soaked")
    post(path=["conditions", "soaked", "worth"], value="2")
    refused = [
        post(path=["conditions", "angry", "name"], value="Cross", seen="Angry"),
        post(path=["conditions", "hungry", "worth"], value="2"),
        post(path=["conditions", "angry", "worth"], value="99"),
        post(path=["conditions", "angry", "key"], value="x"),
        post(game.cast.owner, path="conditions", preset="none"),
    ]
    assert refused == [409, 409, 400, 404, 403]
    rows = {
        row["key"]: (row["name"], row["worth"]) for row in game.gm("get", game.path)["options"]["conditions"]
    }
    assert (rows["angry"], rows["soaked"], "hungry" in rows) == (("Furious", 1), ("Soaked", 2), False)


@pytest.mark.parametrize("last", ["toolkit", "none"])
def test_an_archive_keeps_the_list_the_marks_and_the_hit(game, john, foe, scene, last):
    john.write(consequences={"mild": {"text": "Winded"}})
    game.set_options(conditions="apart")
    hit(foe, john, 5).say(john, "take_hurt")
    game.set_options(conditions=last)
    first = exported(game.cast.gm.member)
    assert entries(exported(imported(game.cast.outsider.user, first))) == entries(first)


def words_on(person, url):
    return " ".join(strip_tags(person.pages.get(url).text).split())


def test_history_says_what_became_of_the_list_and_only_an_own_one_is_asked_about(game):
    gm, path, own = game.cast.gm, game.cast.table, DIAL.clean([*DIAL.clean("toolkit"), {"name": "Cursed"}])
    for rows in ("toolkit", own, "none"):
        game.set_options(conditions=rows)
        assert ("Replace your own list?" in gm.pages.get(path + "settings/").text) == (rows is own)
    told = words_on(gm, path + "history/")
    for change in ("No conditions Fate System Toolkit", "Cursed", "Your own list No conditions"):
        assert f"Settings · Conditions in place of consequences: {change}" in told
    assert "Cursed" not in words_on(game.cast.owner, path + "history/")


@pytest.mark.parametrize(("preset", "condition"), [("condensed", "injured"), ("toolkit", "broken")])
def test_a_card_says_what_is_mending(game, john, ana, scene, preset, condition):
    game.set_options(conditions=preset)
    hit(ana, john, 2).say(john, "by_hand", **{f"conditions_{condition}": 1})
    assert "mending" not in words_on(john.player, game.cast.table)
    treat(ana, john, condition, 4)
    assert f"{condition.title()} mending" in words_on(john.player, game.cast.table)


def test_the_end_of_a_scene_has_one_group_for_each(game, john, foe, scene):
    game.set_options(conditions="toolkit")
    for hero in john, foe:
        mark(hero, angry=1)
        hero.move("test", 0, skill="luck", modifier=3, difficulty=0)
    form = game.cast.gm.pages.get(f"/scenes/{scene}/end/").text
    assert (len(re.findall("<legend", form)), form.count('name="chore"')) == (2, 4)


def test_a_stored_condition_is_told_in_the_readers_language(game, john, foe, scene):
    game.set_options(conditions="toolkit")
    mark(foe, angry=1)
    attack(john, foe, 0).say(john, "invoke", aspect=foe.ref("conditions", "angry"))
    told = john.player.pages.get(game.cast.table, headers={"Accept-Language": "ru"}).text
    translation.deactivate()
    assert ("Злость +2" in told, "<i>Злость</i>" in told, "Angry" in told) == (True, True, False)


def test_free_invokes_say_whose_they_are_and_alike_ones_come_once(game, john, ana, foe, scene):
    game.set_options(conditions="condensed")
    mark(ana, scared=1)
    hit(john, foe, 2).say(foe, "by_hand", conditions_scared=1, conditions_hurt=1)
    for _boost in range(2):
        john.move("test", 0, skill="luck", modifier=3, difficulty=0)
    shortcuts = attack(john, foe, 0).options(john)["invoke"]["shortcuts"]
    expected = ["Free: Boost", "Free: Hurt", f"Free: Scared · {foe.character.name}"]
    assert sorted(each["label"] for each in shortcuts) == expected


def test_a_bystanders_condition_is_free_but_has_no_button(game, john, ana, foe, scene):
    game.set_options(conditions="condensed")
    hit(foe, ana, 1).say(ana, "by_hand", conditions_hurt=1)
    talk = attack(foe, john, 0)
    assert not talk.options(foe)["invoke"].get("shortcuts")
    talk.say(foe, "invoke", aspect=ana.ref("conditions", "hurt"))
    assert not attack(foe, ana, 0).options(foe)["invoke"].get("shortcuts"), "its free invoke was spent"


def test_a_gms_compel_is_not_titled_as_an_npcs(game, john, foe, scene):
    def title(hero):
        return words_on(game.cast.gm, f"/characters/{hero.id}/moves/compel/").partition("Compel")[0]

    assert (title(foe), title(john)) == ("", f"{john.character.name} · ")


def test_a_ship_keeps_consequences_and_a_crew_takes_conditions(game, john, ana, foe, scene):
    overlay = file.read(empty_overlay(SYSTEMS[CONDENSED]))
    save_game(game.cast.gm.member, file.write(with_shared_sheet(with_shared_sheet(overlay, "ship"), "crew")))
    game.set_options(conditions="condensed")
    foe.write(sheet_type="crew")
    talk = hit(john, foe, 1)
    assert labels(talk, foe)[:2] == ["Morale: 1 box", "Hurt"]
    talk.undo()
    foe.write(sheet_type="ship")
    talk = hit(john, foe, 2)
    assert labels(talk, foe) == ["Hull: 2 boxes", "Mild", "Taken out"]
    talk.say(foe, "take_mild", mild="Holed")
    repair = john.move("treat", 0, skill="luck", modifier=2, aspect=foe.ref("consequences", "mild"))
    assert "It begins to mend" in repair.say(john, "stand")["lines"]
    assert "Holed mending" in words_on(john.player, game.cast.table)
