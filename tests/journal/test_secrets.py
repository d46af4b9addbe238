from characters import actions as characters
from scenes import actions as scenes
from tests.cast import HIDDEN_NAME, refusal
from tests.journal.threads import page, post, route, settle, texts, try_post
from tests.table.play import undo


def knows(person, scene, written, query=""):
    """Whether a post reaches them. Every way of asking must agree."""
    number, feed = written["number"], f"/api/v1/campaigns/{scene.campaign_id}/events/"
    events = person.api.get(f"{feed}?after={number - 1}&{query}").json()["results"]
    answers = {
        person.api.get(f"{route(written)}?{query}").status_code == 200,
        person.pages.get(f"/posts/{written['id']}/?{query}").status_code == 302,
        written["text"] in person.api.get(f"/api/v1/scenes/{scene.pk}/posts/?{query}").text,
        written["text"] in page(person, scene, query).text,
        any(each["number"] == number for each in events),
    }
    assert len(answers) == 1
    return answers.pop()


def readers(cast, scene, written):
    return [
        role for role in ("gm", "owner", "other", "spectator") if knows(getattr(cast, role), scene, written)
    ]


def test_a_whisper_is_kept_even_from_the_gm(cast, scene):
    written = post(cast.owner, scene, "Psst", character=cast.pc.pk, whisper_to=[cast.other.member.pk])
    assert readers(cast, scene, written) == ["owner", "other"]
    for eyes in cast.owner.member.pk, cast.other.member.pk, "any":
        assert not knows(cast.gm, scene, written, f"as={eyes}")
    assert cast.gm.api.delete(route(written)).status_code == 404
    cast.owner.api.delete(route(written))
    borrowed = cast.gm.api.get(cast.route(f"events/?after={written['number']}&as={cast.owner.member.pk}"))
    assert borrowed.json()["results"] == []
    assert cast.gm.api.post(cast.route(f"events/{cast.last_event}/undo/")).status_code == 404


def test_a_whisper_that_could_not_be_heard_is_refused(cast, scene):
    unheard = try_post(cast.gm, scene, character=cast.hidden_npc.pk, whisper_to=[cast.owner.member.pk])
    assert refusal(unheard) == (409, "cannot_hear")
    assert refusal(try_post(cast.gm, scene, whisper_to=[0])) == (400, "invalid")


def test_what_a_hidden_npc_posted_stays_secret_until_the_gm_shows_it(cast, scene):
    written = post(cast.gm, scene, "Lurking", character=cast.hidden_npc.pk)
    assert readers(cast, scene, written) == ["gm"]
    assert refusal(cast.gm.api.post(route(written, "reveal/"))) == (409, "still_hidden")
    characters.set_hidden(cast.gm.member, cast.hidden_npc.pk, False)
    assert not knows(cast.owner, scene, written)
    cast.gm.api.post(route(written, "reveal/"))
    assert knows(cast.owner, scene, written)
    undo(cast, cast.last_event)
    assert not knows(cast.owner, scene, written)


def test_hiding_an_npc_hides_its_posts_from_all_but_its_player(cast, scene):
    written = post(cast.gm, scene, "Halt", character=cast.npc.pk)
    characters.hand_over(cast.gm.member, cast.npc.pk, cast.other.member.pk)
    characters.set_hidden(cast.gm.member, cast.npc.pk, True)
    assert readers(cast, scene, written) == ["gm", "other"]


def test_a_hidden_name_is_in_no_list(cast, scene):
    post(cast.gm, scene, "@Zebedeu")
    settle(cast, scene, characters=[cast.pc.pk, cast.hidden_npc.pk])
    scenes.roll(cast.gm.member, "2d6", cast.hidden_npc.pk)
    routes = [f"/api/v1/scenes/{scene.pk}/{tail}" for tail in ("posts/", "thread/")] + [
        cast.route("citations/")
    ]
    for person, is_told in (cast.gm, True), (cast.owner, False):
        replies = [page(person, scene), *map(person.api.get, routes)]
        assert [HIDDEN_NAME in reply.text for reply in replies] == [is_told] * 4


def test_a_prepared_scene_opens_with_its_posts_but_not_their_earlier_texts(cast):
    scene = scenes.create_scene(cast.gm.member, {"name": "The vault"})
    written = post(cast.gm, scene, "The butler did it")
    written = cast.gm.api.patch(route(written), {"text": "A body"}).json()
    assert readers(cast, scene, written) == ["gm"]
    scenes.open_scene(cast.gm.member, scene.pk)
    assert texts(cast.owner, scene) == ["A body"]
    for person, count in (cast.gm, 1), (cast.owner, 0):
        assert len(person.api.get(route(written, "versions/")).json()["results"]) == count


def test_a_private_scene_is_read_only_by_its_players(cast, scene):
    written = post(cast.gm, scene, "Alone")
    settle(cast, scene, characters=[cast.pc.pk], private=True)
    assert readers(cast, scene, written) == ["gm", "owner"]
    assert not knows(cast.gm, scene, written, "as=any")
    assert cast.other.api.get(cast.route("unread/")).json()["results"] == []
    assert refusal(try_post(cast.other, scene, room="ooc")) == (403, "thread_private")
    assert settle(cast, scene, characters=[]).json()["private"] is False
    assert refusal(settle(cast, scene, private=True)) == (400, "invalid")


def test_a_post_moved_out_of_sight_is_withdrawn_without_saying_where_to(cast, scene):
    written = post(cast.owner, scene, "Oops", character=cast.pc.pk)
    vault = scenes.create_scene(cast.gm.member, {"name": "The vault"})
    cast.gm.api.post(route(written, "move/"), {"scene": vault.pk})
    told = cast.other.feed(written["number"] - 1)
    assert [(each["kind"], each["data"]) for each in told] == [
        ("post.moved", {"post": {"id": written["id"]}})
    ]
    assert "vault" not in cast.other.pages.get(cast.table + "history/").text
