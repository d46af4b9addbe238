from collections.abc import Callable
from urllib.parse import urlencode

from django.contrib.auth.middleware import LoginRequiredMiddleware, get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.authentication import user_by_token
from accounts.models import User


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


class IdentityMiddleware:
    """The API knows tokens only, so it needs no CSRF check. Pages follow their reader's profile."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        time_zone = None
        if is_api(request):
            request.user = user_by_token(request.headers.get("Authorization", "")) or AnonymousUser()
        elif isinstance(user := get_user(request), User):
            request.user, time_zone = user, user.time_zone  # no longer lazy, which slows every use
            if user.language:
                translation.activate(user.language)
        with timezone.override(time_zone):
            return self.get_response(request)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., object]) -> HttpResponse:  # type: ignore[override]
        if htmx := HtmxDetails(request):
            # The sign-in page must replace the whole page, and lead back to it rather than to the click.
            try:
                page = htmx.current_url_abs_path
            except ValueError:  # not an address
                page = None
            query = urlencode({"next": page or "/"})
            return HttpResponseClientRedirect(f"{reverse('sign-in')}?{query}", status=401)
        return super().handle_no_permission(request, view_func)  # type: ignore[arg-type]
