"""Reading the log. Page, feed and socket all go through `Reading.entries`, the one filter for secrets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import QuerySet

from campaigns.models import Campaign, Event, Member

T = TypeVar("T")
Data = dict[str, Any]
Projection = Callable[[Event, Member, "Reading"], Data | None]

BATCH = 200
PAGE = 50
MAX_BATCHES = 10

KINDS: dict[str, "Kind"] = {}


@dataclass(frozen=True)
class Kind:
    key: str
    project: Projection  # what a member is told of such an event, or None if not even that it happened
    template: str  # its line in the table's log, if it has one


def register(key: str, project: Projection, template: str = "") -> Kind:
    KINDS[key] = Kind(key, project, template)
    return KINDS[key]


@dataclass(frozen=True)
class Entry:
    """An event as one member may know it. Only `data` may be shown, never the event's own parts."""

    event: Event
    data: Data

    @property
    def kind(self) -> Kind:
        return KINDS[self.event.kind]

    def as_json(self) -> Data:
        event = self.event
        return {
            "number": event.number,
            "kind": event.kind,
            "at": event.at.isoformat(),
            "actor": {"id": event.actor_id, "name": event.actor.name},
            "data": self.data,
        }


class Reading:
    """A stretch of one campaign's log. What its projections load is shared by all of its readers."""

    def __init__(self, campaign: Campaign, events: Sequence[Event]) -> None:
        self.campaign = campaign
        self.events = events
        self._loaded: dict[Callable[[Reading], Any], Any] = {}

    @property
    def subjects(self) -> set[str]:
        return {event.subject for event in self.events if event.subject}

    def load(self, loader: Callable[["Reading"], T]) -> T:
        if loader not in self._loaded:
            self._loaded[loader] = loader(self)
        loaded: T = self._loaded[loader]
        return loaded

    def entries(self, member: Member) -> list[Entry]:
        projected = ((event, KINDS[event.kind].project(event, member, self)) for event in self.events)
        return [Entry(event, data) for event, data in projected if data is not None]


def events_of(campaign: Campaign) -> QuerySet[Event]:
    # Events that landed after the campaign was loaded are left for the next read, so that
    # `campaign.last_event` is always a true cursor for what was read.
    return campaign.events.filter(number__lte=campaign.last_event).select_related("actor__user")


def read_after(campaign: Campaign, number: int) -> tuple[Reading, int]:
    """The next batch, oldest first, and the number to go on from."""
    if number >= campaign.last_event:
        return Reading(campaign, []), number
    events = list(events_of(campaign).filter(number__gt=number).order_by("number")[:BATCH])
    return Reading(campaign, events), events[-1].number if events else campaign.last_event


@dataclass(frozen=True)
class Stretch:
    """Lines for the table's log, oldest first, and where to look for earlier ones (0 if nowhere)."""

    entries: list[Entry]
    earlier: int


def lines_before(member: Member, number: int, *, back_to: int | None = None) -> Stretch:
    """A page of lines, or all those back to the oldest that an open page shows already."""
    told = [key for key, kind in KINDS.items() if kind.template]
    events = events_of(member.campaign).filter(kind__in=told).order_by("-number")
    entries: list[Entry] = []
    for _ in range(MAX_BATCHES):
        batch = list(events.filter(number__lt=number)[:BATCH])
        for entry in Reading(member.campaign, batch).entries(member):
            if len(entries) >= PAGE and (back_to is None or entry.event.number < back_to):
                return Stretch(entries[::-1], entries[-1].event.number)
            entries.append(entry)
        if len(batch) < BATCH:
            return Stretch(entries[::-1], 0)
        number = batch[-1].number
    return Stretch(entries[::-1], number)


def entry_for(member: Member, event: Event) -> Entry:
    """What the member is told of something that they have just done."""
    (entry,) = Reading(member.campaign, [event]).entries(member)
    return entry
