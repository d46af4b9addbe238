"""Works out what each socket of one campaign is sent next. Runs in a thread, with the ORM."""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.models import Token, User
from campaigns import access, log
from campaigns.handover import Handover
from campaigns.live.regions import Shown
from campaigns.models import Member
from core.prepared import prepared
from rules.refusals import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Update:
    """What is new to one socket."""

    viewer: Member
    reading: log.Reading
    entries: Sequence[log.Entry]
    cursor: int
    query: Mapping[str, str]
    presence_changed: bool
    rendered: dict[Hashable, Any]
    shown: Shown = field(default_factory=Shown)
    has_read: bool = False  # some posts, which no event tells of

    def shared(self, view: Hashable, render: Callable[[], T]) -> T:
        """Render once for all sockets with the same view of a thing, in the same language."""
        key = (view, translation.get_language())
        if key not in self.rendered:
            self.rendered[key] = render()
        rendered: T = self.rendered[key]
        return rendered


Screen = Callable[[Update], list[str]]


def json_screen(update: Update) -> list[str]:
    return [json.dumps(entry.as_json(), ensure_ascii=False) for entry in update.entries]


@dataclass(eq=False)
class Reader:
    """What one socket is, and how far it has read."""

    campaign_id: int
    member_id: int
    user_id: int
    identify: Callable[[], User | None]
    screen: Screen
    query: Mapping[str, str]
    cursor: int
    language: str
    time_zone: str
    is_page: bool
    token: Token | None = None
    presence_changed: bool = True
    must_identify: bool = True
    has_read: bool = False
    shown: Shown = field(default_factory=Shown)


@dataclass(frozen=True)
class PendingUpdate:
    """A reader, with the flags that were taken from it on the event loop."""

    reader: Reader
    presence_changed: bool
    must_identify: bool
    has_read: bool = False


@dataclass(frozen=True)
class Outgoing:
    messages: list[str] = field(default_factory=list)
    cursor: int = 0
    behind: bool = False
    shut_out: bool = False
    start_again: bool = False


def prepare(
    campaign_id: int, pending_updates: Sequence[PendingUpdate], in_hand: Handover | None = None
) -> list[Outgoing]:
    deliveries: dict[str, _Delivery] = {}
    results: list[Outgoing] = []
    for (language, time_zone), alike in groupby(pending_updates, _locale):
        with translation.override(language), timezone.override(time_zone):
            if language not in deliveries:
                deliveries[language] = _Delivery(campaign_id, None if deliveries else in_hand)
            results += map(deliveries[language].outgoing, alike)
    return results


def _locale(pending: PendingUpdate) -> tuple[str, str]:
    return pending.reader.language, pending.reader.time_zone


class _Delivery:
    """What the readers of one language share. Sheets and exchanges keep the words that they first gave."""

    def __init__(self, campaign_id: int, in_hand: Handover | None) -> None:
        # Never kept from an earlier event, so that a removal or a change of role applies to the very next.
        found = in_hand.members if in_hand else _members(campaign_id)
        self.members = {member.pk: member for member in found}
        self.readings: dict[int, tuple[log.Reading, int]] = {}
        self.rendered: dict[Hashable, Any] = {}
        if in_hand:
            event = in_hand.event
            self.readings[event.number - 1] = (
                log.Reading(event.campaign, [event], rows=in_hand.rows),
                event.number,
            )
        else:
            for member in found:
                member.campaign = found[0].campaign  # so that what is in play is read once
        if found:
            access.keep_members(found[0].campaign, found)

    def outgoing(self, pending: PendingUpdate) -> Outgoing:
        reader = pending.reader
        member = self.members.get(reader.member_id)
        viewer = _viewer(pending, member)
        if member is None or viewer is None:
            return Outgoing(shut_out=True)
        if reader.cursor > viewer.campaign.last_event or (
            pending.must_identify and _has_new_locale(reader, member)
        ):
            return Outgoing(start_again=True)
        if reader.cursor not in self.readings:
            self.readings[reader.cursor] = log.read_after(viewer.campaign, reader.cursor)
        reading, cursor = self.readings[reader.cursor]
        news = reading.entries(viewer), cursor, reader.query, pending.presence_changed
        update = Update(viewer, reading, *news, self.rendered, reader.shown, pending.has_read)
        return Outgoing(reader.screen(update), cursor, behind=cursor < viewer.campaign.last_event)


@prepared
def _members(campaign_id: int) -> QuerySet[Member]:
    return Member.objects.active().filter(campaign=campaign_id).select_related("campaign", "user")


def _viewer(pending: PendingUpdate, member: Member | None) -> Member | None:
    reader = pending.reader
    if member is None or (reader.token and reader.token.has_expired):
        return None
    if pending.must_identify and reader.identify() != member.user:
        return None
    try:
        return access.preview(member, reader.query.get("as", ""))
    except Refusal:
        return None


def _has_new_locale(reader: Reader, member: Member) -> bool:
    user = member.user
    chosen = user and (user.language or reader.language, user.time_zone)
    return reader.is_page and chosen != (reader.language, reader.time_zone)
