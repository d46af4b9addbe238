"""`seen_by` and `set_by` hold wherever a sheet is read or changed."""

import re

import pytest

from characters import actions
from tests.cast import page_of, refusal, route_of
from tests.defined_sheets.game import CURSE, TEXT, gather
from tests.table.open_pages import OpenPage, deliver
from tests.table.play import open_scene

FOR_THE_GM = re.compile(rf"Hush|\b{CURSE // 10}[0-9]\b|\b(curse|grace|omen|pulls|debts)\b")
PAGES = ["", "history/", "print/", "print/?for=gm", "export/"]
ROUTES = ["", "fields/", "history/"]


def all_about(cast, person, character):
    replies = [person.pages.get(page_of(character, tail)) for tail in PAGES]
    replies += [person.api.get(route_of(character, tail)) for tail in ROUTES]
    assert {each.status_code for each in replies} == {200}
    return "".join(each.text for each in replies)


def found(cast, person, words):
    hits = person.api.get(cast.route("search/"), {"q": words}).json()["results"]
    return sorted(each["title"] for each in hits)


@pytest.mark.parametrize("who", ["owner", "other", "spectator"])
def test_what_is_made_from_the_gms_number_is_the_gms(cast, who):
    person = getattr(cast, who)
    open_scene(cast, cast.npc)
    pages = [OpenPage(person, path) for path in (cast.table, page_of(cast.pc), page_of(cast.npc))]
    for character in cast.pc, cast.npc:
        actions.edit_sheet(cast.gm.member, character.pk, {"curse": CURSE + 1, "omen": {"1": True}})
        actions.adjust_pool(cast.gm.member, character.pk, "grace", -1)
        actions.adjust_pool(cast.gm.member, character.pk, "hp", -1)
    deliver(pages)
    told = [all_about(cast, person, each) for each in (cast.pc, cast.npc)]
    told += [*(text for page in pages for text in page.received), str(person.feed())]
    told += [person.pages.get(cast.table + tail).text for tail in ("characters/", "characters/blank/")]
    assert not FOR_THE_GM.search("".join(told))
    assert found(cast, person, "hush") == []
    assert ("Left a friend" in "".join(told)) == (who == "owner")
    assert found(cast, person, "friend") == (["Iara Valente"] if who == "owner" else [])


def test_the_gm_reads_all_of_it(cast):
    told = all_about(cast, cast.gm, cast.pc)
    assert all(each in told for each in ("Hush fate", f"Hush curse ({CURSE}) + 1", "Hush money", "Hush omen"))
    assert found(cast, cast.gm, "hush") == ["Iara Valente", "Toll captain"]


def test_a_face_shows_a_length_only_if_it_follows_from_nothing_more_secret(cast):
    sheet = cast.owner.api.get(route_of(cast.npc)).json()["sheet"]
    assert sheet == {
        "description": "",
        "stress": [],
        "doom": [True, *[False] * 5],
        "healing": [True],
        "extra_fields": [],
    }
    told = all_about(cast, cast.owner, cast.npc)
    assert not re.search("Strength|Willpower|Monster|Hit points", told)
    page = cast.owner.pages.get(page_of(cast.npc)).text
    assert page.count('class="wedge') == 6


@pytest.mark.parametrize(
    ("tail", "body"),
    [
        ("pools/renown/adjust/", {"by": 1}),
        ("tracks/marks/mark/", {"box": 1}),
        ("wounds/scars/mark/", {"wound": "X"}),
        ("lists/titles/", {"name": "Admiral"}),
    ],
)
def test_what_the_gm_sets_refuses_a_players_click(cast, tail, body):
    assert refusal(cast.owner.api.post(route_of(cast.pc, tail), body)) == (403, "gm_only")
    assert cast.gm.api.post(route_of(cast.pc, tail), body).status_code in (200, 201)


@pytest.mark.parametrize(
    "patch", [{"level": 2}, {"favours": {"guild": 1}}, {"oaths": {"sworn": {"text": "No"}}}]
)
def test_what_the_gm_sets_refuses_a_players_edit(cast, patch):
    assert refusal(cast.owner.api.patch(route_of(cast.pc), {"sheet": patch})) == (403, "gm_only")
    assert cast.gm.api.patch(route_of(cast.pc), {"sheet": patch}).status_code == 200


def test_a_player_is_offered_no_control_for_what_the_gm_sets(cast):
    actions.edit_sheet(cast.gm.member, cast.pc.pk, {"titles": [{"name": "Admiral"}], "scars": "X"})
    keys = "level|favours|titles|renown|marks|oaths|scars"
    controls = re.compile(rf'hx-post="[^"]*/({keys})/|name="path" value="({keys})"')
    own, gms = (person.pages.get(page_of(cast.pc)).text for person in (cast.owner, cast.gm))
    assert "Admiral" in own
    assert not controls.search(own)
    assert {"".join(each) for each in controls.findall(gms)} == set(keys.split("|"))


def test_a_player_cannot_change_type_to_read_what_is_the_gms(db):
    open_on_a_crew = '{ kind = "number", key = "curse", high = 100000 },\n  { kind = "pool", key = "coffers"'
    cast = gather(TEXT.replace('{ kind = "pool", key = "coffers"', open_on_a_crew))
    change = {"sheet": {"sheet_type": "crew"}}
    assert refusal(cast.owner.api.patch(route_of(cast.pc), change)) == (403, "gm_only")
    assert cast.gm.api.patch(route_of(cast.pc), change).status_code == 200
