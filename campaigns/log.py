"""Reading the log. Page, feed and socket all go through `Reading.entries`, the one filter for secrets."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from django.db.models import QuerySet

from accounts.prepared import prepared
from campaigns.models import Campaign, Event, Member

T = TypeVar("T")
Data = dict[str, Any]
Projection = Callable[[Event, Member, "Reading"], Data | None]

BATCH = 200
PAGE = 50
MAX_BATCHES = 10

KINDS: dict[str, "Kind"] = {}


class Withdrawn(Data):
    """All that is told to someone who has just lost sight of a thing: its id, to take it off their screen."""


@dataclass(eq=False)
class Kind:
    key: str
    project: Projection  # what a member is told of such an event, or None if not even that it happened
    template: str = ""  # its line in a history
    in_log: bool = False  # and at the table
    anonymous: bool = False  # its actor is only a stand-in, and is not told
    as_line: "Callable[[Entry, Member, Reading], Entry | None] | None" = None
    # Set by campaigns.undo.undoes.
    reverse: Callable[[Member, Event], None] | None = None
    personal: bool = False  # a player may undo their own
    goes_back_first: Callable[[Event], bool] = field(default=lambda event: False)


def register(key: str, project: Projection, template: str = "", *, in_log: bool = True, **more: Any) -> Kind:
    KINDS[key] = Kind(key, project, template, in_log and bool(template), **more)
    return KINDS[key]


@dataclass(frozen=True)
class Entry:
    """An event as one member may know it. Only `data` may be shown, never the event's own parts."""

    event: Event
    data: Data
    line_id: str = ""  # a later line with the same id takes this one's place
    can_undo: bool = False

    @property
    def kind(self) -> Kind:
        return KINDS[self.event.kind]

    def as_json(self) -> Data:
        event = self.event
        return {
            "number": event.number,
            "kind": event.kind,
            "at": event.at.isoformat(),
            "actor": None if self.kind.anonymous else {"id": event.actor_id, "name": event.actor.name},
            "group": event.group,
            "undone": event.undone,
            "undoing": event.undoing,
            "data": self.data,
        }


class Reading:
    """A stretch of one campaign's log. What its projections load is shared by all of its readers."""

    def __init__(self, campaign: Campaign, events: Sequence[Event], *, at_table: bool = True) -> None:
        self.at_table = at_table  # rather than in a history, which leaves nothing out
        self.campaign = campaign
        self.events = events
        self._loaded: dict[Hashable, Any] = {}

    @property
    def subjects(self) -> set[str]:
        return {event.subject for event in self.events if event.subject}

    def load(self, loader: Callable[..., T], *arguments: Hashable) -> T:
        """Call `loader(*arguments, reading)` once."""
        if (loader, arguments) not in self._loaded:
            self._loaded[loader, arguments] = loader(*arguments, self)
        loaded: T = self._loaded[loader, arguments]
        return loaded

    def entries(self, member: Member) -> list[Entry]:
        projected = ((event, KINDS[event.kind].project(event, member, self)) for event in self.events)
        return [Entry(event, data) for event, data in projected if data is not None]

    def lines(self, member: Member) -> list[Entry]:
        """The entries that a page draws."""
        lines = []
        for entry in self.entries(member):
            is_drawn = entry.kind.in_log if self.at_table else entry.kind.template
            if is_drawn and not isinstance(entry.data, Withdrawn):
                line = replace(
                    entry, line_id=f"event-{entry.event.number}", can_undo=_can_undo(member, entry)
                )
                lines.append(entry.kind.as_line(line, member, self) if entry.kind.as_line else line)
        return [line for line in lines if line]


def _can_undo(member: Member, entry: Entry) -> bool:
    event, kind = entry.event, entry.kind
    if not kind.reverse or event.undone or event.undoing or member.campaign.archived:
        return False
    # Only a hint for the page: a player's click is refused unless the whole action was theirs alone.
    is_own = kind.personal and member.plays and event.actor_id == member.pk and not event.public.get("ruled")
    return member.is_gm or is_own


def events_of(campaign: Campaign) -> QuerySet[Event]:
    # Events that landed after the campaign was loaded are left for the next read, so that
    # `campaign.last_event` is always a true cursor for what was read.
    return campaign.events.filter(number__lte=campaign.last_event).select_related("actor__user")


def read_after(campaign: Campaign, number: int, subject: str = "") -> tuple[Reading, int]:
    """The next batch, oldest first, and the number to go on from."""
    if number >= campaign.last_event:
        return Reading(campaign, []), number
    if subject:
        events = list(
            events_of(campaign).filter(number__gt=number, subject=subject).order_by("number")[:BATCH]
        )
    else:
        events = _between(campaign.pk, number, campaign.last_event)
        for event in events:
            event.campaign = campaign
    return Reading(campaign, events), events[-1].number if len(events) == BATCH else campaign.last_event


@prepared
def _between(campaign_id: int, after: int, last: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign_id, number__gt=after, number__lte=last)
    return events.select_related("actor__user").order_by("number")[:BATCH]


@dataclass(frozen=True)
class Stretch:
    """Lines for the table's log, oldest first, and where to look for earlier ones (0 if nowhere)."""

    entries: list[Entry]
    earlier: int


def lines_before(member: Member, number: int, *, back_to: int | None = None) -> Stretch:
    """A page of the table's log, or all its lines back to the oldest that an open page shows already."""
    in_log = [key for key, kind in KINDS.items() if kind.in_log]
    return _stretch(
        member, events_of(member.campaign).filter(kind__in=in_log), number, back_to, at_table=True
    )


def history_before(member: Member, number: int, subject: str = "") -> Stretch:
    """A page of everything that was done, edits included; or of all that concerns one character."""
    events = events_of(member.campaign).filter(kind__in=[key for key, kind in KINDS.items() if kind.template])
    return _stretch(
        member, events.filter(subject=subject) if subject else events, number, None, at_table=False
    )


def _stretch(
    member: Member, events: QuerySet[Event], number: int, back_to: int | None, *, at_table: bool
) -> Stretch:
    events = events.order_by("-number")
    entries: list[Entry] = []
    for _ in range(MAX_BATCHES):
        batch = list(events.filter(number__lt=number)[:BATCH])
        for entry in Reading(member.campaign, batch, at_table=at_table).lines(member):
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
