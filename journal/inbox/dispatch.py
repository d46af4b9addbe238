"""One try at one letter.

A process claims a mailbox for a while, so that it holds no lock while a mail server dawdles, and so that
another takes over if it dies. The letter is recorded as sent just before it goes, and put back only if it
certainly did not: at worst one is lost, and none is ever sent twice.
"""

import logging
from copy import copy
from datetime import timedelta
from typing import Self

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.mail.relay import Letter, NotSent, Relay, Unanswered
from accounts.models import Mailbox, Notice
from journal.inbox import letters
from journal.inbox.outbox import update_notices

logger = logging.getLogger(__name__)

CLAIM = timedelta(minutes=5)
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=6)
MAX_FAILURES = 20  # about three days


class Dispatch:
    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox = mailbox
        self._notices_before: list[Notice] = []

    @classmethod
    @transaction.atomic
    def claim(cls) -> Self | None:
        now = timezone.now()
        due = Mailbox.objects.filter(due_at__lte=now).exclude(held_until__gt=now).order_by("due_at")
        if mailbox := due.select_for_update(skip_locked=True).first():
            mailbox.held_until = now + CLAIM
            mailbox.save(update_fields=["held_until"])
            return cls(mailbox)
        return None

    def send(self, relay: Relay) -> None:
        with translation.override(self.mailbox.user.language or self.mailbox.language):
            try:
                if self._is_still_due():
                    self._hand_over(relay)
            except NotSent as error:
                logger.warning("A letter for %s was not sent: %s", self.mailbox.user.username, error)
                self._put_back()
                return
            except Unanswered as error:
                logger.warning("A letter for %s may not arrive: %s", self.mailbox.user.username, error)
        self._claimed().update(held_until=None, failures=0)

    def _hand_over(self, relay: Relay) -> None:
        with relay.line_to(self.mailbox.address) as send:
            if letter := self._write():
                send(letter)

    def _claimed(self) -> QuerySet[Mailbox]:
        """Empty once the address has changed, or another process has taken over."""
        return Mailbox.objects.filter(pk=self.mailbox.pk, held_until=self.mailbox.held_until)

    @transaction.atomic
    def _is_still_due(self) -> bool:
        """Reading a post adds no event, so the last survey may have missed it."""
        mailbox = self._claimed().select_for_update().first()
        if mailbox and mailbox.confirmed:
            update_notices(mailbox)
        return bool(mailbox and mailbox.due_at and mailbox.due_at <= timezone.now())

    @transaction.atomic
    def _write(self) -> Letter | None:
        mailbox = self._claimed().select_for_update().first()
        if mailbox is None:
            return None
        if not mailbox.confirmed:
            self._claimed().update(due_at=None)
            return letters.confirmation(mailbox)
        items = {item.key: item for item in update_notices(mailbox)}
        if not items:
            return None
        now = timezone.now()
        for notice in mailbox.notices.filter(key__in=items):
            self._notices_before.append(copy(notice))
            notice.waiting_since, notice.mailed_at, notice.version = None, now, items[notice.key].version
            notice.save()
        self._claimed().update(due_at=None, mailed_at=now)
        return letters.news(mailbox, list(items.values()))

    @transaction.atomic
    def _put_back(self) -> None:
        now, failures = timezone.now(), min(self.mailbox.failures + 1, MAX_FAILURES)
        self._claimed().update(
            due_at=now if failures < MAX_FAILURES else None,
            held_until=now + min(FIRST_RETRY * 2 ** (failures - 1), LONGEST_RETRY),
            failures=failures,
            mailed_at=self.mailbox.mailed_at,
        )
        Notice.objects.bulk_update(self._notices_before, ["waiting_since", "mailed_at", "version"])
