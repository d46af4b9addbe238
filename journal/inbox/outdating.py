"""Which topics of a campaign's inboxes its latest events may have changed. Most events change none."""

from collections.abc import Set
from typing import Any

from django.db.models import Exists, QuerySet

from accounts.models import Topic
from campaigns.changes import Changes
from campaigns.kinds import KINDS
from campaigns.log import Reading
from campaigns.models import Event
from core.prepared import prepared
from scenes.events import EXCHANGE_ANSWERED
from scenes.models import Exchange

ALL = frozenset(Topic)
OF_POSTS = frozenset({Topic.MENTION, Topic.POSTS})
OF_PLAY = ALL - OF_POSTS

IDLE = Changes.COUNTER | Changes.ROLLS | Changes.PAGES | Changes.PAUSE | Changes.INVITES
# A question is worked out from the table as it stands, so these count only while an exchange waits.
BEHIND_QUESTIONS = Changes.GAUGE | Changes.ASPECTS | Changes.ZONES | Changes.GM_POOL | Changes.EXCHANGES
IN_PLAY = Changes.SHEET | Changes.TURNS | Changes.TRIGGERS

MOST_EVENTS = 50  # beyond which looking is cheaper than reading them


def outdated(campaign_id: int, cursor: int) -> tuple[Set[Topic], int]:
    """By the events after this one, and the number of the last of them."""
    found = _from(campaign_id, cursor)
    if not found:  # deleted, or restored from a backup
        return ALL, 0
    latest = found[0]
    if len(found) == MOST_EVENTS:
        return ALL, latest.number
    reading = Reading(latest.campaign, [each for each in found if each.number > cursor])
    topics = (_topics(each, reading, is_waiting=latest.is_waiting) for each in reading.events)
    return frozenset().union(*topics), latest.number


def _topics(event: Event, reading: Reading, *, is_waiting: bool) -> Set[Topic]:
    changes = KINDS[event.kind].changes_by(event, reading)
    if changes is None or changes not in IDLE | BEHIND_QUESTIONS | IN_PLAY | Changes.POSTS:
        return ALL
    was_waiting = is_waiting or event.kind == EXCHANGE_ANSWERED.key
    in_play = changes & IN_PLAY or (was_waiting and changes & BEHIND_QUESTIONS)
    return (OF_PLAY if in_play else set()) | (OF_POSTS if Changes.POSTS in changes else set())


@prepared
def _from(campaign_id: int, number: int) -> QuerySet[Any]:
    """That event too, so that only a log which has lost it gives none."""
    waiting = Exchange.objects.filter(campaign=campaign_id, waiting=True)
    events = Event.objects.filter(campaign=campaign_id, number__gte=number).select_related("campaign")
    return events.annotate(is_waiting=Exists(waiting)).order_by("-number")[:MOST_EVENTS]
