from characters import actions as characters
from journal.actions import edit_post, mark_read, move_post, reveal_post, write_post
from journal.inbox.gathering import inbox_of
from journal.models import Bookmark
from journal.unread import unread_for
from tests.journal.threads import fill
from tests.table.play import undo


def summary(*people):
    unread = unread_for([person.member for person in people])
    return {each.member.name: (each.count, each.mentions) for each in unread}


def test_each_seat_counts_what_it_may_see_and_did_not_write(cast, scene, django_assert_num_queries):
    gm, owner, other = cast.gm.member, cast.owner.member, cast.other.member
    first = write_post(gm, scene.pk, "Rain. @Iara sees it first.")
    write_post(gm, scene.pk, "Unseen, @Otto.", character=cast.hidden_npc.pk)
    write_post(owner, scene.pk, "Psst.", character=cast.pc.pk, whisper_to=[other.pk])
    last = write_post(cast.spectator.member, scene.pk, "Is @toll captain well?", room="ooc")

    everyone = summary(cast.gm, cast.owner, cast.other, cast.spectator)
    assert everyone == {"Gina": (1, 1), "Olga": (2, 1), "Otto": (3, 1), "Sam": (1, 0)}
    with django_assert_num_queries(2):
        unread = unread_for([owner, other, gm])
    mine = next(each for each in unread if each.member == owner)
    assert (mine.scene, mine.url, mine.latest) == (scene, first.get_absolute_url(), last.number)


def test_a_bookmark_is_for_one_room_and_never_moves_back(cast, scene):
    first, second, _third = (write_post(cast.gm.member, scene.pk, word) for word in ("One", "Two", "Three"))
    write_post(cast.gm.member, scene.pk, "Aside", room="ooc")
    mark_read(cast.owner.member, scene.pk, "story", second.number)
    mark_read(cast.owner.member, scene.pk, "story", first.number)
    assert summary(cast.owner) == {"Olga": (2, 0)}
    mark_read(cast.owner.member, scene.pk, "story")
    mark_read(cast.owner.member, scene.pk, "ooc")
    assert summary(cast.owner) == {}
    assert unread_for([]) == []


def test_a_bookmark_cannot_run_ahead_of_the_posts(cast, scene):
    mark_read(cast.owner.member, scene.pk, "story", 10**9)
    write_post(cast.gm.member, scene.pk, "Later")
    assert summary(cast.owner) == {"Olga": (1, 0)}


def test_a_post_that_is_revealed_after_later_ones_were_read_is_unread(cast, scene):
    gm = cast.gm.member
    veiled = write_post(gm, scene.pk, "Unseen.", character=cast.hidden_npc.pk)
    write_post(gm, scene.pk, "Rain.")
    for person in cast.owner, cast.other:
        mark_read(person.member, scene.pk, "story")
    Bookmark.objects.filter(member=cast.other.member).update(skipped=[])  # as the first release left it
    assert summary(cast.owner, cast.other) == {}
    characters.set_hidden(gm, cast.hidden_npc.pk, False)
    reveal_post(gm, veiled.pk)
    assert summary(cast.owner, cast.other) == {"Olga": (1, 0), "Otto": (1, 0)}
    assert unread_for([cast.owner.member])[0].url == veiled.get_absolute_url()
    mark_read(cast.owner.member, scene.pk, "story")
    assert summary(cast.owner) == {}


def test_a_post_that_was_out_of_sight_is_unread_however_it_comes_into_sight(cast, scene):
    gm = cast.gm.member
    write_post(gm, scene.pk, "Halt.", character=cast.npc.pk)
    write_post(gm, scene.pk, "Unseen.", character=cast.hidden_npc.pk)
    write_post(gm, scene.pk, "Rain.")
    characters.set_hidden(gm, cast.npc.pk, True)
    mark_read(cast.owner.member, scene.pk, "story")
    characters.set_hidden(gm, cast.npc.pk, False)
    characters.hand_over(gm, cast.hidden_npc.pk, cast.owner.member.pk)
    assert summary(cast.owner) == {"Olga": (2, 0)}


def test_a_mention_that_is_edited_in_is_unread_for_the_one_it_names(cast, scene):
    written = write_post(cast.gm.member, scene.pk, "Rain, @Otto.")
    for person in cast.owner, cast.other:
        mark_read(person.member, scene.pk, "story")
    edit_post(cast.gm.member, written.pk, "Rain, @Otto and @Iara.")
    assert summary(cast.owner, cast.other) == {"Olga": (1, 1)}
    (item,) = inbox_of(cast.owner.user)
    assert (item.label, item.path) == ("1 post for you", written.get_absolute_url())
    # Which makes it worth a letter, even to one who was told of a later post.
    assert item.version == cast.last_event


def test_a_post_stays_read_or_unread_through_a_move_and_its_undo(cast, scene):
    gm, aside = cast.gm.member, write_post(cast.gm.member, scene.pk, "Aside", room="ooc")
    write_post(gm, scene.pk, "Rain.")
    for person in cast.owner, cast.other:
        mark_read(person.member, scene.pk, "story")
    mark_read(cast.other.member, scene.pk, "ooc")
    move_post(gm, aside.pk, room="story")
    assert summary(cast.owner, cast.other) == {"Olga": (1, 0)}
    mark_read(cast.owner.member, scene.pk, "story")
    undo(cast, cast.last_event)
    assert summary(cast.owner, cast.other) == {}


def test_reading_some_posts_leaves_the_others_unread(cast, scene):
    numbers, route = fill(cast, scene, 6), f"/api/v1/scenes/{scene.pk}/read/"
    assert cast.owner.api.post(route, {"numbers": numbers[3:5]}).json()["up_to"] == numbers[4]
    assert summary(cast.owner) == {"Olga": (4, 0)}
    cast.owner.api.post(route, {"up_to": numbers[1]})
    cast.owner.api.post(route, {"numbers": []})
    assert summary(cast.owner) == {"Olga": (2, 0)}
