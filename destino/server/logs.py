"""Keeps secrets, and an outage's repetitions, out of the host's log."""

from http import HTTPStatus
from logging import LogRecord


def by_route(record: LogRecord) -> bool:
    """Invitations and password links are secrets in a path, so a failed request is named by its route."""
    status = getattr(record, "status_code", None)
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return False  # the hub reports an outage, once
    if request := getattr(record, "request", None):
        match = getattr(request, "resolver_match", None)
        record.msg, record.args = "%s from %s /%s", (status, request.method, match.route if match else "…")
    return True
