"""Ending a scene offers the next prepared one."""

import re

import pytest

from characters.actions import adjust_pool, create_character
from scenes import actions
from scenes.in_play import InPlay
from tests.cast import refusal
from tests.systems.casts import gather_for, write_garra
from tests.table.play import fight, open_scene, undo


def prepare(cast, *names):
    return [actions.create_scene(cast.gm.member, {"name": name}) for name in names]


def end(cast, scene, **body):
    return cast.gm.api.post(f"/api/v1/scenes/{scene.pk}/end/", body)


def casts(cast):
    cast.campaign.refresh_from_db()
    in_play = InPlay.afresh(cast.campaign)
    return {scene.name: {each.name for each in in_play.cast(scene)} for scene in in_play.scenes}


def offered(cast, scene):
    page = cast.gm.pages.get(f"/scenes/{scene.pk}/end/").text
    return [name + "*" * ("selected" in tag) for tag, name in re.findall("<option(.*?)>(.*?)<", page)]


def test_the_dialog_starts_on_the_scene_that_was_made_next(cast):
    scene = open_scene(cast)
    assert offered(cast, scene) == []
    _skipped, played, _next, _last = prepare(cast, "Skipped", "Played", "Next", "Last")
    actions.open_scene(cast.gm.member, played.pk)
    assert offered(cast, played) == ["Skipped", "Next*", "Last", "No scene"]
    assert offered(cast, open_scene(cast)) == ["Skipped*", "Next", "Last", "No scene"]


@pytest.mark.parametrize("goes_on", [True, False])
def test_the_dialog_opens_the_chosen_scene_or_none(cast, goes_on):
    scene, [docks] = open_scene(cast), prepare(cast, "Docks")
    cast.gm.pages.post(f"/scenes/{scene.pk}/end/", {"next_scene": docks.pk if goes_on else ""})
    assert casts(cast) == ({"Docks": {cast.pc.name}} if goes_on else {})


def test_the_dialog_names_whom_each_scene_would_reveal(cast):
    scene, [docks, _empty, crypt] = open_scene(cast), prepare(cast, "Docks", "Empty", "Crypt")
    actions.add_npcs(cast.gm.member, docks.pk, "Lurker")
    actions.add_npcs(cast.gm.member, docks.pk, "Sleeper", hidden=True)
    actions.put_in_scene(cast.gm.member, docks.pk, cast.npc.pk, enters=True)
    actions.add_npcs(cast.gm.member, crypt.pk, "Ghoul", 2)
    page = cast.gm.pages.get(f"/scenes/{scene.pk}/end/").text
    notes = re.findall(r'data-choice="(\d+)"( hidden)?>.*?<b>(.*?)</b>', page, re.DOTALL)
    assert notes == [(str(docks.pk), "", "Lurker"), (str(crypt.pk), " hidden", "Ghoul, Ghoul 2")]


def test_one_undo_takes_back_the_ending_and_the_opening(cast):
    conflict, [docks] = fight(cast, cast.pc, cast.npc), prepare(cast, "Docks")
    actions.add_npcs(cast.gm.member, docks.pk, "Lurker")
    before = casts(cast)
    assert end(cast, conflict.scene, next_scene=docks.pk).json()["state"] == "ended"
    assert casts(cast) == {"Docks": {cast.pc.name, "Lurker"}}
    undo(cast, cast.last_event)
    assert casts(cast) == before
    assert InPlay.afresh(cast.campaign).conflicts
    assert not re.search("Docks|Lurker", cast.owner.pages.get(cast.table).text)


@pytest.mark.parametrize("prepared_first", [True, False])
@pytest.mark.parametrize("ends", ["Deck", "Hold"])
def test_of_a_split_party_only_those_who_were_there_go_along(cast, ends, prepared_first):
    early = prepare(cast, "Docks") if prepared_first else []
    scenes = {name: open_scene(cast, name=name) for name in ("Deck", "Hold")}
    [docks] = early or prepare(cast, "Docks")
    actions.put_in_scene(cast.gm.member, scenes["Hold"].pk, create_character(cast.other.member, "Bento").pk)
    before = casts(cast)
    end(cast, scenes[ends], next_scene=docks.pk)
    assert casts(cast) == {("Docks" if name == ends else name): there for name, there in before.items()}
    undo(cast, cast.last_event)
    assert casts(cast) == before


def test_only_a_prepared_scene_of_this_campaign_can_follow(cast):
    scene, [deleted] = open_scene(cast), prepare(cast, "Deleted")
    actions.delete_scene(cast.gm.member, deleted.pk)
    [foreign] = prepare(gather_for("werewolf", "2"), "Elsewhere")
    for other in scene, deleted, foreign:
        assert refusal(end(cast, scene, next_scene=other.pk)) == (409, "not_prepared")
    assert cast.gm.pages.post(f"/scenes/{scene.pk}/end/", {"next_scene": "soon"}).status_code == 400
    assert list(casts(cast)) == [scene.name]


def test_what_was_kept_at_the_ending_is_kept_at_the_opening(db):
    cast = write_garra(gather_for("werewolf"))
    scene, [docks] = open_scene(cast), prepare(cast, "Docks")
    for pool in "rage", "gnosis":
        adjust_pool(cast.gm.member, cast.pc.pk, pool, -1)
    end(cast, scene, next_scene=docks.pk, keep=[f"rage.{cast.pc.key}"])
    cast.pc.refresh_from_db()
    assert (cast.pc.sheet["rage"], cast.pc.sheet["gnosis"]) == (3, 3)


def test_with_no_scene_open_the_gm_alone_is_offered_the_first_few(cast):
    first, *_others = prepare(cast, *(f"Cave {number}" for number in range(8)))
    assert cast.gm.pages.get(cast.table).text.count('aria-label="Open: Cave') == 6
    assert "Cave" not in cast.owner.pages.get(cast.table).text
    actions.open_scene(cast.gm.member, first.pk)
    assert "Open: Cave" not in cast.gm.pages.get(cast.table).text
