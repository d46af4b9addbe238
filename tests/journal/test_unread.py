from journal.actions import mark_read, write_post
from journal.unread import unread_for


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
