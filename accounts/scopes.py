"""What a limited token may not do. Which campaign it reaches is settled where members are looked up."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from accounts.access import user_of
from rules.refusals import Forbidden


class WithinScope(IsAuthenticated):
    """A view may say that it `stores_nothing`, that it `is_account_wide`, or that reading it `lets_in`."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not super().has_permission(request, view):
            return False
        token = user_of(request).token
        if token is None or not token.is_limited:
            return True
        writes = request.method not in SAFE_METHODS and not getattr(view, "stores_nothing", False)
        if token.read_only and (writes or getattr(view, "lets_in", False)):
            raise Forbidden(_("This token can only read."), code="read_only_token")
        if token.campaign and writes and getattr(view, "is_account_wide", False):
            raise Forbidden(_("This token is limited to one campaign."), code="limited_token")
        return True


class Unlimited(WithinScope):
    """For the account's own keys, with which a limited token could get itself more."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not super().has_permission(request, view):
            return False
        if (token := user_of(request).token) and token.is_limited:
            raise Forbidden(_("That takes a token with no limits."), code="limited_token")
        return True
