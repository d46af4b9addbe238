from urllib.parse import urlsplit

from accounts import links
from accounts.models import Mailbox

SECRETS = {}


def props(stage):
    mailbox = Mailbox.objects.create(user=stage.cast.owner.user, address="olga@players.test")
    return {
        "confirmation_link": urlsplit(links.confirmation_link(mailbox)).path,
        "unsubscribe_link": urlsplit(links.unsubscribe_link(mailbox)).path,
    }
