"""What the log knows of a counter and its row does not: which entry made a mark, and what came first."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaigns.kinds import Kind
from campaigns.models import Event
from campaigns.revisions import undone_after
from counters import events
from counters.models import Counter

Mark = Mapping[str, Any]


def before(event: Event, *path: str) -> Any:
    """What an event replaced there, or None."""
    return _at(event.secret["before"], path)


def after(event: Event, *path: str) -> Any:
    return _at(event.secret["after"], path)


def boxes_in(event: Event) -> dict[str, Any]:
    """The marks that it wrote, by address. An erased one is None."""
    return after(event, "marks") or {}


def erased_by(event: Event) -> dict[str, Mark]:
    return {
        address: before(event, "marks", address) for address, mark in boxes_in(event).items() if mark is None
    }


def level_of(address: str) -> str:
    return address.partition(".")[0]


def is_swap(event: Event) -> bool:
    return len(after(event, "order") or ()) > 1


class History:
    """Read when it is first needed, which most entries never come to."""

    def __init__(self, counter: Counter) -> None:
        self.counter = counter

    def standing(self, *kinds: Kind, since: int = 0) -> list[Event]:
        """Of these kinds, or of any. Oldest first."""
        keys = {kind.key for kind in kinds}
        later = (each for each in self._events if each.number > since and not each.undone)
        return [each for each in later if each.kind in keys or not keys]

    def strike(self, struck: Iterable[Event]) -> None:
        """Mark as undone what followed from something that has been undone."""
        if numbers := {each.number for each in struck}:
            self._log.filter(number__in=numbers).update(undone=True)
        for event in self._events:
            event.undone |= event.number in numbers

    def stand_alone(self, event: Event, actor_id: int) -> None:
        """Take a line out of its action, which has been undone, and let it stand."""
        event.undone, event.group, event.actor_id = False, event.number, actor_id
        event.save(update_fields=["undone", "group", "actor"])

    def value_at(self, event: Event, *path: str) -> Any:
        """A setting as it was then, leaving out the edits that have been undone."""
        replaced = (before(each, *path) for each in self.standing(events.CHANGED, since=event.number))
        return next((was for was in replaced if was is not None), _at(vars(self.counter), path))

    def marks_of(self, entry: Event) -> dict[str, Mark]:
        """Those that are left of it, wherever they are now."""
        marks = self.counter.marks.items()
        return {address: mark for address, mark in marks if self.maker_of(address, mark) == entry}

    def maker_of(self, address: str, mark: Mark, erasure: Event | None = None) -> Event | None:
        """The entry that made a mark which is there now, or was until this erasure."""
        if "entry" in mark:
            return self._entries.get(mark["entry"])
        # Marks of the first release do not name their entry, but then they have never moved.
        stood = self.undone_since(erasure) if erasure else []
        made = [
            each
            for number, each in self._entries.items()
            if address in boxes_in(each)
            and (not each.undone or number in stood)
            and (erasure is None or number < erasure.number)
        ]
        return made[-1] if made else None

    def erasures_of(self, entry: Event) -> list[Event]:
        return [
            erasure
            for erasure in self.standing(events.ERASED, since=entry.number)
            for address, mark in erased_by(erasure).items()
            if self.maker_of(address, mark, erasure) == entry
        ]

    def undone_since(self, event: Event) -> list[int]:
        """The entries that stood when this happened, and no longer do."""
        earlier = self._log.filter(kind=events.MARKED.key, number__lt=event.number)
        return list(earlier.filter(undone_after(event)).values_list("number", flat=True))

    def filled_by(self, key: str) -> Event | None:
        """What last added to a full level or made it smaller."""
        return _latest([*self._makers(key), *self._resizes(key)])

    def finished_by(self, side: str) -> Event | None:
        """What last filled a side's top level, or brought a full one to the top."""
        top = self.counter.order[side][-1]
        raised = [
            each
            for each in self.standing(events.CHANGED)
            if top in _tops(after(each, "order")) and top not in _tops(before(each, "order"))
        ]
        return _latest([self.filled_by(top), *raised])

    def was_full(self, key: str, event: Event) -> bool:
        """Whether the marks that stand, with those erased since, have filled a level since this event."""
        erased = [
            address for each in self.standing(events.ERASED, since=event.number) for address in boxes_in(each)
        ]
        held = sum(level_of(address) == key for address in [*self.counter.marks, *erased])
        moments = [event, *self._resizes(key, since=event.number)]
        sizes = (self.value_at(each, "levels", key, "boxes") for each in moments)
        return any(size is not None and held >= size for size in sizes)

    def had_trigger(self, key: str, event: Event) -> bool:
        return any(self.value_at(event, "levels", key, part) for part in ("title", "text"))

    def firings(self, key: str) -> list[Event]:
        """The times that a level's trigger fired, and those that the GM armed it again."""
        found = self.standing(events.FIRED, events.CHANGED)
        return [each for each in found if key in (after(each, "fired") or {})]

    def firing_undone_with(self, undone: Event, key: str) -> Event | None:
        own = (each for each in self._events if each.group == undone.group and each.kind == events.FIRED.key)
        return next((each for each in own if after(each, "fired", key)), None)

    def is_by_hand(self, closing: Event) -> bool:
        """Whether a GM closed or reopened it, rather than a change to its boxes."""
        causes = {events.MARKED.key, events.ERASED.key, events.CHANGED.key}
        return not any(each.group == closing.group and each.kind in causes for each in self._events)

    def winner_of(self, closing: Event) -> str:
        """As the sides are now."""
        winner: str = closing.public["told"].get("winner", "")
        swaps = sum(map(is_swap, self.standing(events.CHANGED, since=closing.number)))
        others = (side for side in self.counter.order if side != winner)
        return next(others, "") if winner and swaps % 2 else winner

    @property
    def _log(self) -> QuerySet[Event]:
        return Event.objects.filter(campaign=self.counter.campaign_id, subject=self.counter.key)

    @cached_property
    def _events(self) -> list[Event]:
        return list(self._log.filter(undoing=False).order_by("number"))

    @cached_property
    def _entries(self) -> dict[int, Event]:
        return {each.number: each for each in self._events if each.kind == events.MARKED.key}

    def _makers(self, key: str) -> Iterator[Event | None]:
        for address, mark in self.counter.marks.items():
            if level_of(address) == key:
                yield self.maker_of(address, mark)

    def _resizes(self, key: str, since: int = 0) -> list[Event]:
        return [
            each for each in self.standing(events.CHANGED, since=since) if after(each, "levels", key, "boxes")
        ]


def _at(value: Any, path: Iterable[str]) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _tops(order: Mapping[str, list[str]] | None) -> list[str]:
    return [keys[-1] for keys in (order or {}).values()]


def _latest(found: Iterable[Event | None]) -> Event | None:
    return max(
        (each for each in found if each and not each.undone), key=lambda each: each.number, default=None
    )
