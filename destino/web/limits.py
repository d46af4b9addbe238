from collections.abc import Callable

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from uvicorn._types import HTTPScope

from campaigns.live.handshake import headers_of, identifier
from campaigns.live.threads import in_thread
from destino.web.errors import refuse
from rules.refusals import TooLarge

MEGABYTE = 1024 * 1024


def limit_for(path: str) -> int:
    """The largest body that the route takes."""
    try:
        view = resolve(path).func
    except Resolver404:
        return settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return getattr(view, "body_limit", settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def limit_for_caller(scope: HTTPScope) -> int:
    """A stranger gets no room for an upload, which would be written to disk before it was refused."""
    usual, headers = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, headers_of(scope)
    if int(headers.get("content-length", usual + 1)) <= usual or (limit := limit_for(scope["path"])) == usual:
        return usual
    identify = identifier(headers, is_page=not scope["path"].startswith("/api/"))
    try:
        return limit if await in_thread(identify) else usual
    except OperationalError:
        return usual  # Django will answer that the database is away


def takes_uploads(path: str) -> bool:
    return limit_for(path) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class BodyLimitMiddleware:
    """Refuses a body by its stated length, before anything reads it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and length > (limit := limit_for(request.path_info)):
            return refuse(
                request, TooLarge(_("That is too large: the limit is %d MB.") % (limit // MEGABYTE))
            )
        return self.get_response(request)
