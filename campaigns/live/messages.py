"""The one message that a page's socket is sent for some events: regions, or word to fetch itself again."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial, reduce
from operator import or_
from typing import Any

from django.utils import timezone

from campaigns.changes import Changes
from campaigns.kinds import KINDS
from campaigns.live.delivery import Update
from campaigns.live.regions import Region, draw
from campaigns.log import Entry, Reading
from campaigns.log_pages import PAGE

PageContext = Mapping[str, Any] | Callable[[], Mapping[str, Any]]


class Message:
    """Only the events that its viewer is told of count, so a secret sends nothing at all."""

    def __init__(self, update: Update) -> None:
        self.update, self.viewer = update, update.viewer
        self._swaps: list[str] = []
        known = update.reading.load(_changes_by_number)
        self._changes = [known[entry.event.number] for entry in update.entries]
        self.is_stale = len(self._changes) > PAGE or None in self._changes
        self.changes = reduce(or_, filter(None, self._changes), Changes.NOTHING)

    def entries(self, changes: Changes) -> list[Entry]:
        """Those that change any of these."""
        paired = zip(self.update.entries, self._changes, strict=True)
        return [entry for entry, its in paired if its and its & changes]

    def drawn(
        self, template: str, context: PageContext, of: Hashable = "", view: Hashable = None
    ) -> list[Region]:
        """Once for each view of a thing. Unless it is given, a view is one member's."""
        viewer = self.viewer
        view = (viewer.pk, viewer.preview) if view is None else view
        key = template, of, view, self.update.reading, timezone.get_current_timezone_name()
        return self.update.shared(key, partial(self._draw, template, context))

    def _draw(self, template: str, context: PageContext) -> list[Region]:
        return draw(template, {"viewer": self.viewer, **(context() if callable(context) else context)})

    def redraw(self, template: str, context: PageContext, of: Hashable = "", view: Hashable = None) -> None:
        for region in self.drawn(template, context, of, view):
            for target, html in self.update.shown.news(region):
                self.swap("morph", target, html)

    def swap(self, style: str, target: str, html: str) -> None:
        self._swaps.append(f'<div hx-swap-oob="{style}:#{target}">{html}</div>')

    def texts(self) -> list[str]:
        if not (self._swaps or self.is_stale):
            return []
        cursor = self.update.entries[-1].event.number if self.update.entries else 0
        news = f'<data id="news" value="{cursor:d}" data-stale="{"yes" * self.is_stale}" hidden></data>'
        return [news if self.is_stale else "".join([*self._swaps, news])]


def _changes_by_number(reading: Reading) -> dict[int, Changes | None]:
    return {event.number: KINDS[event.kind].changes_by(event, reading) for event in reading.events}
