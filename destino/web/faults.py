"""When the fault is the server's: what the caller is told, and what the host's log keeps."""

import errno
import sys
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from psycopg.errors import DiskFull

from destino.web.errors import refuse
from rules.refusals import Refusal, Unavailable

OUTAGE = "destino.outage"  # in a request's META
RETRY_SECONDS = 2
# Postgres gives no code when a connection fails, and these classes when it breaks or is shutting down.
LOST = ("", "08", "57")


class Fault(Refusal):
    status = 500
    code = "server_error"


class NoRoom(Refusal):
    status = 507
    code = "disk_full"


class OutageMiddleware:
    """While the database is known to be away, no request waits for it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.META.get(OUTAGE):
            return _apologise(request, Unavailable())
        return self.get_response(request)


def server_error(request: HttpRequest) -> HttpResponse:
    return _apologise(request, _fault_for(sys.exception()))


def _fault_for(error: BaseException | None) -> Refusal:
    cause = error and error.__cause__
    if isinstance(cause, DiskFull) or (isinstance(error, OSError) and error.errno == errno.ENOSPC):
        return NoRoom(_("The server's disk is full, so that was not saved. Tell whoever runs the server."))
    if (
        isinstance(error, OperationalError | InterfaceError)
        and (getattr(cause, "sqlstate", "") or "")[:2] in LOST
    ):
        return Unavailable()
    return Fault(_("Something broke on the server. Try again in a moment."))


def _apologise(request: HttpRequest, fault: Refusal) -> HttpResponse:
    response = refuse(request, fault)
    if isinstance(fault, Unavailable):
        response["Retry-After"] = RETRY_SECONDS
    return response
