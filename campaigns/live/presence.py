"""Who is here, across all server processes."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.models import Member, Presence
from campaigns.writing import notify

CHANNEL = "destino_presence"
HEARTBEAT = timedelta(seconds=30)
# A process that was killed stops renewing its rows, and any other clears them after this long.
LIFETIME = 3 * HEARTBEAT


def with_presence(members: QuerySet[Member]) -> QuerySet[Member]:
    return members.annotate(here=Exists(Presence.objects.filter(member=OuterRef("pk"))))


def report(process: UUID, member_ids: Collection[int]) -> None:
    """Record that exactly these members have pages open on this process."""
    now = timezone.now()
    # Not as one transaction, which could deadlock with the deletion of a campaign.
    _renew(process, member_ids, now)
    _admit(process, member_ids, now)


@transaction.atomic
def _renew(process: UUID, member_ids: Collection[int], now: datetime) -> None:
    gone = Presence.objects.filter(
        Q(process=process) & ~Q(member__in=member_ids) | ~Q(process=process) & Q(seen_at__lt=now - LIFETIME)
    )
    for campaign_id in set(gone.values_list("member__campaign", flat=True)):
        notify(campaign_id, CHANNEL)
    gone.delete()
    Presence.objects.filter(process=process, seen_at__lt=now - HEARTBEAT / 2).update(seen_at=now)


@transaction.atomic
def _admit(process: UUID, member_ids: Collection[int], now: datetime) -> None:
    mine = Presence.objects.filter(process=process)
    arrived = list(Member.objects.filter(pk__in=member_ids).exclude(pk__in=mine.values("member")))
    Presence.objects.bulk_create(Presence(member=member, process=process, seen_at=now) for member in arrived)
    for campaign_id in {member.campaign_id for member in arrived}:
        notify(campaign_id, CHANNEL)
