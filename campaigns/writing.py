"""How every action writes: one transaction that locks the campaign, saves, logs and notifies."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from psycopg.types.json import Jsonb

from campaigns.handover import TAKERS, Handover
from campaigns.kinds import Kind
from campaigns.models import Campaign, Event, Member, Writing
from core.prepared import prepared, run
from rules.refusals import NotFound, Refused

CHANNEL = "destino_campaigns"
# Three statements in one journey, since every action makes it while holding the lock. Only an action's first
# notification names its event, so that Postgres folds the others into one.
RECORD = f"""
WITH counted AS (UPDATE campaigns_campaign SET last_event = %(number)s WHERE id = %(campaign_id)s)
INSERT INTO campaigns_event (
    campaign_id, number, kind, actor_id, at, subject, public, secret, "group", undone, undoing
) VALUES (
    %(campaign_id)s, %(number)s, %(kind)s, %(actor_id)s, %(at)s, %(subject)s, %(public)s, %(secret)s,
    %(group)s, %(undone)s, %(undoing)s
)
RETURNING id, pg_notify('{CHANNEL}', concat_ws(' ', campaign_id, CASE WHEN "group" = number THEN number END))
"""

P = ParamSpec("P")
R = TypeVar("R")


def lock(campaign_id: int) -> Campaign:
    if found := _for_update(campaign_id):
        return found[0]
    raise NotFound


@prepared
def _for_update(campaign_id: int) -> QuerySet[Campaign]:
    # Without no_key, the lock would also block every insert that merely points at the campaign.
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id)


@prepared
def _members(campaign_id: int) -> QuerySet[Member]:
    members = Member.objects.active().filter(campaign=campaign_id).select_related("user")
    return members.only(
        "campaign", "key", "role", "joined_as", "left_at", "user__username", "user__display_name"
    )


@contextmanager
def locked(member: Member) -> Iterator[None]:
    """Hold the campaign, with the member brought up to date: they may have been demoted while waiting."""
    if member.writing:  # an action within an action: they are one, and are undone together
        yield
        return
    with transaction.atomic():
        member.campaign = lock(member.campaign_id)
        members = _members(member.campaign_id)
        if not (current := [each for each in members if each.pk == member.pk]):
            raise NotFound
        member.role = current[0].role
        member.writing = writing = Writing()
        try:
            yield
        finally:
            member.writing = None
        _hand_over(writing, members)


def _hand_over(writing: Writing, members: list[Member]) -> None:
    match writing.events:
        case [event] if writing.in_hand is not None and (take := TAKERS.get(event.campaign_id)):
            take(Handover.of(event, members, writing.in_hand))


def writing_of(member: Member) -> Writing:
    assert member.writing, "only an action writes"
    return member.writing


def action(function: Callable[Concatenate[Member, P], R]) -> Callable[Concatenate[Member, P], R]:
    """Run under the campaign's lock, unless it is archived. Anything loaded earlier must be read again."""

    @wraps(function)
    def under_lock(member: Member, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with locked(member):
            refuse_if_archived(member.campaign)
            return function(member, *args, **kwargs)

    return under_lock


def refuse_if_archived(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refused(_("This campaign is archived. A GM can reopen it in its settings."), code="archived")


def record(
    member: Member,
    kind: Kind,
    subject: str = "",
    public: Mapping[str, Any] | None = None,
    secret: Mapping[str, Any] | None = None,
) -> Event:
    campaign = member.campaign
    campaign.last_event += 1
    writing = member.writing or Writing()
    writing.group = writing.group or campaign.last_event
    event = Event(
        campaign=campaign,
        number=campaign.last_event,
        kind=kind.key,
        actor=member,
        subject=subject,
        public=public or {},
        secret=secret or {},
        group=writing.group,
        undoing=writing.undoing,
    )
    parts = {"public": Jsonb(event.public), "secret": Jsonb(event.secret)}
    [(event.pk, _sent)] = run(RECORD, vars(event) | parts)
    event._state.adding, event._state.db = False, connection.alias
    writing.events.append(event)
    return event


def notify(campaign_id: int, channel: str = CHANNEL) -> None:
    """Postgres delivers this on commit, and only then. Listeners read the log for the rest."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [channel, str(campaign_id)])
