from characters import actions as characters
from tests.cast import refusal
from tests.journal.threads import page, post, route, settle, texts, try_post
from tests.table.play import open_scene, undo


def try_undo(cast, person, number):
    return person.api.post(cast.route(f"events/{number}/undo/"))


def test_a_lock_stops_players_in_the_story_alone(cast, scene):
    written = post(cast.owner, scene, character=cast.pc.pk)
    settle(cast, scene, locked=True)
    locking = cast.last_event
    for refused in (
        try_post(cast.owner, scene, character=cast.pc.pk),
        cast.owner.api.patch(route(written), {"text": "Other"}),
        cast.owner.api.delete(route(written)),
    ):
        assert refusal(refused) == (409, "thread_locked")
    assert "The GM has locked this story." in page(cast.owner, scene).text
    post(cast.owner, scene, room="ooc")
    post(cast.gm, scene)
    undo(cast, locking)
    post(cast.owner, scene, character=cast.pc.pk)


def test_a_limit_stops_other_characters_posting_but_not_their_players_reading(cast, scene):
    bruno = characters.create_character(cast.other.member, "Bruno")
    settle(cast, scene, characters=[cast.pc.pk])
    post(cast.owner, scene, "Mine", character=cast.pc.pk)
    assert refusal(try_post(cast.other, scene, character=bruno.pk)) == (409, "not_in_scene")
    assert texts(cast.other, scene) == ["Mine"]
    post(cast.other, scene, room="ooc")
    post(cast.gm, scene, character=cast.npc.pk)


def test_a_moved_post_keeps_its_link_and_its_place_in_time(cast, scene):
    elsewhere = open_scene(cast)
    post(cast.gm, elsewhere, "One", room="ooc")
    written = post(cast.owner, scene, "Two", character=cast.pc.pk)
    post(cast.gm, elsewhere, "Three", room="ooc")
    cast.gm.api.post(route(written, "move/"), {"scene": elsewhere.pk, "room": "ooc"})
    moving = cast.last_event
    assert (texts(cast.other, scene), texts(cast.other, elsewhere, "room=ooc")) == (
        [],
        ["One", "Two", "Three"],
    )
    leads_to = cast.other.pages.get(written["url"])["Location"]
    assert leads_to == f"/scenes/{elsewhere.pk}/ooc/?at={written['number']}#post-{written['id']}"

    cast.gm.api.post(route(written, "move/"), {"room": "story"})
    assert refusal(try_undo(cast, cast.gm, moving)) == (409, "changed_since")
    undo(cast, cast.last_event)
    undo(cast, moving)
    assert texts(cast.other, scene) == ["Two"]


def test_an_author_brings_back_what_they_removed_but_not_what_the_gm_did(cast, scene):
    written = post(cast.owner, scene, "Rash", character=cast.pc.pk)
    cast.owner.api.delete(route(written))
    assert (texts(cast.gm, scene), cast.gm.api.get(route(written)).status_code) == ([], 404)
    assert try_undo(cast, cast.owner, cast.last_event).status_code == 201

    cast.gm.api.delete(route(written))
    removal = cast.last_event
    assert refusal(try_undo(cast, cast.owner, removal)) == (403, "gm_only")
    assert f"/undo/{removal}/" in cast.gm.pages.get(cast.table + "history/").text
    undo(cast, removal)
    assert texts(cast.other, scene) == ["Rash"]


def test_an_archived_campaign_is_read_but_not_written(cast, scene):
    post(cast.gm, scene, "The end")
    cast.campaign.archived = True
    cast.campaign.save(update_fields=["archived"])
    assert refusal(try_post(cast.gm, scene)) == (409, "archived")
    html = page(cast.gm, scene).text
    assert ("The end" in html, 'id="writing"' in html, "Edit the post" in html) == (True, False, False)
