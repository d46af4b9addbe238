from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import log
from campaigns.models import Event, Member
from core.prepared import prepared
from journal.events import PAGE_SHOWN

# Long enough for a phone that was asleep. Whoever comes later finds it in the table's log.
ON_SCREENS = timedelta(minutes=10)


@dataclass(frozen=True)
class Showing:
    number: int  # of its event, by which a browser remembers that it was put away
    page_id: int


def showing_for(member: Member, lines: Sequence[log.Entry] = ()) -> Showing | None:
    """The page that the GM has just shown to the table. The table itself has it among its `lines`."""
    campaign, since = member.campaign, timezone.now() - ON_SCREENS
    if not lines:
        shown = _last_shown(campaign.pk, campaign.last_event - log.BATCH, since)
        lines = log.Reading(campaign, shown).entries(member)
    for entry in reversed(lines):
        if entry.kind is PAGE_SHOWN and entry.event.at > since and not entry.event.undone:
            page = entry.data["page"]
            return None if page["deleted"] else Showing(entry.event.number, page["id"])
    return None


@prepared
def _last_shown(campaign_id: int, after: int, since: datetime) -> QuerySet[Event]:
    recent = Event.objects.filter(campaign=campaign_id, number__gt=after, at__gt=since)
    return recent.filter(kind=PAGE_SHOWN.key, undone=False).order_by("-number")[:1]
