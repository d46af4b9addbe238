import pytest

from tests.rules.sheets import FATEBR, blank, patched

SKILLS = sorted(blank().options["skill_list"])
EXTRA = {"name": "Last shot", "effect": "+2", "scope": "As ammunition runs out"}


def pyramid(top):
    ranks = [rank for rank in range(top, 0, -1) for _ in range(top - rank + 1)]
    return dict(zip(SKILLS, ranks, strict=False))


def complete(top=4, **options):
    values = {"concept": "Pilot", "motivation": "Debts", "aspects": [{"text": "An aspect"}] * 8}
    return patched(
        blank(pyramid_top=top, **options), values | {"skills": pyramid(top), "extras": [EXTRA] * 3}
    )


def findings(sheet):
    return {finding.code: finding.over for finding in FATEBR.review(sheet)}


def test_a_blank_sheet_has_the_books_numbers():
    sheet = blank()
    assert (sheet["fate_points"], len(SKILLS)) == (10, 28)
    assert sheet["physical_stress"] == sheet["mental_stress"] == [False] * 3
    assert list(sheet["consequences"]) == ["mild", "moderate", "severe"]
    assert list(sheet["arms"]) == ["weapon", "armour", "shield"]


def test_a_blank_sheet_says_what_is_missing_and_nothing_is_over_budget():
    missing = ["no_concept", "no_motivation", "aspects_short", "pyramid_short", "extras_short"]
    assert findings(blank()) == dict.fromkeys(missing, False)


@pytest.mark.parametrize(("top", "skills"), [(1, 1), (3, 6), (4, 10), (5, 15)])
def test_a_full_pyramid_of_any_height_passes(top, skills):
    sheet = complete(top)
    assert (len(sheet["skills"]), findings(sheet)) == (skills, {})


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ({"skills": {"will": 4}}, {"pyramid_over_4": True}),
        ({"skills": {SKILLS[0]: 5}}, {"pyramid_over_5": True, "pyramid_short": False}),
        ({"skills": {SKILLS[0]: None}}, {"pyramid_short": False}),
        ({"skills": {SKILLS[0]: 0, "Knitting": 4}}, {"unlisted_Knitting": True}),
        ({"aspects": [{"text": "An aspect"}] * 9}, {"aspects_over": True}),
        ({"extras": [EXTRA] * 4}, {"extras_over": True}),
    ],
)
def test_a_broken_budget_is_saved_and_named(patch, expected):
    assert findings(patched(complete(), patch)) == expected


def test_an_extra_needs_an_effect_and_a_scope_and_keeps_to_its_uses():
    sheet = complete()
    row = sheet["extras"][0]["id"]
    sheet = patched(sheet, {"extras": {row: {"scope": "", "uses": 1, "used": 2}}})
    assert findings(sheet) == {f"extra_vague_{row}": False, f"extra_overused_{row}": True}


@pytest.mark.parametrize("options", [{"own_skills": True}, {"skill_list": []}])
def test_the_gm_can_allow_any_skill(options):
    assert findings(patched(complete(**options), {"skills": {SKILLS[0]: 0, "Knitting": 4}})) == {}


def test_a_skill_is_one_skill_however_it_is_typed():
    sheet = patched(blank(), {"skills": {"FAST TALK": 1, "Pólvora": 1}})
    assert patched(sheet, {"skills": {"fast_talk": 2, "polvora": 3}})["skills"] == {
        "fast_talk": 2,
        "Pólvora": 3,
    }


@pytest.mark.parametrize(("rank", "boxes"), [(2, 5), (0, 3), (-1, 3)])
def test_a_skill_can_lengthen_its_own_track(rank, boxes):
    sheet = patched(blank(physical_skill="endurance"), {"skills": {"endurance": rank}})
    assert (len(sheet["physical_stress"]), len(sheet["mental_stress"])) == (boxes, 3)


def test_a_track_that_shrinks_keeps_its_marks_until_they_are_cleared():
    sheet = patched(blank(physical_skill="endurance"), {"skills": {"endurance": 2}})
    sheet = patched(patched(sheet, {"physical_stress": {"4": True}}), {"skills": {"endurance": 0}})
    assert sheet["physical_stress"] == [False, False, False, True]
    assert patched(sheet, {"physical_stress": {"4": False}})["physical_stress"] == [False] * 3


def test_an_extra_grants_a_consequence_that_outlives_it():
    sheet = patched(blank(), {"extras": [EXTRA | {"consequence": True}]})
    *_, slot = sheet["consequences"]
    hurt = patched(sheet, {"consequences": {slot: {"text": "Limping", "level": "moderate"}}})
    assert patched(hurt, {"extras": []})["consequences"][slot] == {
        "text": "Limping",
        "level": "moderate",
        "left": 1,
    }
    assert slot not in patched(sheet, {"extras": []})["consequences"]


def test_everyone_has_weight_and_a_loaded_weapon_adds_ammunition():
    assert blank()["implicit_aspects"] == ["Weight"]
    armed = patched(blank(), {"arms": {"weapon": {"ranged": True}}})
    assert armed["implicit_aspects"] == ["Weight", "Ammunition"]


def test_the_gm_decides_whether_npcs_hold_fate_points():
    assert "fate_points" in blank(npc=True).fields
    assert "fate_points" not in blank(npc=True, npc_fate_points=False).fields


def test_an_additional_consequence_lasts_as_long_as_its_level():
    sheet = patched(blank(), {"extras": [{"name": "Tough", "consequence": True}]})
    slot = f"extra_{sheet['extras'][0]['id']}"
    for cells, left in (
        ({"text": "Bleeding", "level": "severe"}, 3),
        (None, 2),
        ({"level": "severe", "left": 5}, 5),
    ):
        sheet = patched(sheet, {"consequences": {slot: cells}})
        assert sheet["consequences"][slot]["left"] == left
