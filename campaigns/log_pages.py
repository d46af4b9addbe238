"""The log a page at a time, backwards from the newest line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import Model, QuerySet

from campaigns.kinds import KINDS
from campaigns.log import BATCH, Entry, Reading, events_of
from campaigns.models import Event, Member
from core.prepared import prepared

PAGE = 50
MAX_BATCHES = 10


@dataclass(frozen=True)
class LogPage:
    """Lines for the table's log, oldest first, and where to look for earlier ones (0 if nowhere)."""

    entries: list[Entry]
    earlier: int


def lines_before(
    member: Member,
    number: int,
    *,
    back_to: int | None = None,
    at_hand: Sequence[Model] = (),
    shared: dict[int, Reading] | None = None,
) -> LogPage:
    """A page of the table's log, or all its lines back to the oldest that an open page shows already.

    Members who read the same log at once can pass one `shared`, which keeps each batch.
    """
    readings = {} if shared is None else shared
    campaign = member.campaign
    rows = at_hand or list(campaign.members.select_related("user"))
    actors = {row.pk: row for row in rows if isinstance(row, Member)}

    def read_before(number: int) -> Reading:
        if number not in readings:
            batch = _latest(campaign.pk, min(number, campaign.last_event + 1))
            for event in batch:
                event.campaign, event.actor = campaign, actors[event.actor_id]
            readings[number] = Reading(campaign, batch, rows=rows)
        return readings[number]

    return _page(member, read_before, number, back_to)


def history_before(member: Member, number: int, subject: str = "") -> LogPage:
    """A page of everything that was done, edits included; or of all that concerns one character."""
    events = events_of(member.campaign).filter(kind__in=[key for key, kind in KINDS.items() if kind.template])
    events = (events.filter(subject=subject) if subject else events).order_by("-number")

    def read_before(number: int) -> Reading:
        return Reading(member.campaign, list(events.filter(number__lt=number)[:BATCH]), at_table=False)

    return _page(member, read_before, number, None)


@prepared
def _latest(campaign_id: int, before: int) -> QuerySet[Event]:
    in_log = [key for key, kind in KINDS.items() if kind.in_log]
    events = Event.objects.filter(campaign=campaign_id, number__lt=before, kind__in=in_log)
    return events.order_by("-number")[:BATCH]


def _page(member: Member, read_before: Callable[[int], Reading], number: int, back_to: int | None) -> LogPage:
    entries: list[Entry] = []
    for _ in range(MAX_BATCHES):
        reading = read_before(number)
        for entry in reading.lines(member):
            if len(entries) >= PAGE and (back_to is None or entry.event.number < back_to):
                return LogPage(entries[::-1], entries[-1].event.number)
            entries.append(entry)
        if len(reading.events) < BATCH:
            return LogPage(entries[::-1], 0)
        number = reading.events[-1].number
    return LogPage(entries[::-1], number)
