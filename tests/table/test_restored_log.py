"""Programs whose cursor is from before a restore."""

from urllib.parse import urlencode

from campaigns.live.sockets import TRY_LATER
from campaigns.models import Campaign
from campaigns.writing import notify
from journal.actions import say
from tests.table.sockets import PATIENCE, events, from_now, last_words, open_socket
from tests.table.test_socket_handshakes import handshake


def lose_events_after(cast, number):
    cast.campaign.events.filter(number__gt=number).delete()
    Campaign.objects.filter(pk=cast.campaign.pk).update(last_event=number)


def roll(cast, note):
    cast.gm.api.post(cast.route("rolls/"), {"expression": "1d6", "note": note})
    return cast.gm.feed()[-1]


def test_a_socket_that_is_ahead_of_the_log_goes_on_from_its_end(live, cast):
    with open_socket(live, cast.owner, cast.route(f"live/?after={cast.last_event + 50}")) as socket:
        say(cast.gm.member, "Where were we?")
        assert events(socket, 1)[0]["data"]["text"] == "Where were we?"


def test_an_event_that_was_lost_or_replaced_is_refused_as_a_cursor(live, cast):
    def answers(event):
        query = urlencode({"after": event["number"], "at": event["at"]})
        feed = cast.gm.api.get(cast.route(f"events/?{query}"))
        assert feed.status_code != 409 or "not_in_log" in feed.text
        return feed.status_code, handshake(live, cast.gm, cast.route(f"live/?{query}"))

    kept, lost = roll(cast, "Kept"), roll(cast, "Lost")
    lose_events_after(cast, kept["number"])
    assert cast.gm.api.get(cast.route(f"events/?after={lost['number']}")).json() == {
        "results": [],
        "next": None,
    }
    assert answers(lost) == (409, 409)
    assert roll(cast, "Instead")["number"] == lost["number"]
    assert answers(lost) == (409, 409)
    assert answers(kept) == (200, 101)
    for nonsense in ("soon", "0001-01-01T00:00+23:00"):
        assert answers(kept | {"at": nonsense}) == (400, 400)


def test_an_open_socket_is_sent_away_when_the_log_goes_back(live, cast):
    with from_now(live, cast, cast.gm) as socket:
        lost = roll(cast, "Lost")
        events(socket, 1)
        lose_events_after(cast, lost["number"] - 1)
        notify(cast.campaign.pk)
        assert last_words(socket) == ("", TRY_LATER)


def test_only_an_empty_message_is_answered(live, cast):
    with from_now(live, cast, cast.gm) as socket:
        socket.send("Hello?")
        socket.send("")
        assert socket.recv(PATIENCE) == ""
        say(cast.gm.member, "Next")
        assert events(socket, 1)[0]["data"]["text"] == "Next"
