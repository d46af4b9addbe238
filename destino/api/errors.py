"""Gives DRF's own errors the same shape as every other refusal."""

from collections.abc import Iterator
from typing import Any

from rest_framework.exceptions import APIException, ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from rules.refusals import Refusal


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.retry_after)} if error.retry_after else None
        return Response(error.as_json(), status=error.status, headers=headers)
    response = exception_handler(error, context)
    if response is None or not isinstance(error, APIException):
        return response
    if isinstance(error, ValidationError):
        fields = dict(_by_field(error.detail, ""))
        field, (sentence, *_others) = next(iter(fields.items()))
        fields.pop("", None)
        detail = f"{field}: {sentence}" if field else sentence
        response.data = {"code": "invalid", "detail": detail, "fields": fields}
    else:
        response.data = {"code": error.default_code, "detail": str(error.detail), "fields": {}}
    return response


def _by_field(detail: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            name = "" if key == api_settings.NON_FIELD_ERRORS_KEY else key
            yield from _by_field(inner, f"{path}.{name}".strip("."))
    else:
        # A message may quote the input, which need not be valid Unicode.
        yield path, [str(message).encode(errors="replace").decode() for message in detail]
