from typing import Any

from rest_framework.metadata import SimpleMetadata
from rest_framework.request import Request


class Metadata(SimpleMetadata):
    """The answer to OPTIONS. DRF expects a serializer of every generic view, but some only want paging."""

    def determine_actions(self, request: Request, view: Any) -> dict[str, Any]:
        return super().determine_actions(request, view) if view.serializer_class else {}
