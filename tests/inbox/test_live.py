"""The socket that keeps the count and the list current."""

import json

import pytest

from campaigns import actions as campaigns
from campaigns.live.sockets import SHUT_OUT
from characters import actions as characters
from journal.actions import mark_read, say, write_post
from tests.cast import seat
from tests.table.play import fight, open_scene
from tests.table.sockets import PATIENCE, last_words, open_socket
from tests.table.test_socket_handshakes import handshake


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr("journal.inbox.watch.SETTLE_SECONDS", 0)
    monkeypatch.setattr("journal.inbox.watch.REST", 0)


def news(socket):
    return json.loads(socket.recv(PATIENCE))


def test_a_page_hears_of_every_campaign_even_one_joined_since(live, cast):
    with open_socket(live, cast.owner, "/inbox/live/?list=yes") as socket:
        assert news(socket)["count"] == 0
        fight(cast, cast.pc)
        assert "Your turn" in news(socket)["list"]
        cast.gm.member = campaigns.create_campaign(cast.gm.user, "Another", "fatebr")
        seat(cast.gm, cast.owner)
        write_post(cast.gm.member, open_scene(cast).pk, "Welcome.")
        told = news(socket)
        assert (told["count"], "Another" in told["list"], "Salt Road" in told["list"]) == (2, True, True)
        campaigns.delete_campaign(cast.gm.member)
        assert news(socket)["count"] == 1


def test_reading_lowers_the_count_on_every_page(live, cast):
    scene = open_scene(cast).pk
    write_post(cast.gm.member, scene, "Fog.")
    with open_socket(live, cast.owner, "/inbox/live/") as socket:
        assert news(socket) == {"count": 1}
        mark_read(cast.owner.member, scene, "story")
        assert news(socket) == {"count": 0}


def test_what_changes_nothing_for_a_member_sends_them_nothing(live, cast):
    scene = open_scene(cast).pk
    with (
        open_socket(live, cast.owner, "/inbox/live/") as hers,
        open_socket(live, cast.other, "/inbox/live/") as his,
    ):
        assert news(hers) == news(his) == {"count": 0}
        say(cast.gm.member, "Chat")
        characters.submit(cast.owner.member, cast.pc.pk)
        write_post(cast.gm.member, scene, "Psst.", whisper_to=[cast.other.member.pk])
        assert news(his) == {"count": 1}
        write_post(cast.gm.member, scene, "For all.")
        assert news(hers) == {"count": 1}
        campaigns.remove_member(cast.gm.member, cast.owner.member.pk)
        assert news(hers) == {"count": 0}


def test_it_is_closed_to_other_sites_and_on_signing_out(live, cast):
    assert handshake(live, cast.owner, "/inbox/live/", origin="http://elsewhere.test") == 403
    with open_socket(live, cast.owner, "/inbox/live/") as socket:
        news(socket)
        cast.owner.click("/sign-out/")
        assert last_words(socket) == ("", SHUT_OUT)
