"""What the routes of all pictures share."""

from typing import Any

from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request


class AnyAccept(DefaultContentNegotiation):
    """A client that asks for an image must not be refused for not asking for JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class PictureSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
