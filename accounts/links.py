"""Signed links. Those that let someone in are handed over in person, since a server may send no e-mail."""

from datetime import timedelta
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse

from accounts.models import Mailbox, User

LIFETIME = timedelta(days=7)


def absolute(route: str, *args: object) -> str:
    return at_site(reverse(route, args=args))


def at_site(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def work_on_this_computer_only() -> bool:
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def first_account_link() -> str | None:
    if User.objects.filter(is_owner=True).exists():
        return None
    return absolute("first-account", signing.dumps(True, salt="first account"))


def opens_first_account(code: str) -> bool:
    return bool(_unsign(code, "first account")) and not User.objects.filter(is_owner=True).exists()


def password_link(user: User) -> str:
    """Good for three days, and once: the code is tied to the password that it replaces."""
    return absolute("set-password", user.pk, default_token_generator.make_token(user))


def password_link_user(user_id: int, code: str) -> User | None:
    user = User.objects.filter(pk=user_id).first()
    return user if default_token_generator.check_token(user, code) else None


def demo_link(user: User) -> str:
    return absolute("demo-sign-in", signing.dumps(user.pk, salt="demo"))


def demo_link_user(code: str) -> User | None:
    user_id = _unsign(code, "demo")
    return User.objects.filter(pk=user_id, is_demo=True).first() if user_id else None


def confirmation_link(mailbox: Mailbox) -> str:
    return absolute("confirm-email", signing.dumps(mailbox.code, salt="confirm"))


def confirmation_link_mailbox(code: str) -> Mailbox | None:
    return Mailbox.objects.filter(code=_unsign(code, "confirm")).first()


def unsubscribe_link(mailbox: Mailbox) -> str:
    """Good for as long as the address stays."""
    return absolute("unsubscribe", signing.dumps(mailbox.code, salt="unsubscribe"))


def unsubscribe_link_mailbox(code: str) -> Mailbox | None:
    return Mailbox.objects.filter(code=_unsign(code, "unsubscribe", lifetime=None)).first()


def _unsign(code: str, purpose: str, lifetime: timedelta | None = LIFETIME) -> Any:
    try:
        return signing.loads(code, salt=purpose, max_age=lifetime)
    except signing.BadSignature:
        return None
