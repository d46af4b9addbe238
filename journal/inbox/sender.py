"""Sends the mail, on a thread of its own: a slow mail server holds up no request and no socket."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from django.conf import settings
from django.db import DatabaseError, connection

from journal.inbox import outbox
from journal.inbox.dispatch import Dispatch

logger = logging.getLogger(__name__)

ROUND_SECONDS = 3
SURVEY_SECONDS = 30
# How long a server that is stopping waits for the letter in hand.
PARTING_SECONDS = 3


class MailSender:
    def __init__(self) -> None:
        self._stopping = threading.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if not settings.MAIL_RELAY:
            yield
            return
        thread = threading.Thread(target=self._work, name="mail", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            await asyncio.to_thread(thread.join, PARTING_SECONDS)

    def survey(self) -> None:
        for mailbox_id, events in outbox.to_survey():
            with _carrying_on():
                outbox.survey(mailbox_id, events)

    def deliver(self) -> None:
        assert settings.MAIL_RELAY
        while not self._stopping.is_set() and (dispatch := Dispatch.claim()):
            dispatch.send(settings.MAIL_RELAY)

    def _work(self) -> None:
        next_survey = 0.0
        while not self._stopping.wait(ROUND_SECONDS):
            with _carrying_on():
                if time.monotonic() >= next_survey:
                    self.survey()
                    next_survey = time.monotonic() + SURVEY_SECONDS
                self.deliver()
            connection.close()  # back to the pool


@contextmanager
def _carrying_on() -> Iterator[None]:
    """One member's trouble must not stop everyone's mail."""
    try:
        yield
    except DatabaseError as error:
        logger.warning("E-mail waits for the database: %s", error)
    except Exception:
        logger.exception("E-mail failed, and will be tried again.")
