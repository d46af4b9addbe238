"""The pages away from the table."""

from collections.abc import Mapping
from typing import Any

from campaigns.changes import Changes
from campaigns.controls import number_in
from campaigns.live.delivery import Update
from campaigns.live.messages import Message, PageContext
from campaigns.log import Entry
from campaigns.revisions import pieces
from characters import access as character_access
from characters.views.sheet import sheet_context
from counters.models import Counter
from counters.views.editing import counter_context, counters_context
from destino.screens.frame import follow_frame, follow_summons
from journal.models import Room
from journal.views.threads import thread_context
from rules.refusals import NotFound, Refusal
from scenes.access import visible
from scenes.models import Scene

OF_A_CHARACTER = Changes.GAUGE | Changes.SHEET
# Pages that have no regions fetch themselves again, for these changes. `about` says which page it is.
FOLLOWS = {
    "campaign": Changes.COVER,
    "characters": Changes.SHEET | Changes.LAYOUT,
    "journal": Changes.PAGES | Changes.LAYOUT,
    "people": Changes.INVITES | Changes.LAYOUT,
    "scenes": Changes.POSTS | Changes.LAYOUT,
    "setup": Changes.ASPECTS | Changes.PAGES | Changes.SHEET | Changes.LAYOUT,
}


def sheet_screen(update: Update) -> list[str]:
    message, character_id = Message(update), update.query.get("character")

    def is_its_own(entry: Entry) -> bool:
        if entry.kind.about is Counter:
            return str(update.reading.load(pieces, Counter)[entry.event.subject].character_id) == character_id
        return _is_about(entry, character_id)

    def context() -> Mapping[str, Any]:
        return sheet_context(update.viewer, character_access.visible(update.viewer, _id(update, "character")))

    own = any(map(is_its_own, message.entries(OF_A_CHARACTER | Changes.COUNTER)))
    is_due = own or message.changes & (Changes.LAYOUT | Changes.PAGES | Changes.SAVED_ROLLS)
    return _follow(message, "characters/sheet.html" if is_due else "", context)


def counters_screen(update: Update) -> list[str]:
    """All of them, or the one that `counter` names."""
    message, is_one = Message(update), "counter" in update.query

    def context() -> Mapping[str, Any]:
        if is_one:
            return counter_context(update.viewer, visible(update.viewer, Counter, _id(update, "counter")))
        return counters_context(update.viewer)

    template = "counters/counter.html" if is_one else "counters/counters.html"
    return _follow(message, template if message.changes & (Changes.COUNTER | Changes.LAYOUT) else "", context)


def thread_screen(update: Update) -> list[str]:
    """Its query is that of the page when it fetches itself, with the `scene` and the `room`."""
    message, template = Message(update), ""

    def context() -> Mapping[str, Any]:
        if (room := update.query.get("room", "")) not in Room.values:
            raise NotFound
        scene = visible(update.viewer, Scene, _id(update, "scene"))
        return thread_context(update.viewer, scene, room, update.query, opened_at=_id(update, "after"))

    if message.changes & (Changes.POSTS | Changes.LAYOUT | Changes.PAST):
        template = "journal/thread.html"
    elif message.changes & (Changes.ROLLS | Changes.EXCHANGES):
        template = "journal/thread.html#rolls"
    return _follow(message, template, context)


def page_screen(update: Update) -> list[str]:
    """Any other page. `about` is a key of FOLLOWS, or may be the id of the one character that it shows."""
    message, about = Message(update), update.query.get("about", "")
    entries = message.entries(FOLLOWS.get(about, ~(Changes.ROLLS | Changes.SAVED_ROLLS)))
    if about.isdecimal():
        entries = [each for each in entries if not each.data.get("character") or _is_about(each, about)]
    with_no_event = {"people": update.presence_changed, "scenes": update.has_read}
    message.is_stale |= bool(entries) or with_no_event.get(about, False)
    return _follow(message)


def _follow(message: Message, template: str = "", context: PageContext = dict) -> list[str]:
    """The page's frame, and its own regions if a template is due."""
    if not message.is_stale:
        follow_frame(message)
        follow_summons(message)
        try:
            if template:
                message.redraw(template, context, of=tuple(message.update.query.items()))
        except Refusal:  # what the page is about has gone, and its view will say so
            message.is_stale = True
    return message.texts()


def _is_about(entry: Entry, character_id: str | None) -> bool:
    return str(entry.data["character"]["id"]) == character_id


def _id(update: Update, key: str) -> int:
    return number_in(update.query, key) or 0
