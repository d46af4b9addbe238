"""What it takes to bring each kind of event to a table's pages. Counted, since time is for benchmarks."""

import re
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.changes import Changes
from campaigns.kinds import KINDS
from campaigns.live import regions
from campaigns.live.delivery import PendingUpdate, Reader, prepare
from campaigns.log import Reading
from campaigns.models import Campaign
from characters.actions import adjust_pool
from destino.screens.table import table_screen
from tests.archive.own_game import OWN_GAME_KINDS, play_own_game
from tests.archive.saga import FATES_OWN, play, play_fates_own
from tests.cast import gather
from tests.web.stage import undone

# The most queries and renders for four members, by the dearest thing that an event changes.
BOUNDS = [
    (Changes.PAST, 47, 17),
    (Changes.LAYOUT, 22, 11),
    (Changes.POSTS, 17, 3),
    (Changes.SHEET | Changes.TURNS, 14, 25),
    (Changes.ASPECTS | Changes.EXCHANGES | Changes.GM_POOL, 14, 19),
    (Changes.GAUGE | Changes.TRIGGERS, 13, 7),  # while a decision waits
    (Changes.ZONES, 10, 6),
    (Changes.PAGES, 10, 5),
    (Changes.SAVED_ROLLS, 6, 3),
    (Changes.NOTHING, 4, 4),
]


@pytest.fixture(scope="module")
def saga(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield play(gather())


def deliver(cast, event, devices):
    """As if it were the last event. Gives the number of queries, that of renders, and the messages."""
    Campaign.objects.filter(pk=cast.campaign.pk).update(last_event=event.number)
    members = [person.member for person in (cast.gm, cast.owner, cast.other, cast.spectator)] * devices
    readers = [
        Reader(
            each.campaign_id,
            each.pk,
            each.user_id,
            None,
            table_screen,
            {},
            event.number - 1,
            "en",
            "UTC",
            True,
        )
        for each in members
    ]
    counting = mock.patch.object(regions, "render_to_string", wraps=regions.render_to_string)
    with CaptureQueriesContext(connection) as queries, counting as renders:
        sent = prepare(cast.campaign.pk, [PendingUpdate(each, False, False) for each in readers])
    return len(queries), renders.call_count, "".join(message for each in sent for message in each.messages)


@pytest.mark.parametrize("key", KINDS)
def test_a_kind_costs_no_more_than_its_changes_allow_however_many_devices_are_open(saga, db, dice, key):
    elsewhere = dict.fromkeys(FATES_OWN, play_fates_own) | dict.fromkeys(OWN_GAME_KINDS, play_own_game)
    cast = elsewhere[key](dice) if key in elsewhere else saga
    event = cast.campaign.events.filter(kind=key).latest("number")
    changes = KINDS[key].changes_by(event, Reading(cast.campaign, [event]))
    queries, renders, sent = deliver(cast, event, devices=1)
    assert deliver(cast, event, devices=3)[:2] == (queries, renders)
    if changes is None:
        assert KINDS[key].why_reloads
        assert (renders, 'data-stale="yes"' in sent) == (0, True)
    else:
        most_queries, most_renders = next(most for dear, *most in BOUNDS if changes & dear or not dear)
        assert 'data-stale="yes"' not in sent
        assert queries <= most_queries
        assert renders <= most_renders


def test_a_point_reads_no_sheet_but_its_own_and_is_drawn_once_for_each_view(saga, db):
    saga.campaign.exchanges.update(waiting=False)
    for _ in range(2):
        adjust_pool(saga.owner.member, saga.pc.pk, "fate_points", 1)
    queries, renders, sent = deliver(saga, saga.campaign.events.latest("number"), devices=1)
    assert (queries, renders) == (4, 3)  # a line, and a gauge with buttons and without
    assert set(re.findall('hx-swap-oob="(.*?)"', sent)) == {
        "log:#lines",
        f"morph:#character-{saga.pc.pk}-fate_points",
    }
