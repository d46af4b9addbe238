import secrets
from datetime import timedelta
from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import campaigns_of
from accounts.models import Receipt, Token, User
from rules.refusals import Invalid, Refused

CREDENTIALS_CHANNEL = "destino_credentials"
INBOX_CHANNEL = "destino_inbox"
MAX_TOKENS = 50


def add_user(username: str, *, owner: bool = False, password: str | None = None, **profile: Any) -> User:
    """With no password, the account cannot be signed in to until a link sets one."""
    user = User(username=User.normalize_username(username), is_owner=owner, **profile)
    user.set_password(password)
    try:
        user.clean_fields()
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Invalid(messages[0], field=field) from error
    except IntegrityError as error:
        raise Refused(_("That username is taken."), code="username_taken", field="username") from error
    return user


@transaction.atomic
def add_first_owner(username: str, **details: Any) -> User:
    with connection.cursor() as cursor:
        # There is no row to lock yet, and two people may have opened the link.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('destino first owner'))")
    if User.objects.filter(is_owner=True).exists():
        raise Refused(_("This server has an owner already."), code="owner_exists")
    return add_user(username, owner=True, **details)


def update_profile(user: User, **profile: str) -> None:
    for field, value in profile.items():
        setattr(user, field, value)
    user.save(update_fields=profile)
    recheck_sockets(user.pk)


def set_password(user: User, password: str) -> None:
    """Also ends the account's other sessions, which Django ties to the password."""
    user.set_password(password)
    user.save(update_fields=["password"])
    lift_lockout(username=user.username.casefold())
    recheck_sockets(user.pk)


def create_token(
    user: User, name: str, *, read_only: bool = False, campaign: int | None = None, days: int | None = None
) -> tuple[Token, str]:
    """The secret is returned once and never stored."""
    if user.tokens.count() >= MAX_TOKENS:
        raise Refused(_("You have as many tokens as one account can. Revoke one first."), code="too_many")
    if campaign is not None and campaign not in campaigns_of(user):
        raise Invalid(_("Choose one of the listed values."), field="campaign")
    limits = {
        "read_only": read_only,
        "campaign": campaign,
        "expires_at": timezone.now() + timedelta(days) if days else None,
    }
    secret = f"dst_{secrets.token_urlsafe(32)}"
    return Token.objects.create(user=user, name=name, digest=Token.digest_of(secret), **limits), secret


def note_token_use(token: Token) -> None:
    now = timezone.now()
    if not token.last_used_at or now - token.last_used_at > timedelta(minutes=5):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)


def revoke_token(token: Token) -> None:
    token.delete()
    recheck_sockets(token.user_id)


def recheck_sockets(user_id: int) -> None:
    """Have every server process look again at how this account's open sockets signed in."""
    _notify(CREDENTIALS_CHANNEL, user_id)


def recheck_inbox(user_id: int) -> None:
    """Tell the account's open pages that what waits for it has changed, when no event says so."""
    _notify(INBOX_CHANNEL, user_id)


def _notify(channel: str, user_id: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [channel, str(user_id)])


def forget_expired() -> None:
    now = timezone.now()
    Receipt.objects.filter(created_at__lt=now - Receipt.LIFETIME).delete()
    Session.objects.filter(expire_date__lt=now).delete()
