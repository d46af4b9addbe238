"""A click reaches its own process's sockets without being read back, and they are sent just the same."""

from contextlib import suppress

import pytest
from django.db import transaction

from campaigns.actions import change_role, remove_member
from campaigns.handover import TAKERS
from campaigns.live.delivery import PendingUpdate, Reader, json_screen, prepare
from campaigns.writing import locked
from characters import actions as characters
from destino.screens.table import table_screen
from journal.actions import say
from tests.cast import HIDDEN_NAME
from tests.table.sockets import events, from_now

CLICKS = {
    "point": lambda cast: characters.adjust_pool(cast.owner.member, cast.pc.pk, "fate_points", 1),
    "box": lambda cast: characters.mark_box(cast.gm.member, cast.npc.pk, "physical_stress", 1, True),
    "secret box": lambda cast: characters.mark_box(
        cast.gm.member, cast.hidden_npc.pk, "mental_stress", 1, True
    ),
    "chat": lambda cast: say(cast.spectator.member, "Hello"),
    "chat in character": lambda cast: say(cast.owner.member, "Hello", cast.pc.pk),
}


def readers(cast, people, screen=table_screen, language="en"):
    members = [each.member for each in people]
    return [
        Reader(
            each.campaign_id, each.pk, each.user_id, None, screen, {}, cast.last_event, language, "UTC", True
        )
        for each in members
    ]


def send(cast, to, in_hand):
    return prepare(cast.campaign.pk, [PendingUpdate(each, False, False) for each in to], in_hand)


@pytest.fixture
def handed(cast, monkeypatch):
    monkeypatch.setitem(TAKERS, cast.campaign.pk, (found := []).append)
    return found


@pytest.mark.parametrize("click", CLICKS)
def test_it_takes_no_query_and_gives_what_the_log_would(cast, handed, click, django_assert_num_queries):
    everyone = cast.gm, cast.owner, cast.other, cast.spectator
    both = [
        readers(cast, everyone, language="ru") + readers(cast, everyone, json_screen, "ru") for _ in range(2)
    ]
    for reader in both[0]:
        reader.shown.follows_gauges = False  # as after any earlier click
    CLICKS[click](cast)
    [in_hand] = handed
    with django_assert_num_queries(0):
        sent = send(cast, both[0], in_hand)
    assert sent == send(cast, both[1], None)
    assert sent[0].messages
    assert HIDDEN_NAME not in str([sent[1:4], sent[5:]])


def test_it_holds_the_roles_of_that_moment(cast, handed):
    change_role(cast.gm.member, cast.owner.member.pk, "gm")
    remove_member(cast.gm.member, cast.other.member.pk)
    to = readers(cast, [cast.owner, cast.other, cast.spectator])
    CLICKS["secret box"](cast)
    promoted, removed, spectator = send(cast, to, *handed)
    assert (HIDDEN_NAME in promoted.messages[0], removed.shut_out, spectator.messages) == (True, True, [])


def test_handed_events_and_others_arrive_once_each_and_in_order(live, cast):
    with from_now(live, cast, cast.owner) as socket, from_now(live, cast, cast.other) as second:
        before = cast.last_event
        for number in range(10):
            say(cast.gm.member, "Handed")
            characters.rename(cast.gm.member, cast.npc.pk, f"Read back {number}")
            CLICKS["point"](cast)
        for each in socket, second:
            assert [event["number"] - before for event in events(each, 30)] == list(range(1, 31))


def test_a_click_whose_messages_fail_is_done_and_is_sent_the_usual_way(live, cast, monkeypatch):
    def fail_in_hand(campaign_id, pending, in_hand=None):
        assert in_hand is None
        return prepare(campaign_id, pending)

    monkeypatch.setattr("campaigns.live.rooms.prepare", fail_in_hand)
    with from_now(live, cast, cast.owner) as socket:
        for words in "First", "Second":
            say(cast.gm.member, words)
            assert events(socket, 1)[0]["data"]["text"] == words


def test_an_action_with_more_to_tell_leaves_nothing(cast, handed):
    with locked(cast.gm.member):
        say(cast.gm.member, "First")
        say(cast.gm.member, "Second")
    assert handed == []


def test_what_was_rolled_back_is_never_sent(live, cast):
    with from_now(live, cast, cast.owner) as socket:
        say(cast.gm.member, "Before")
        events(socket, 1)
        with suppress(ZeroDivisionError), transaction.atomic():
            say(cast.gm.member, "Never")
            raise ZeroDivisionError
        characters.rename(cast.gm.member, cast.npc.pk, "After")  # under the same number
        assert events(socket, 1)[0]["data"]["character"]["name"] == "After"
