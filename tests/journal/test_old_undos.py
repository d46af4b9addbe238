import pytest

from journal import actions as journal
from journal.access import thread_of
from tests.cast import refusal
from tests.journal.test_links import links, write
from tests.journal.test_moderation import try_undo
from tests.journal.threads import post, route, settle, texts
from tests.table.play import undo


def in_the_way(cast, number):
    refused = try_undo(cast, cast.gm, number)
    assert refusal(refused) == (409, "changed_since")
    return refused.json()["in_the_way"]


def test_no_undo_leaves_a_private_thread_without_characters(cast, scene):
    numbers = []
    for change in {"characters": [cast.pc.pk]}, {"private": True}, {"locked": True}:
        settle(cast, scene, **change)
        numbers.append(cast.last_event)
    assert in_the_way(cast, numbers[0]) == numbers[1]
    assert (thread_of(scene).cast, thread_of(scene).private) == ([cast.pc.key], True)

    settle(cast, scene, private=False)
    opening = cast.last_event
    settle(cast, scene, characters=[])
    assert in_the_way(cast, opening) == cast.last_event


def test_a_refusal_names_the_later_move_or_sharing_and_not_an_edit(cast, scene):
    gm = cast.gm.member
    written, page = journal.write_post(gm, scene.pk, "Rain"), write(cast.gm, "Port", audience="gms")
    journal.move_post(gm, written.pk, room="ooc")
    journal.share_page(gm, page.pk, "all")
    first = cast.last_event - 1
    journal.move_post(gm, written.pk, room="story")
    journal.share_page(gm, page.pk, "private")
    journal.edit_post(gm, written.pk, "Snow")
    journal.edit_page(gm, page.pk, {"text": "Salt"})
    assert [in_the_way(cast, first), in_the_way(cast, first + 1)] == [first + 2, first + 3]


@pytest.mark.parametrize("away", [journal.delete_page, lambda *page: journal.share_page(*page, "private")])
def test_links_written_meanwhile_lead_to_a_page_that_undo_brings_back(cast, away):
    port = write(cast.gm, "Port")
    away(cast.gm.member, port.pk)
    going = cast.last_event
    notes = write(cast.owner, "Notes", "[[Port]]")
    undo(cast, going)
    assert links(cast.owner, notes) == [("page", port.pk)]


def test_a_player_brings_no_post_back_to_a_thread_that_is_closed_to_them(cast, scene):
    cast.other.api.delete(route(post(cast.other, scene, room="ooc")))
    removal = cast.last_event
    settle(cast, scene, characters=[cast.pc.pk], private=True)
    assert refusal(try_undo(cast, cast.other, removal)) == (403, "thread_private")
    assert texts(cast.owner, scene, "room=ooc") == []
