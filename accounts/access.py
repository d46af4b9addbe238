from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.models import Mailbox, Token, User
from rules.refusals import Forbidden, NotFound


def user_of(request: HttpRequest | Request) -> User:
    assert isinstance(request.user, User), "only routes that require sign-in ask for the user"
    return request.user


def mailbox_of(user: User) -> Mailbox:
    return Mailbox.objects.filter(user=user).first() or Mailbox(user=user)


def campaigns_of(user: User) -> dict[int, str]:
    """Their names, for limiting a token to one."""
    return dict(user.seats.filter(left_at=None).values_list("campaign", "campaign__name"))


def token_for(user: User, token_id: int) -> Token:
    if token := user.tokens.filter(pk=token_id).first():
        return token
    raise NotFound


def accounts_for(user: User) -> QuerySet[User]:
    if not user.is_owner:
        raise Forbidden(_("Only the server's owner can do that."), code="owner_only")
    return User.objects.filter(is_demo=False)


def account_for(user: User, account_id: int) -> User:
    if account := accounts_for(user).filter(pk=account_id).first():
        return account
    raise NotFound
