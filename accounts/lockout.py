"""Hooks for django-axes, which counts failed sign-ins."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User


def attempted_username(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    # Names match in any case, so changing the case must not earn more tries.
    typed = (credentials or request.POST).get("username", "")
    return User.normalize_username(typed).casefold()[:150]


def locked_out(request: HttpRequest, response: object = None, credentials: object = None) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    page = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    page["Retry-After"] = seconds
    return page
