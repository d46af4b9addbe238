"""Reading the log. Page, feed and socket all go through `Reading`, the one filter for secrets."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from campaigns.kinds import KINDS, Data, Kind
from campaigns.models import Campaign, Event, Member
from core.prepared import prepared

T = TypeVar("T")
M = TypeVar("M", bound=Model)

BATCH = 200
SIGNED = "signed"  # in an event's `public`: several members ran its character then, so its line says which


class Withdrawn(Data):
    """All that is told to someone who has just lost sight of a thing: its id, to take it off their screen."""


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

    @property
    def is_signed(self) -> bool:
        return SIGNED in self.event.public

    @property
    def who(self) -> str:
        """Its character, or else whoever acted."""
        if not (character := self.data.get("character")):
            return self.event.actor.name
        return f"{character['name']} ({self.event.actor.name})" if self.is_signed else str(character["name"])

    @property
    def view(self) -> str:
        """All that its line is drawn from."""
        event = self.event
        which = event.campaign_id, event.number, event.at.timestamp(), event.kind
        return repr((which, event.actor.name, event.undone, self.can_undo, self.data))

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
    """Some events of one campaign's log. What its projections load is shared by all of its readers."""

    def __init__(
        self,
        campaign: Campaign,
        events: Sequence[Event],
        *,
        at_table: bool = True,
        rows: Sequence[Model] = (),
    ) -> None:
        """`rows` are what a page has read already: any pieces, and all members or characters or none."""
        self._rows = rows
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

    def at_hand(self, model: type[M]) -> dict[str, M]:
        return {row.key: row for row in self._rows if isinstance(row, model)}  # type: ignore[attr-defined]

    def entries(self, member: Member) -> list[Entry]:
        return [entry for event in self.events if (entry := self._entry(event, member))]

    def tells(self, member: Member) -> bool:
        """Whether they have any entry. It stops at the first, since a long exchange is slow to word."""
        return any(self._entry(event, member) for event in self.events)

    def lines(self, member: Member) -> Iterator[Entry]:
        """The entries that a page draws. Lazily, since a page takes only so many."""
        for event in self.events:
            entry = self._entry(event, member) if self._is_drawn(event) else None
            if entry and (line := self._line(entry, member)):
                yield line

    def lines_of(self, entries: Iterable[Entry], member: Member) -> Iterator[Entry]:
        for entry in entries:
            if self._is_drawn(entry.event) and (line := self._line(entry, member)):
                yield line

    def _line(self, entry: Entry, member: Member) -> Entry | None:
        if isinstance(entry.data, Withdrawn):
            return None
        line = Entry(entry.event, entry.data, f"event-{entry.event.number}", _can_undo(member, entry))
        return entry.kind.as_line(line, member, self) if entry.kind.as_line else line

    def _is_drawn(self, event: Event) -> bool:
        kind = KINDS[event.kind]
        return bool(kind.in_log if self.at_table else kind.template) and kind.has_line(event, self)

    def _entry(self, event: Event, member: Member) -> Entry | None:
        data = KINDS[event.kind].project(event, member, self)
        return None if data is None else Entry(event, data)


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


def entry_for(member: Member, event: Event) -> Entry:
    """What the member is told of something that they have just done."""
    (entry,) = Reading(member.campaign, [event]).entries(member)
    return entry
