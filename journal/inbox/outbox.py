"""Who is owed a letter, and when. Any number of processes may run these at once.

The outbox holds no words: a letter is written as it is sent, from what waits then and may be seen then.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from accounts.models import Mailbox, Notice, Topic
from journal.inbox.gathering import inbox_of
from journal.inbox.items import Item

# Whoever deals with a thing this soon is at the table, and needs no letter.
GRACE = timedelta(minutes=5)
# Between two letters to one person.
PAUSE = timedelta(minutes=30)
# How long a thing that waits no more is remembered as mailed, in case an undo brings it back.
MEMORY = timedelta(days=90)


def to_survey() -> list[tuple[int, int]]:
    """Each mailbox in whose campaigns something has happened, with the count of events that shows it."""
    counted = _subscribed().annotate(events=Sum("user__seats__campaign__last_event", default=0))
    return list(counted.exclude(surveyed=F("events")).values_list("pk", "events"))


@transaction.atomic
def survey(mailbox_id: int, events: int) -> None:
    if mailbox := _subscribed().select_for_update(skip_locked=True).filter(pk=mailbox_id).first():
        mailbox.surveyed = events
        update_notices(mailbox)


def update_notices(mailbox: Mailbox) -> list[Item]:
    """Bring a locked mailbox's notices and `due_at` up to date, and give what it has not been told of."""
    now = timezone.now()
    items = {item.key: item for item in inbox_of(mailbox.user)}
    notices = {notice.key: notice for notice in mailbox.notices.all()}
    untold, since = [], []
    for key, item in items.items():
        notice = notices.get(key) or Notice(mailbox=mailbox, key=key)
        if _is_wanted(mailbox, item) and (notice.mailed_at is None or notice.version < item.version):
            if notice.waiting_since is None:
                notice.waiting_since = now
                notice.save()
            untold.append(item)
            since.append(notice.waiting_since)

    others = mailbox.notices.exclude(key__in=[item.key for item in untold])
    (
        others.filter(mailed_at=None) | others.filter(mailed_at__lt=now - MEMORY).exclude(key__in=items)
    ).delete()
    others.exclude(waiting_since=None).update(waiting_since=None)
    mailbox.due_at = _due(mailbox, min(since)) if since else None
    mailbox.save()
    return untold


def _subscribed() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(confirmed=True).exclude(topics=[])


def _is_wanted(mailbox: Mailbox, item: Item) -> bool:
    # A post that mentions someone is still a new post.
    return item.topic in mailbox.topics or (item.topic == Topic.MENTION and Topic.POSTS in mailbox.topics)


def _due(mailbox: Mailbox, oldest: datetime) -> datetime:
    return max(oldest + GRACE, mailbox.mailed_at + PAUSE if mailbox.mailed_at else oldest)
