import pytest

from characters.models import Character
from tests.cast import page_of, refusal, route_of


def add(cast, **spec):
    return cast.owner.api.post(route_of(cast.pc, "fields/"), {"label": "Sanity", **spec})


def test_an_extra_pool_starts_full_and_keeps_to_its_size(cast):
    key = add(cast, kind="pool", size=5).json()["key"]
    adjust = route_of(cast.pc, f"pools/{key}/adjust/")
    assert refusal(cast.owner.api.post(adjust, {"by": 1})) == (409, "pool_too_high")
    cast.owner.api.post(adjust, {"by": -2})
    assert cast.other.api.get(route_of(cast.pc)).json()["pools"][key] == {"current": 3, "maximum": 5}


def resize(cast, key, size):
    cast.owner.api.patch(route_of(cast.pc, f"fields/{key}/"), {"size": size})
    return cast.last_event


def pool(cast, key):
    return tuple(cast.owner.api.get(route_of(cast.pc)).json()["pools"][key].values())


def test_a_pool_made_smaller_loses_what_no_longer_fits_until_that_is_undone(cast):
    key = add(cast, kind="pool", size=9).json()["key"]
    shrunk = resize(cast, key, 5)
    assert pool(cast, key) == (5, 5)
    cast.owner.api.post(cast.route(f"events/{shrunk}/undo/"))
    assert pool(cast, key) == (9, 9)
    resize(cast, key, 5)
    resize(cast, key, 9)
    assert pool(cast, key) == (5, 9)


def test_undoing_a_pools_growth_takes_what_it_has_gained_past_its_old_size(cast):
    key = add(cast, kind="pool", size=5).json()["key"]
    grown = resize(cast, key, 9)
    cast.owner.api.post(route_of(cast.pc, f"pools/{key}/adjust/"), {"by": 3})
    cast.gm.api.post(cast.route(f"events/{grown}/undo/"))
    assert pool(cast, key) == (5, 5)


def test_a_pool_stored_over_its_size_opens_as_it_is_and_can_be_put_right(cast):
    key = add(cast, kind="pool", size=2).json()["key"]
    Character.objects.filter(pk=cast.pc.pk).update(values={key: 5})
    sheet = cast.owner.api.get(route_of(cast.pc)).json()["sheet"]
    assert cast.owner.api.patch(route_of(cast.pc), {"sheet": sheet}).json()["sheet"][key] == 5
    assert cast.owner.api.patch(route_of(cast.pc), {"sheet": {key: 6}}).status_code == 400
    assert cast.gm.api.post(route_of(cast.pc, "clone/")).json()["results"][0]["sheet"][key] == 2
    assert cast.owner.api.post(route_of(cast.pc, f"pools/{key}/adjust/"), {"by": -1}).json()["current"] == 4
    resize(cast, key, 2)
    assert pool(cast, key) == (2, 2)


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


def test_the_form_takes_no_size_for_a_text(cast):
    path, form = page_of(cast.pc, "fields/"), {"label": "Sanity", "kind": "text"}
    assert [cast.owner.click(path, form | {"size": size}).status_code for size in ("5", "")] == [400, 204]
    [spec] = Character.objects.get(pk=cast.pc.pk).custom_fields
    assert 'name="size"' not in cast.owner.pages.get(f"{path}{spec['key']}/").text
