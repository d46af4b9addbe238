"""Reads an imported campaign as its pages will, before it is committed.

Shapes cannot say all that the rules expect of an exchange or a sheet, so the rules are asked. Whatever they
cannot read refuses the archive now, instead of breaking a page later.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db import OperationalError, transaction
from django.db.models import Model, QuerySet
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from msgspec.json import encode

from campaigns import log
from campaigns.access import ANY_PLAYER, preview
from campaigns.kinds import KINDS
from campaigns.models import Campaign, Event, Member
from characters.models import Character
from core.prepared import among, prepared
from destino.archive.format import BATCH, damaged
from destino.table.board import Board
from journal.chronicle.access import sessions_of
from journal.chronicle.beats import Chronicle
from rules.sheets import Sight
from scenes.events import moves
from scenes.in_play import InPlay
from scenes.models import Exchange
from scenes.visible import VisibleExchange

M = TypeVar("M", bound=Model)

EVENTS_AT_ONCE = 10 * log.BATCH
STEPS = {moves.EXCHANGE_STARTED.key, moves.EXCHANGE_ANSWERED.key}

logger = logging.getLogger(__name__)
_as_api_does = DjangoJSONEncoder()


def check_readable(gm: Member) -> Iterator[int]:
    """Yields how many more events and exchanges have been read."""
    campaign, player = gm.campaign, preview(gm, ANY_PLAYER)
    for character in InPlay.of(campaign).characters.values():
        with _reading(f"characters.jsonl, {character.key}"):
            _read_sheet(character)
    for exchanges in _batches(campaign, _exchanges_after, "pk"):
        for exchange in exchanges:
            with _reading(f"exchanges.jsonl, {exchange.key}"):
                _read_exchange(gm, exchange)
        yield len(exchanges)
    for events in _batches(campaign, _events_after, "number"):
        _read_log(events, gm, player)
        yield len(events)
    for session in sessions_of(gm):
        with _reading(f"sessions.jsonl, {session.key}"):
            chronicle = Chronicle(gm, session)
            _send([chronicle.start.at, [beat.title for beat in chronicle.beats]])
    with _reading(_("Table")):
        for reader in gm, player:
            board = Board(reader)
            render_to_string("table/table.html", {"viewer": reader, "board": board, "log": board.log})


def _read_sheet(character: Character) -> None:
    sheet = character.sheet
    for key, field in sheet.fields.items():
        value = sheet[key]
        _send([field.describe(Sight.GM), field.parts(value), list(field.words(value))])
        _send([line.text for line in field.aspects(value)])
    _send([sheet.seen(Sight.FACE), character.campaign.rules.signature(sheet)])
    _send([finding.code for finding in character.findings()])


def _read_exchange(gm: Member, exchange: Exchange) -> None:
    exchange.campaign = gm.campaign
    visible_exchange = VisibleExchange(gm, exchange)
    _send([visible_exchange.summary(), [each.prompt.question for each in visible_exchange.prompts]])


def _batches(campaign: Campaign, rows_after: Callable[[int, int], list[M]], order: str) -> Iterator[list[M]]:
    last = 0
    while rows := rows_after(campaign.pk, last):
        yield rows
        last = getattr(rows[-1], order)


@prepared
def _exchanges_after(campaign_id: int, pk: int) -> QuerySet[Exchange]:
    return Exchange.objects.filter(campaign=campaign_id, pk__gt=pk).order_by("pk")[:BATCH]


@prepared
def _exchanges_with(campaign_id: int, keys: list[str]) -> QuerySet[Exchange]:
    return Exchange.objects.filter(campaign=campaign_id, key__in=among(keys, "text"))


@prepared
def _events_after(campaign_id: int, number: int) -> QuerySet[Event]:
    later = Event.objects.filter(campaign=campaign_id, number__gt=number)
    return later.defer("at").order_by("number")[:EVENTS_AT_ONCE]


def _read_log(events: list[Event], gm: Member, player: Member) -> None:
    """Many at once, since they share what they are about."""
    try:
        with transaction.atomic():
            _read_events(events, gm, player)
    except OperationalError:
        raise
    except Exception:  # noqa: BLE001
        # The feed's own batches have the last word, and say more nearly where.
        for start in range(0, len(events), log.BATCH):
            batch = events[start : start + log.BATCH]
            with _reading(f"events.jsonl, {batch[0].number}–{batch[-1].number}"):
                _read_events(batch, gm, player)


def _read_events(events: list[Event], gm: Member, player: Member) -> None:
    campaign, keys = gm.campaign, [each.public["exchange"] for each in events if each.kind in STEPS]
    exchanges = _exchanges_with(campaign.pk, keys)
    for exchange in exchanges:
        exchange.campaign = campaign
    reading = log.Reading(campaign, events, rows=exchanges)
    last_steps = {each.last_event: each for each in exchanges}
    for event in events:
        project, ended = KINDS[event.kind].project, last_steps.get(event.number)
        if not (ended and _tells_the_same(event, ended)):
            _send(project(event, gm, reading))
        _send(project(event, player, reading))


def _tells_the_same(event: Event, exchange: Exchange) -> bool:
    """Whether the GM is told of this event just what `_read_exchange` has read."""
    return (
        event.kind in STEPS
        and event.public["exchange"] == exchange.key
        and not exchange.hidden  # or else its summary has not asked who is involved
        and encode(event.secret["state"]) == encode(exchange.state)  # `==` would take true for 1
    )


def _send(told: object) -> None:
    try:
        encode(told, enc_hook=_as_api_does.default)
    except (TypeError, ValueError):  # it is several times quicker, but takes fewer kinds of key and of text
        _as_api_does.encode(told)


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except OperationalError:
        raise  # the database is at fault, not the file
    except Exception as error:
        logger.warning("An archive was refused at %s", where, exc_info=error)
        raise damaged(where, _("The game's rules cannot read it.")) from error
