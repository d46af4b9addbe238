"""Works out what each socket of one campaign is sent next. Runs in a thread, with the ORM."""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.models import Token, User
from campaigns import access, log
from campaigns.models import Member
from core.prepared import prepared
from rules.refusals import Refusal


@dataclass(frozen=True)
class Update:
    """What is new to one socket."""

    viewer: Member
    reading: log.Reading
    entries: Sequence[log.Entry]
    cursor: int
    query: Mapping[str, str]
    presence_changed: bool
    rendered: dict[Hashable, str]

    def shared(self, view: Hashable, render: Callable[[], str]) -> str:
        """Render once for all sockets with the same view of a thing, in the same language."""
        key = (view, translation.get_language())
        if key not in self.rendered:
            self.rendered[key] = render()
        return self.rendered[key]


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


@dataclass(frozen=True)
class PendingUpdate:
    """A reader, with the flags that were taken from it on the event loop."""

    reader: Reader
    presence_changed: bool
    must_identify: bool


@dataclass(frozen=True)
class Outgoing:
    messages: list[str] = field(default_factory=list)
    cursor: int = 0
    behind: bool = False
    shut_out: bool = False
    ahead_of_log: bool = False


def prepare(campaign_id: int, pending_updates: Sequence[PendingUpdate]) -> list[Outgoing]:
    # Read anew each time, so that a removal or a change of role applies to the very next event.
    members = {member.pk: member for member in _members(campaign_id)}
    readings: dict[int, tuple[log.Reading, int]] = {}
    rendered: dict[Hashable, str] = {}

    def outgoing(pending: PendingUpdate) -> Outgoing:
        reader = pending.reader
        viewer = _viewer(pending, members.get(reader.member_id))
        if viewer is None:
            return Outgoing(shut_out=True)
        if reader.cursor > viewer.campaign.last_event:
            return Outgoing(ahead_of_log=True)
        if reader.cursor not in readings:
            readings[reader.cursor] = log.read_after(viewer.campaign, reader.cursor)
        reading, cursor = readings[reader.cursor]
        with translation.override(reader.language), timezone.override(reader.time_zone):
            entries = reading.entries(viewer)
            update = Update(
                viewer, reading, entries, cursor, reader.query, pending.presence_changed, rendered
            )
            return Outgoing(reader.screen(update), cursor, behind=cursor < viewer.campaign.last_event)

    return [outgoing(pending) for pending in pending_updates]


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
