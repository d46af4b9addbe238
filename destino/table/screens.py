"""What an open page is sent.

What happens often at the table arrives as the smallest fragment that changed. For anything else the page
is told that it is stale, and fetches itself again through the view that first drew it.
"""

from collections.abc import Iterator
from functools import partial

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html

from campaigns import log
from campaigns.live.delivery import Update
from campaigns.log_pages import PAGE
from characters import events as character_events
from characters.visible import VisibleCharacter
from destino.table.board import Board
from journal.events import SAID
from scenes.events import ROLLED

LOG_ONLY = (SAID, ROLLED)
ON_CARDS = (character_events.POOL_ADJUSTED, character_events.MARKED, character_events.EDITED)


def table_screen(update: Update) -> list[str]:
    fragments = []
    if update.presence_changed:
        fragments.append(update.shared("here", partial(_here, update)))
    if len(update.entries) > PAGE or not all(map(_stands_alone, update.entries)):
        return _message(update, fragments, stale=True)
    fragments += [_line(update, line) for line in update.reading.lines_of(update.entries, update.viewer)]
    fragments += dict.fromkeys(_cards(update))
    return _message(update, fragments, stale=False)


def _stands_alone(entry: log.Entry) -> bool:
    """Whether it changes nothing but its own line and its character's card."""
    if entry.kind is character_events.POOL_ADJUSTED:
        # An open roll has its buttons for spending only while there is a point to spend.
        return 0 not in (entry.data["current"], entry.data["current"] - entry.data["by"])
    return entry.kind in LOG_ONLY or (entry.kind in ON_CARDS and entry.data["field_kind"] != "slots")


def page_screen(update: Update) -> list[str]:
    """Any other page of a campaign. `about` may name one character, the people, or a thread."""
    about = update.query.get("about", "")

    def concerns_page(entry: log.Entry) -> bool:
        if about == "thread":
            return entry.kind is not SAID  # a new roll can be cited
        character = entry.data.get("character")
        return entry.kind not in LOG_ONLY and (not about or not character or about == str(character["id"]))

    stale = any(map(concerns_page, update.entries)) or (about == "people" and update.presence_changed)
    return _message(update, [], stale=stale)


def _message(update: Update, fragments: list[str], *, stale: bool) -> list[str]:
    if not (fragments or stale):
        return []  # not even the cursor, which would show that something secret had happened
    cursor = update.entries[-1].event.number if update.entries else 0
    news = format_html('<data id="news" value="{}" data-stale="{}" hidden></data>', cursor, "yes" * stale)
    return ["".join([*fragments, news])]


def _swap(style: str, target: str, html: str) -> str:
    return f'<div hx-swap-oob="{style}:#{target}">{html}</div>'


def _here(update: Update) -> str:
    return _swap("morph", "here", render_to_string("table/table.html#here", {"board": Board(update.viewer)}))


def _line(update: Update, entry: log.Entry) -> str:
    viewer, zone = update.viewer, timezone.get_current_timezone_name()
    view = (entry.event.number, repr(entry.data), entry.can_undo, viewer.is_gm, zone)
    render = partial(render_to_string, "log/entry.html", {"entry": entry, "viewer": viewer})
    return _swap("log", "lines", update.shared(view, render))


def _cards(update: Update) -> Iterator[str]:
    for entry in update.entries:
        if entry.kind not in ON_CARDS:
            continue
        character = update.reading.load(character_events.subjects)[entry.event.subject]
        if not (character.retired or character.deleted):
            who = VisibleCharacter(update.viewer, character)
            key = entry.data["field"] if entry.data["field_kind"] in ("pool", "track") else ""
            yield update.shared((who.view, key), partial(_card, who, key))


def _card(who: VisibleCharacter, key: str) -> str:
    if widget := who.widgets.get(key):
        return _swap("morph", widget.id, render_to_string(f"{widget.template}#gauge", {"widget": widget}))
    return _swap("morph", who.id, render_to_string("table/card.html", {"who": who}))
