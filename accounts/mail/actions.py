from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.mail.addresses import plain_address
from accounts.models import Mailbox, Topic, User, new_code
from rules.refusals import Invalid, Refused

# Anyone can type a stranger's address, so this is all that an account can make the server send to one.
CONFIRMATIONS_A_DAY = 5


class TooOften(Refused):
    status = 429
    code = "too_often"


@transaction.atomic
def change_mailbox(user: User, address: str | None = None, topics: Collection[str] | None = None) -> Mailbox:
    """A new address is sent a link, and nothing else until that is opened. An empty one ends all mail."""
    mailbox = _locked_mailbox(user)
    if topics is not None:
        mailbox.topics = [topic for topic in Topic.values if topic in topics]
    if address is not None and (address := _cleaned(address)) != mailbox.address:
        mailbox.address, mailbox.confirmed, mailbox.code = address, False, new_code()
        mailbox.due_at, mailbox.held_until, mailbox.failures = None, None, 0
        if address:
            _ask_to_confirm(mailbox)
    mailbox.surveyed = None
    mailbox.save()
    return mailbox


@transaction.atomic
def confirm_again(user: User) -> Mailbox:
    mailbox = _locked_mailbox(user)
    if mailbox.confirmed or not mailbox.address:
        raise Refused(_("There is no address waiting to be confirmed."), code="nothing_to_confirm")
    _ask_to_confirm(mailbox)
    mailbox.save()
    return mailbox


def confirm(mailbox: Mailbox) -> None:
    unconfirmed = Mailbox.objects.filter(code=mailbox.code, confirmed=False)
    unconfirmed.update(confirmed=True, due_at=None, held_until=None, failures=0, surveyed=None)


def unsubscribe(mailbox: Mailbox) -> None:
    Mailbox.objects.filter(code=mailbox.code).update(topics=[], due_at=None, failures=0)


def _locked_mailbox(user: User) -> Mailbox:
    if not settings.MAIL_RELAY:
        raise Refused(_("This server sends no e-mail."), code="no_email")
    mailbox = Mailbox.objects.select_for_update().get_or_create(user=user)[0]
    mailbox.language = translation.get_language() or ""
    return mailbox


def _cleaned(text: str) -> str:
    if not text.strip():
        return ""
    if (address := plain_address(text)) and "." in address.rpartition("@")[2]:
        return address
    raise Invalid(_("That is not an e-mail address. Write one like ana@example.org."), field="address")


def _ask_to_confirm(mailbox: Mailbox) -> None:
    now = timezone.now()
    recent = [moment for moment in mailbox.asked_at if now - moment < timedelta(days=1)]
    if len(recent) >= CONFIRMATIONS_A_DAY:
        raise TooOften(_("You have asked for too many links today. Try again tomorrow."), field="address")
    mailbox.asked_at = [*recent, now]
    mailbox.due_at, mailbox.held_until, mailbox.failures = now, None, 0
