from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns import log
from campaigns.models import Member
from journal.events import PAGE_SHOWN

# Long enough for a phone that was asleep. Whoever comes later finds it in the table's log.
ON_SCREENS = timedelta(minutes=10)


@dataclass(frozen=True)
class Showing:
    number: int  # of its event, by which a browser remembers that it was put away
    page_id: int


def showing_for(member: Member) -> Showing | None:
    """The page that the GM has just shown to the table."""
    campaign = member.campaign
    recent = campaign.events.filter(
        number__gt=campaign.last_event - log.BATCH, at__gt=timezone.now() - ON_SCREENS
    )
    shown = list(recent.filter(kind=PAGE_SHOWN.key, undone=False).order_by("-number")[:1])
    for entry in log.Reading(campaign, shown).entries(member):
        if not entry.data["page"]["deleted"]:
            return Showing(entry.event.number, entry.data["page"]["id"])
    return None
