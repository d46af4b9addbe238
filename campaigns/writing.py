"""How every action writes: one transaction that locks the campaign, saves, logs and notifies."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import connection, transaction
from django.utils.translation import gettext as _

from campaigns.log import Kind
from campaigns.models import Campaign, Event, Member, Writing
from rules.refusals import NotFound, Refused

CHANNEL = "destino_campaigns"

P = ParamSpec("P")
R = TypeVar("R")


def lock(campaign_id: int) -> Campaign:
    # Without no_key, the lock would also block every insert that merely points at the campaign.
    if campaign := Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).first():
        return campaign
    raise NotFound


@contextmanager
def locked(member: Member) -> Iterator[None]:
    """Hold the campaign, with the member brought up to date: they may have been demoted while waiting."""
    if member.writing:  # an action within an action: they are one, and are undone together
        yield
        return
    with transaction.atomic():
        member.campaign = lock(member.campaign_id)
        role = Member.objects.active().filter(pk=member.pk).values_list("role", flat=True).first()
        if role is None:
            raise NotFound
        member.role, member.writing = role, Writing()
        try:
            yield
        finally:
            member.writing = None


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
    campaign.save(update_fields=["last_event"])
    notify(campaign.pk)
    writing = member.writing or Writing()
    writing.group = writing.group or campaign.last_event
    return Event.objects.create(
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


def notify(campaign_id: int, channel: str = CHANNEL) -> None:
    """Postgres delivers this on commit, and only then. Listeners read the log for the rest."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [channel, str(campaign_id)])
