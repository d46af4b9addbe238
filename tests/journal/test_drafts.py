import re
from html import unescape
from urllib.parse import urlencode

import pytest

from characters import actions as characters
from journal.models import Draft, Post
from tests.cast import refusal, route_of
from tests.journal.threads import page


def send(person, scene, route, text, choices=None, seen="", seen_choices=None):
    started_from = {"seen": seen, "seen_choices": urlencode(seen_choices or {})}
    return person.click(
        f"/scenes/{scene.pk}/story/{route}/", {"text": text, **(choices or {}), **started_from}
    )


def ways(response):
    assert response.status_code == 409
    return [unescape(each) for each in re.findall('data-join="[^"]*">([^<]*)<', response.text)]


def lost(person, scene):
    return re.findall("data-lost selected>([^<]*)<", page(person, scene).text)


def to(person):
    return {f"to-{person.member.pk}": "on"}


@pytest.mark.parametrize("route", ["draft", "write"])
def test_a_second_window_cannot_pass_over_a_whisper(cast, scene, route):
    send(cast.gm, scene, "draft", "Psst", to(cast.owner))
    # It has seen nothing; then it has seen the words, but not the tick.
    for text, seen in ("More", ""), ("Psst. More", "Psst"), ("Psst", "Psst"):
        assert ways(send(cast.gm, scene, route, text, seen=seen)) == ["Narrator · Whispered to: Olga"]
    assert (Draft.objects.get().whisper_to, Post.objects.count()) == ([cast.owner.member.key], 0)
    assert send(cast.gm, scene, route, "Aloud", {}, "Psst", to(cast.owner)).status_code == 204


def test_two_windows_that_chose_differently_leave_the_choice_to_the_writer(cast, scene):
    send(cast.gm, scene, "draft", "Psst", to(cast.owner))
    assert ways(send(cast.gm, scene, "draft", "More", to(cast.other))) == [
        "Narrator · Whispered to: Olga",
        "Narrator · Whispered to: Otto",
    ]
    send(cast.gm, scene, "draft", "Boo", {"character": cast.hidden_npc.pk}, "Psst", to(cast.owner))
    assert ways(send(cast.gm, scene, "draft", "More")) == [cast.hidden_npc.name]
    assert ways(send(cast.gm, scene, "draft", "More", {"character": cast.npc.pk})) == [
        cast.hidden_npc.name,
        cast.npc.name,
    ]


def test_a_draft_keeps_a_speaker_who_is_gone(cast, scene):
    unseen = {"character": cast.hidden_npc.pk}
    send(cast.gm, scene, "draft", "Boo", unseen)
    assert lost(cast.gm, scene) == []
    characters.delete_character(cast.gm.member, cast.hidden_npc.pk)
    assert send(cast.gm, scene, "draft", "Boo!", unseen, "Boo", unseen).status_code == 204
    assert lost(cast.gm, scene) == [f"{cast.hidden_npc.name} (no longer available)"]
    assert send(cast.gm, scene, "write", "Boo!", unseen, "Boo!", unseen).status_code == 404


def test_a_player_keeps_a_speaker_who_is_taken_back_but_is_not_told_its_name(cast, scene):
    gm, unseen = cast.gm.member, {"character": cast.hidden_npc.pk}
    characters.hand_over(gm, cast.hidden_npc.pk, cast.owner.member.pk)
    send(cast.owner, scene, "draft", "Boo", unseen)
    characters.hand_over(gm, cast.hidden_npc.pk, None)
    assert send(cast.owner, scene, "draft", "Boo!", unseen, "Boo", unseen).status_code == 204
    assert lost(cast.owner, scene) == ["Character (no longer available)"]


def test_a_draft_with_an_unknown_speaker_or_listener_is_refused(cast, scene):
    for choice in {"character": cast.hidden_npc.pk}, {"character": 2**30}, {"whisper_to": [2**30]}:
        refused = cast.owner.api.put(f"/api/v1/scenes/{scene.pk}/drafts/story/", {"text": "Psst", **choice})
        assert (refusal(refused), refused.json()["fields"].keys()) == ((400, "invalid"), choice.keys())
    assert not Draft.objects.exists()


@pytest.mark.parametrize("route", ["draft", "write"])
def test_a_draft_that_another_window_has_posted_does_not_come_back(cast, scene, route):
    send(cast.gm, scene, "draft", "Once")
    send(cast.gm, scene, "write", "Once only.", seen="Once")
    for text in "Once", "Once more":
        refused = send(cast.gm, scene, route, text, seen="Once")
        assert (refused.status_code, 'data-posted="Once only."' in refused.text) == (409, True)
    assert (Draft.objects.get().text, Post.objects.count()) == ("", 1)
    # The same words, typed anew.
    assert send(cast.gm, scene, "draft", "Once").status_code == 204
    assert send(cast.gm, scene, route, "Once", seen="Once").status_code == 204


def test_asking_after_a_draft_that_was_thrown_away_does_not_save_it(cast, scene):
    assert send(cast.gm, scene, "draft", "Gone", {"only_ask": "on"}, "Gone").status_code == 204
    assert not Draft.objects.exists()


def test_words_written_as_a_hidden_speaker_wait_once_it_is_revealed(cast, scene):
    speaker = {"character": cast.hidden_npc.pk}
    veiled = {**speaker, "veiled": "on"}
    assert send(cast.gm, scene, "write", "Boo", veiled).status_code == 204
    send(cast.gm, scene, "draft", "I did it", speaker)
    cast.gm.api.patch(route_of(cast.hidden_npc), {"hidden": False})
    assert 'name="veiled" hidden checked' in page(cast.gm, scene).text

    def both(choices):
        posted = send(cast.gm, scene, "write", "I did it", choices, "I did it", speaker)
        return [posted, cast.gm.click(f"{cast.table}send/", {"text": "I did it", **choices})]

    last_event = cast.last_event
    assert [(each.status_code, "data-unveil" in each.text) for each in both(veiled)] == [(409, True)] * 2
    assert cast.last_event == last_event
    # A whisper, and a line for the GM alone, go no further than they would have.
    assert [each.status_code for each in both({**veiled, **to(cast.owner), "hidden": "on"})] == [204] * 2
    assert not Draft.objects.get().veiled
