"""What the letters say, in the active language. No header holds anything that a member wrote."""

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import links
from accounts.mail.relay import Letter
from accounts.models import Mailbox
from journal.inbox.items import Item


def confirmation(mailbox: Mailbox) -> Letter:
    context = {"username": mailbox.user.username, "link": links.confirmation_link(mailbox)}
    return Letter(_("Confirm your address"), render_to_string("inbox/confirmation.txt", context))


def news(mailbox: Mailbox, items: list[Item]) -> Letter:
    subject = ngettext(
        "%(count)s thing is waiting for you", "%(count)s things are waiting for you", len(items)
    )
    unsubscribe = links.unsubscribe_link(mailbox)
    context = {"items": items, "settings_link": links.absolute("email"), "unsubscribe_link": unsubscribe}
    return Letter(
        subject % {"count": len(items)},
        render_to_string("inbox/news.txt", context),
        {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"},
    )
