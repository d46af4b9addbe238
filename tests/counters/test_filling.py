"""The rules by themselves, and through the calculator."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.counters import filling
from rules.counters.filling import MARKS, MODES, SEVERITIES, Level

CASES = json.loads((Path(__file__).parent.parent / "cases" / "counters.json").read_text())


def track(*boxes, severities=None):
    return [
        Level(*each) for each in zip(boxes, severities or filling.usual_severities(len(boxes)), strict=True)
    ]


def hits_to_close(levels, mode, severity):
    step, hits = filling.enter(levels, mode, severity), 1
    while not step.closes:
        step, hits = filling.enter(step.levels, mode, severity), hits + 1
    return hits


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_calculator_gives_each_published_case(cast, case):
    reply = cast.other.api.post(f"/api/v1/rules/counters/{case['rule']}/", case["given"])
    assert {key: reply.json()[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    "given",
    [
        {"boxes": []},
        {"boxes": [0]},
        {"boxes": [51]},
        {"boxes": [1] * 51},
        {"boxes": [1], "mode": "sideways"},
        {"boxes": [1], "entries": ["mild"]},
        {"boxes": [1], "entries": "limited"},
        {"boxes": [1, 1], "severities": ["limited"]},
    ],
)
def test_the_calculator_refuses_what_is_no_counter(cast, given):
    assert cast.other.api.post("/api/v1/rules/counters/fill/", given).status_code == 400


def test_the_calculator_takes_the_largest_counter(cast):
    given = {"boxes": [50] * 50, "mode": "sequential", "entries": ["dramatic"] * 700}
    reply = cast.other.api.post("/api/v1/rules/counters/fill/", given).json()
    assert reply == {"filled": [50] * 50, "fired": list(range(1, 51)), "closed": True}


def test_a_contest_ignores_what_comes_after_its_close(cast):
    entries = [{"side": side, "severity": "dramatic"} for side in ("success", "failure")]
    given = {"success_boxes": [3], "failure_boxes": [1], "entries": entries}
    reply = cast.other.api.post("/api/v1/rules/counters/contest/", given).json()
    assert reply == {"success": 3, "failure": 0, "winner": "success"}


@pytest.mark.parametrize(
    ("mode", "hits"),
    [("converted", [11, 4, 1, 1]), ("by_severity", [11, 7, 3, 1]), ("sequential", [11, 6, 4, 3])],
)
def test_hits_that_close_a_group_of_foes(mode, hits):
    assert [hits_to_close(track(4, 4, 2, 1), mode, severity) for severity in SEVERITIES] == hits


def test_hits_that_close_a_character():
    assert [hits_to_close(track(2, 1, 1, 1), "by_severity", severity) for severity in SEVERITIES] == [
        5,
        3,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("severity", "level"), [("limited", 0), ("moderate", 1), ("intense", 1), ("dramatic", 2)]
)
def test_an_entry_starts_on_the_lowest_level_as_severe_or_else_the_top(severity, level):
    levels = track(1, 1, 1, severities=["limited", "intense", "intense"])
    assert filling.enter(levels, "by_severity", severity).boxes == [(level, 0)]


@given(
    st.lists(st.integers(1, 4), min_size=1, max_size=7),
    st.sampled_from(list(MODES)),
    st.lists(st.sampled_from(list(SEVERITIES)), max_size=20),
)
def test_marks_go_only_up_into_free_boxes_and_each_level_fills_once(boxes, mode, entries):
    levels, fired = track(*boxes), []
    for severity in entries:
        step = filling.enter(levels, mode, severity)
        floor = 0 if mode == "sequential" else filling.own_level(levels, severity)
        assert all(height >= floor and box in levels[height].free for height, box in step.boxes)
        due = 1 if mode == "by_severity" else MARKS[severity]
        assert len(step.boxes) == due or (step.closes and len(step.boxes) < due)
        levels, fired = step.levels, fired + list(step.filled)
        assert sorted(fired) == [height for height, level in enumerate(levels) if not level.free]
        if step.closes:
            break
