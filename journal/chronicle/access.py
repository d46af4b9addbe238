from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from rest_framework.request import Request

from campaigns.events import SESSION_STARTED
from campaigns.models import GameSession, Member
from journal.chronicle.beats import Chronicle
from scenes.access import piece_for


def sessions_of(member: Member) -> QuerySet[GameSession]:
    starts = member.campaign.events.filter(subject=OuterRef("key"), kind=SESSION_STARTED.key)
    return member.campaign.gamesession_set.filter(gone=False).annotate(
        started_at=Subquery(starts.values("at")[:1])
    )


def chronicle_for(request: HttpRequest | Request, session_id: int) -> Chronicle:
    return Chronicle(*piece_for(request, GameSession, session_id))
