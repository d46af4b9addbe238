"""Adds to the OpenAPI schema what the middleware adds to every route."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers

from campaigns.api.conditions import Conditional


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    detail = serializers.CharField(help_text="A sentence, in the language of Accept-Language.")
    fields = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))  # type: ignore[assignment]


ERROR = OpenApiResponse(ErrorSerializer, "Refused. Nothing was changed.")
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    "header",
    description="Repeat a request with the same key and it acts once, giving the first answer.",
)
IF_MATCH = OpenApiParameter(
    "If-Match", str, "header", description="The ETag that you read. If it has changed since: 412."
)
ETAG = OpenApiParameter("ETag", str, "header", response=[200])


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        keyed = [IDEMPOTENCY_KEY] if self.method == "POST" else []
        if isinstance(self.view, Conditional):
            return [ETAG] if self.method == "GET" else [*keyed, IF_MATCH, ETAG]
        return keyed

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        bodies = super()._get_response_bodies(direction)
        return {**bodies, "4XX": self._get_response_for_code(ERROR, "4XX", ["application/json"])}  # type: ignore[no-untyped-call]
