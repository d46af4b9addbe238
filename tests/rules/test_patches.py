import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusals import Overtaken, Refusal
from rules.sheets import Sight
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
