"""Newcomers to a scene: where they stand, whether they fight, and the line that takes it back."""

import re

from django.utils.html import strip_tags

from characters.actions import create_character, set_hidden, set_retired
from scenes import actions
from tests.cast import refusal, route_of
from tests.table.play import fight, open_scene, undo


def state(cast, conflict):
    """Everyone's zone, and the turn order."""
    scene = cast.gm.api.get(f"/api/v1/scenes/{conflict.scene_id}/").json()
    fighters = cast.gm.api.get(f"/api/v1/conflicts/{conflict.pk}/").json()["fighters"]
    return {each["name"]: each["zone"] for each in scene["cast"]}, [each["name"] for each in fighters]


def lines(cast, person):
    """Those about newcomers, with the number of each one's event."""
    page = person.pages.get(cast.table).text
    found = re.findall(r'data-number="(\d+)">\s*<p class="aside-line"><span>(.*?)</span>', page, re.DOTALL)
    told = {" ".join(strip_tags(words).split()): int(number) for number, words in found}
    return {words: number for words, number in told.items() if re.search("arrive|Joining", words)}


def npcs(cast, *names):
    return [create_character(cast.gm.member, name, "npc") for name in names]


def test_new_npcs_take_a_zone_and_join_the_conflict_until_that_is_undone(cast):
    conflict = fight(cast, cast.pc)
    before, url = state(cast, conflict), f"/scenes/{conflict.scene_id}/npcs/"
    assert 'name="fights" checked' in cast.gm.pages.get(url).text
    cast.gm.click(url, {"name": "Rat", "count": 3, "zone": "Hold", "fights": "on"})
    rats = ["Rat", "Rat 2", "Rat 3"]
    assert state(cast, conflict) == (before[0] | dict.fromkeys(rats, "Hold"), [cast.pc.name, *rats])
    told = lines(cast, cast.owner)
    assert list(told) == ["Rat and 2 more arrive in The ferry", "Joining the conflict: Rat, Rat 2, Rat 3"]
    undo(cast, min(told.values()))
    assert state(cast, conflict) == before


def test_someone_brought_in_does_too(cast):
    conflict = fight(cast, cast.pc)
    before, url = state(cast, conflict), f"/scenes/{conflict.scene_id}/cast/"
    assert 'name="fights" checked' in cast.gm.pages.get(url).text
    cast.gm.click(url, {"character": cast.npc.pk, "zone": "Hold", "fights": "on"})
    assert state(cast, conflict) == (before[0] | {cast.npc.name: "Hold"}, [cast.pc.name, cast.npc.name])
    undo(cast, lines(cast, cast.gm)["Toll captain arrives in The ferry"])
    assert state(cast, conflict) == before


def test_a_program_must_ask_for_them_to_fight(cast):
    conflict = fight(cast, cast.pc)
    scene = f"/api/v1/scenes/{conflict.scene_id}/"
    cast.gm.api.post(scene + "npcs/", {"name": "Cook"})
    cast.gm.api.post(scene + "npcs/", {"name": "Rat", "zone": "Hold", "fights": True})
    cast.gm.api.put(f"{scene}cast/{cast.npc.pk}/", {"fights": True})
    zones, order = state(cast, conflict)
    assert (zones["Cook"], zones["Rat"], order) == ("", "Hold", [cast.pc.name, "Rat", cast.npc.name])
    assert cast.owner.api.put(f"{scene}cast/{cast.pc.pk}/", {"fights": True}).status_code == 403


def test_without_the_conflict_or_the_zone_nobody_is_made(cast):
    path = f"/scenes/{open_scene(cast).pk}/npcs/"
    assert "fights" not in cast.gm.pages.get(path).text
    assert refusal(cast.gm.api.post(f"/api/v1{path}", {"name": "Rat", "fights": True})) == (
        409,
        "no_conflict",
    )
    assert cast.gm.api.post(f"/api/v1{path}", {"name": "Rat", "zone": "Moon"}).status_code == 400
    assert not cast.campaign.characters.filter(name="Rat").exists()


def test_several_fighters_are_added_as_one_action(cast):
    conflict, chosen = fight(cast, cast.pc), npcs(cast, "Cook", "Bosun")
    before, path = state(cast, conflict), f"/conflicts/{conflict.pk}/fighters/"
    assert cast.gm.click(path, {}).status_code == 400
    cast.gm.click(path, {"character": [each.pk for each in chosen]})
    assert state(cast, conflict)[1] == [cast.pc.name, "Cook", "Bosun"]
    [number] = lines(cast, cast.gm).values()
    undo(cast, number)
    assert state(cast, conflict) == before

    body = {"fighters": [each.pk for each in reversed(chosen)]}
    set_retired(cast.gm.member, chosen[0].pk, True)
    assert cast.gm.api.post(f"/api/v1{path}", body).status_code == 400
    assert state(cast, conflict) == before
    set_retired(cast.gm.member, chosen[0].pk, False)
    cast.gm.api.post(f"/api/v1{path}", body)
    assert state(cast, conflict)[1] == [cast.pc.name, "Bosun", "Cook"]


def test_players_are_not_told_of_hidden_newcomers_or_zones(cast):
    conflict, [cook, spy] = fight(cast, cast.pc), npcs(cast, "Cook", "Spy")
    gm = cast.gm.member
    set_hidden(gm, spy.pk, True)
    actions.add_zone(gm, conflict.scene_id, {"name": "Bilge", "hidden": True})
    actions.add_fighters(gm, conflict.pk, [spy.pk, cook.pk])
    actions.add_npcs(gm, conflict.scene_id, "Ghost", 2, hidden=True, fights=True)
    actions.add_npcs(gm, conflict.scene_id, "Rat", zone="Bilge")
    assert list(lines(cast, cast.owner)) == ["Joining the conflict: Cook", "Rat arrives in The ferry"]
    assert len(lines(cast, cast.gm)) == 4
    assert not re.search(f"Spy|Ghost|Bilge|{spy.key}", str(cast.owner.feed()))


def test_the_menu_of_a_bystander_offers_the_gm_the_conflict(cast):
    conflict = fight(cast, cast.pc)
    [cook] = actions.add_npcs(cast.gm.member, conflict.scene_id, "Cook")

    def offered(person, character):
        return person.api.get(route_of(character, "choices/")).json()["may_join"]

    assert offered(cast.gm, cook) == conflict.pk
    assert [offered(cast.owner, cook), offered(cast.gm, cast.pc), offered(cast.gm, cast.npc)] == [None] * 3
    assert "Joins the conflict" in cast.gm.pages.get(f"/characters/{cook.pk}/choices/").text


def test_going_to_another_open_scene_has_a_line(cast):
    open_scene(cast)
    chapel = open_scene(cast, name="The chapel")
    actions.put_in_scene(cast.gm.member, chapel.pk, cast.pc.pk)
    undo(cast, lines(cast, cast.other)["Iara Valente arrives in The chapel"])
    assert cast.gm.api.get(f"/api/v1/scenes/{chapel.pk}/").json()["cast"] == []
