import pytest

from tests.cast import page_of, refusal, route_of


def add(cast, **spec):
    return cast.owner.api.post(route_of(cast.pc, "fields/"), {"label": "Sanity", **spec})


def test_an_extra_pool_starts_full_and_keeps_to_its_size(cast):
    key = add(cast, kind="pool", size=5).json()["key"]
    adjust = route_of(cast.pc, f"pools/{key}/adjust/")
    assert refusal(cast.owner.api.post(adjust, {"by": 1})) == (409, "pool_too_high")
    cast.owner.api.post(adjust, {"by": -2})
    assert cast.other.api.get(route_of(cast.pc)).json()["pools"][key] == {"current": 3, "maximum": 5}


def test_a_pool_made_smaller_than_it_holds_does_not_block_a_sheet_sent_back_whole(cast):
    key = add(cast, kind="pool", size=5).json()["key"]
    cast.owner.api.patch(route_of(cast.pc, f"fields/{key}/"), {"size": 2})
    sheet = cast.owner.api.get(route_of(cast.pc)).json()["sheet"]
    assert cast.owner.api.patch(route_of(cast.pc), {"sheet": sheet}).status_code == 200
    assert cast.owner.api.patch(route_of(cast.pc), {"sheet": {key: 6}}).status_code == 400


@pytest.mark.parametrize(("kind", "value"), [("pool", 1), ("track", [False, True]), ("text", "Two\nlines")])
def test_each_kind_is_written_shown_renamed_and_removed(cast, kind, value):
    key = add(cast, kind=kind, size=2).json()["key"]
    cast.owner.api.patch(route_of(cast.pc), {"sheet": {key: value}})
    cast.owner.click(page_of(cast.pc, f"fields/{key}/"), {"label": "Nerve"})
    assert cast.sheet(cast.pc)[key] == value
    assert "Nerve" in cast.other.pages.get(page_of(cast.pc)).text
    cast.owner.click(page_of(cast.pc, f"fields/{key}/"), {"remove": "on"})
    assert key not in cast.sheet(cast.pc).stored
    assert "Nerve" not in cast.gm.pages.get(cast.table).text


@pytest.mark.parametrize("size", [None, 0, 51])
def test_a_track_needs_a_sensible_size(cast, size):
    assert list(add(cast, kind="track", size=size).json()["fields"]) == ["size"]


def test_a_field_keeps_its_kind(cast):
    key = add(cast).json()["key"]
    response = cast.owner.api.patch(route_of(cast.pc, f"fields/{key}/"), {"kind": "pool"})
    assert list(response.json()["fields"]) == ["kind"]
