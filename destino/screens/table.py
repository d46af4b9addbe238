"""The table's page."""

import re
from collections.abc import Iterator
from dataclasses import replace

from campaigns.changes import Changes
from campaigns.live.delivery import Update
from campaigns.live.messages import Message
from campaigns.live.regions import Region
from campaigns.log import Entry
from campaigns.outcomes import OWN_ROLL
from campaigns.revisions import pieces
from characters.events import subjects
from characters.models import Character
from characters.visible import VisibleCharacter
from counters.models import Counter
from counters.visible import VisibleCounter
from destino.screens.frame import PLAY, follow_frame
from destino.table.board import Board
from scenes import stances
from scenes.models import Aspect
from scenes.visible import as_it_stands

UNDO_BUTTON = re.compile('<button type="button" class="quiet undo.*?</button>', re.DOTALL)
# The regions of each open scene, and what they follow.
IN_AREA = {
    "table/order.html": Changes.TURNS,
    "table/zones.html": Changes.ZONES | Changes.TURNS,
    "table/area.html#aspects": PLAY & ~Changes.EXCHANGES,
    "table/area.html#gm-pool": Changes.GM_POOL,
    "table/head.html#story": Changes.POSTS,
}


def table_screen(update: Update) -> list[str]:
    message = Message(update)
    board = Board(update.viewer)
    if update.presence_changed:
        message.redraw("table/log.html#here", {"board": board}, view="anyone")
    if update.has_read:
        _redraw_areas(message, board, ["table/head.html#story"])
        _redraw_outcomes(message, board)
    if update.entries and not message.is_stale:
        _follow_log(message, board)
        if message.changes is Changes.GAUGE:
            _follow_gauges(message, board)
        elif message.changes:
            _follow_all(message, board)
    return message.texts()


def _follow_all(message: Message, board: Board) -> None:
    message.update.shown.follows_gauges |= bool(message.changes & PLAY)
    follow_frame(message)
    if message.changes & Changes.LAYOUT:
        message.redraw("table/redrawn.html#layout", {"board": board})
    else:
        _follow_gauges(message, board)
        _follow_cards(message)
        _follow_play(message, board)
        if message.changes & Changes.SAVED_ROLLS and message.viewer.plays:
            message.redraw("table/saved_rolls.html", {"board": board})
    _follow_offers(message, board)


def _follow_log(message: Message, board: Board) -> None:
    update, viewer = message.update, message.viewer
    if message.changes & Changes.PAST:
        message.redraw("table/log.html#page", lambda: {"log": board.log})
        return
    for entry in update.reading.lines_of(update.entries, viewer):
        message.swap("log", "lines", update.shown.added("lines", _line(message, entry)))


def _line(message: Message, entry: Entry) -> Region:
    """An exchange has offers for each member. Other lines differ only by the undo button, so one is drawn."""
    if "visible_exchange" in entry.data:
        return message.drawn("log/entry.html", {"entry": entry}, entry.line_id)[0]
    view = repr(entry.data), message.viewer.preview
    [line] = message.drawn(
        "log/entry.html", lambda: {"entry": _undoable(entry), "is_new": True}, entry.line_id, view
    )
    return line if entry.can_undo else Region(line.id, UNDO_BUTTON.sub("", line.html), line.inner)


def _undoable(entry: Entry) -> Entry:
    return replace(entry, can_undo=bool(entry.kind.reverse))


def _follow_gauges(message: Message, board: Board) -> None:
    for entry, who in _cast_of(message, Changes.GAUGE):
        widget = who.widget(entry.data["field"])
        if widget and widget.field.on_card:
            template, view = f"{widget.template}#alone", (who.is_face, who.playable)
            [gauge] = message.drawn(template, {"widget": widget}, widget.id, view)
            message.swap("morph", gauge.id, gauge.html)
            message.update.shown.forget(who.id)
    if message.changes & Changes.GAUGE and _has_decision(message, board):
        message.redraw("table/decisions.html#decisions", {"board": board})


def _follow_cards(message: Message) -> None:
    reading, viewer = message.update.reading, message.viewer
    for entry, who in _cast_of(message, Changes.SHEET):
        message.redraw("table/card.html", {"who": who}, entry.event.subject, (who.sight, viewer.preview))
    for entry in message.entries(Changes.COUNTER):
        counter = reading.load(pieces, Counter)[entry.event.subject]
        if viewer.is_gm or not counter.is_secret:
            shown = VisibleCounter(viewer, counter)
            message.redraw("counters/chip.html", {"visible_counter": shown}, view=shown.view)


def _cast_of(message: Message, changes: Changes) -> Iterator[tuple[Entry, VisibleCharacter]]:
    for entry in message.entries(changes):
        character: Character = message.update.reading.load(subjects)[entry.event.subject]
        if not (character.retired or character.deleted):
            yield entry, VisibleCharacter(message.viewer, character)


def _follow_play(message: Message, board: Board) -> None:
    changes = message.changes | Changes.ZONES if _changes_zoned_aspect(message) else message.changes
    if changes & (PLAY | Changes.TRIGGERS):
        message.redraw("table/redrawn.html#choices", {"board": board})
    if _changes_outcomes(message):
        _redraw_outcomes(message, board)
    if changes & Changes.TURNS or (changes & Changes.ASPECTS and stances.allowed(message.viewer.campaign)):
        message.redraw("table/table.html#standings", {"board": board})
    if templates := [template for template, follows in IN_AREA.items() if changes & follows]:
        _redraw_areas(message, board, templates)


def _changes_zoned_aspect(message: Message) -> bool:
    """Asked here and not by the kinds, whose changes an inbox reads without loading any row."""
    for entry in message.entries(Changes.ASPECTS):
        aspect = message.update.reading.load(pieces, Aspect)[entry.event.subject]
        if aspect.zone or "zone" in entry.event.secret["after"]:
            return True
    return False


def _changes_outcomes(message: Message) -> bool:
    """One has just come, or a move may have put an end to that of a roll."""
    unread = message.viewer.unread_outcomes
    is_new = any(entry.event.number in unread.values() for entry in message.update.entries)
    return is_new or (OWN_ROLL in unread and bool(message.changes & Changes.EXCHANGES))


def _redraw_outcomes(message: Message, board: Board) -> None:
    """A trigger reads alike for all but a GM, and a roll is among one member's alone."""
    view = message.viewer.is_gm, frozenset(message.viewer.unread_outcomes.values())
    message.redraw("table/outcomes.html", {"board": board}, view=view)


def _redraw_areas(message: Message, board: Board, templates: list[str]) -> None:
    for area in board.areas:
        context = {"board": board, "area": area, "templates": templates}
        message.redraw("table/redrawn.html#area", context, (area.id, *templates))


def _has_decision(message: Message, board: Board) -> bool:
    """Once there is none, only more play can bring one, so the clicks until then need not look."""
    shown = message.update.shown
    if shown.follows_gauges:
        asked = (
            (asked for each in board.waiting for asked in each.questions) if board.in_play.is_waiting else ()
        )
        shown.follows_gauges = any(each.may_answer for each in asked)
    return shown.follows_gauges


def _follow_offers(message: Message, board: Board) -> None:
    """The buttons on the cards of rolls that are still open, or were until now."""
    changes, viewer, in_play = message.changes, message.viewer, board.in_play
    exchanges = [*board.open] if changes & PLAY & ~Changes.EXCHANGES else []
    if changes & Changes.EXCHANGES:
        closed = in_play.closed_since(message.update.reading.events[0].number - 1)
        exchanges += [each for each in (as_it_stands(viewer, each) for each in closed) if each.is_seen]
    if exchanges:
        message.redraw("log/exchange.html#all-offers", {"visible_exchanges": exchanges})
