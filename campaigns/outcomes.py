"""An outcome that the GM releases stays before each member who is told it, until they dismiss it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.actions import recheck_inbox
from campaigns.log import Reading
from campaigns.models import Campaign, Event, Member
from campaigns.writing import locked
from core.prepared import among, prepared

MOST_UNREAD = 10
OWN_ROLL = "roll"  # as a topic, so that only the latest is kept


def announce(number: int, topic: str, members: QuerySet[Member]) -> None:
    """Within an action. The event takes the place of any earlier one on the same topic."""
    told = list(members.only("unread_outcomes"))
    for member in told:
        unread = member.unread_outcomes | {topic: number}
        member.unread_outcomes = {key: unread[key] for key in sorted(unread, key=unread.get)[-MOST_UNREAD:]}
    Member.objects.bulk_update(told, ["unread_outcomes"])


def dismiss(member: Member, number: int) -> None:
    """It is nobody else's business, so it is not logged."""
    with locked(member):
        member.refresh_from_db(fields=["unread_outcomes"])
        member.unread_outcomes = {key: each for key, each in member.unread_outcomes.items() if each != number}
        member.save(update_fields=["unread_outcomes"])
        if member.user_id:
            recheck_inbox(member.user_id)


def read_outcomes(campaign: Campaign, numbers: Iterable[int]) -> Reading:
    """Those that stand, the newest first."""
    events = _standing(campaign.pk, list(numbers))
    for event in events:
        event.campaign = campaign
    return Reading(campaign, events)


@prepared
def _standing(campaign_id: int, numbers: list[int]) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign_id, number__in=among(numbers), undone=False)
    return events.select_related("actor__user").order_by("-number")
