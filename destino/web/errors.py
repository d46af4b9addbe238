"""One refusal, told three ways: as JSON, as a line for htmx to place, or as a page."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.middleware import is_api
from rules.refusals import Forbidden, Invalid, NotFound, Refusal


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_api(request):
        return JsonResponse(refusal.as_json(), status=refusal.status)
    template = "refusal.html#line" if "HX-Request" in request.headers else "refusal.html"
    if refusal.status >= 500:
        # Without the request, the page asks nothing of a database that may be the fault.
        return HttpResponse(render_to_string(template, {"refusal": refusal}), status=refusal.status)
    return render(request, template, {"refusal": refusal}, status=refusal.status)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refuse(request, exception) if isinstance(exception, Refusal) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, _why_unread(exception))


def _why_unread(exception: Exception) -> Invalid:
    match exception:
        case TooManyFilesSent():
            sentence = _("One request takes %d files at most. Send them a few at a time.")
            return Invalid(sentence % settings.DATA_UPLOAD_MAX_NUMBER_FILES, code="too_many")
        case TooManyFieldsSent():
            sentence = _("One request takes %d fields at most.")
            return Invalid(sentence % settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, code="too_many")
        case RequestDataTooBig():
            sentence = _("Besides its files, one request takes %d MB at most.")
            return Invalid(sentence % (settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20), code="too_large")
    return Invalid(_("That request could not be read."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, NotFound())


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = _("That page was out of date. Reload it and try again; your browser must accept cookies.")
    return refuse(request, Forbidden(sentence, code="stale_form"))
