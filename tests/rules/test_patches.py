import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusals import Invalid, Overtaken, Refusal
from rules.sheets import Sight
from rules.systems import SYSTEMS
from tests.rules.sheets import FATEBR, blank, patched

SHEET = patched(blank(physical_skill="will"), {"aspects": [{"text": "Old"}], "extras": [{"name": "Old"}]})
ASPECT, EXTRA = (SHEET[key][0]["id"] for key in ("aspects", "extras"))

KEYS = [ASPECT, EXTRA, "id", "text", "name", "bonus", "uses", "consequence", "mild", "weapon", "will", "1"]
words = st.sampled_from([*KEYS, "", "\0", "\ud800"]) | st.text(max_size=3)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("key", SHEET.fields)
@settings(max_examples=40)
@given(value=values, seen=values)
def test_any_patch_gives_a_sheet_or_a_refusal(key, value, seen):
    try:
        sheet = patched(SHEET, {key: value}, seen and {key: seen})
        result = [sheet.seen(Sight.GM), sheet.seen(Sight.FACE), [vars(each) for each in FATEBR.review(sheet)]]
    except Refusal as refusal:
        result = refusal.as_json()
    # Either must be fit for Postgres and for a reply.
    assert b"\\u0000" not in json.dumps(result, ensure_ascii=False, allow_nan=False).encode()


def test_a_sheet_written_back_as_it_was_read_changes_nothing():
    assert list(SHEET.changes(SHEET.seen(Sight.GM), {}, Sight.GM, str)) == []


@pytest.mark.parametrize(
    ("key", "mine", "theirs"),
    [
        ("aspects", [{"id": ASPECT, "text": "Mine"}], {ASPECT: {"text": "Theirs"}}),
        ("mental_stress", [True, False, False], {"2": True}),
    ],
)
def test_a_list_as_it_was_read_serves_as_what_its_editor_saw(key, mine, theirs):
    seen = {key: SHEET[key]}
    assert patched(SHEET, {key: mine}, seen)[key] == mine
    with pytest.raises(Overtaken):
        patched(patched(SHEET, {key: theirs}), {key: mine}, seen)


def after(system, stored, patch, *, npc=False):
    rules = SYSTEMS[system]
    sheet = rules.sheet(stored, rules.options({}), npc=npc)
    written = {
        each.field.key: each.field.store(each.value) for each in sheet.changes(patch, {}, Sight.GM, str)
    }
    return rules.sheet(stored | written, sheet.options, npc=npc)


WILLPOWER_3 = {"permanent": {"willpower": 3}}


@pytest.mark.parametrize(
    ("system", "stored", "patch", "key"),
    [
        ("werewolf", WILLPOWER_3, {"willpower": 5, "permanent": {"willpower": 5}}, "willpower"),
        ("werewolf", WILLPOWER_3, {"willpower": 3, "permanent": {"willpower": 5}}, "willpower"),
        ("werewolf", WILLPOWER_3, {"willpower": 1, "permanent": {"willpower": 2}}, "willpower"),
        ("roll-under", {}, {"hit_points": 6, "attributes": {"strength": 5}}, "hit_points"),
        ("squad", {}, {"parries": 4, "parry_limit": 5}, "parries"),
        ("fate-core", {}, {"standing": 3, "mob": 4}, "standing"),
        ("fate-core", {}, {"physical_stress_boxes": 5, "skills": {"physique": 3}}, "physical_stress_boxes"),
        (
            "fate-core",
            {},
            {"physical_stress": [False, False, True], "skills": {"physique": 1}},
            "physical_stress",
        ),
    ],
)
def test_each_value_of_a_patch_is_held_to_the_limits_that_the_patch_leaves(system, stored, patch, key):
    assert after(system, stored, patch, npc=True)[key] == patch[key]


def test_a_patch_cannot_fill_a_pool_past_the_ceiling_that_it_lowers():
    with pytest.raises(Invalid, match="from 0 to 1"):
        after("werewolf", WILLPOWER_3, {"willpower": 2, "permanent": {"willpower": 1}})


def test_in_a_sheet_sent_back_whole_what_was_left_alone_follows_what_was_changed():
    read = after("werewolf", WILLPOWER_3, {}).seen(Sight.GM)
    assert after("werewolf", WILLPOWER_3, read | {"permanent": {"willpower": 2}})["willpower"] == 2


def test_a_box_that_a_shorter_track_has_lost_cannot_be_marked():
    shrunk = FATEBR.sheet({"physical_stress": [False] * 4 + [True]}, FATEBR.options({}))
    assert shrunk.free_boxes("physical_stress") == [1, 2, 3]
    with pytest.raises(Invalid):
        patched(shrunk, {"physical_stress": {"4": True}})


@pytest.mark.parametrize(
    ("system", "kept", "harm"),
    [
        ("werewolf", {"form": "crinos", "place": "umbra"}, {"health": "L"}),
        ("roll-under", {"notes": "Tall"}, {"hit_points": 1}),
        ("fate-core", {"mob": 4}, {"standing": 2}),
    ],
)
def test_a_copy_keeps_every_state_and_none_of_the_harm(system, kept, harm):
    assert after(system, {}, kept | harm, npc=True).unharmed() == kept
