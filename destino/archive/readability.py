"""Reads an imported campaign as its pages will, before it is committed.

Shapes cannot say all that the rules expect of an exchange or a sheet, so the rules are asked. Whatever they
cannot read refuses the archive now, instead of breaking a page later.
"""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.serializers.json import DjangoJSONEncoder
from django.db import OperationalError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaigns.access import ANY_PLAYER, preview
from campaigns.log import Reading, read_after
from campaigns.models import Member
from characters.models import Character
from destino.archive.format import BATCH, damaged
from destino.table.board import Board
from journal.chronicle.access import sessions_of
from journal.chronicle.beats import Chronicle
from rules.sheets import Sight
from scenes.in_play import InPlay
from scenes.visible import VisibleExchange

logger = logging.getLogger(__name__)


def check_readable(gm: Member) -> Iterator[int]:
    """Yields how many more events and exchanges have been read."""
    campaign, readers = gm.campaign, [gm, preview(gm, ANY_PLAYER)]
    for character in InPlay.of(campaign).characters.values():
        with _reading(f"characters.jsonl, {character.key}"):
            _read_sheet(character)
    for exchange in campaign.exchanges.iterator(BATCH):
        with _reading(f"exchanges.jsonl, {exchange.key}"):
            visible_exchange = VisibleExchange(gm, exchange)
            _send([visible_exchange.summary(), [each.prompt.question for each in visible_exchange.prompts]])
        yield 1
    number = 0
    while number < campaign.last_event:
        reading, number = read_after(campaign, number)
        _read_log(reading, readers)
        yield len(reading.events)
    for session in sessions_of(gm):
        with _reading(f"sessions.jsonl, {session.key}"):
            chronicle = Chronicle(gm, session)
            _send([chronicle.start.at, [beat.title for beat in chronicle.beats]])
    with _reading(_("Table")):
        for reader in readers:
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


def _read_log(reading: Reading, readers: list[Member]) -> None:
    if not reading.events:
        return
    first, last = reading.events[0].number, reading.events[-1].number
    with _reading(f"events.jsonl, {first}–{last}"):
        for reader in readers:
            _send([entry.data for entry in reading.entries(reader)])


def _send(told: object) -> None:
    json.dumps(told, cls=DjangoJSONEncoder)


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except OperationalError:
        raise  # the database is at fault, not the file
    except Exception as error:
        logger.warning("An archive was refused at %s", where, exc_info=error)
        raise damaged(where, _("The game's rules cannot read it.")) from error
