import re
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.response import Response

from rules.refusals import Invalid


class Pagination(CursorPagination):
    ordering = "id"
    page_size = max_page_size = 100
    page_size_query_param = "limit"

    def get_page_size(self, request: Any) -> int | None:
        if not re.fullmatch("0*[1-9][0-9]{0,17}", request.query_params.get("limit") or "1"):
            raise Invalid(_("Enter a whole number, 1 or more."), field="limit")
        return super().get_page_size(request)

    def decode_cursor(self, request: Any) -> Any:
        malformed = Invalid(self.invalid_cursor_message, field="cursor")
        try:
            cursor = super().decode_cursor(request)
        except NotFound as error:
            raise malformed from error
        if cursor and cursor.position is not None and not re.fullmatch("[0-9]{1,18}", str(cursor.position)):
            raise malformed
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": {"type": "string", "format": "uri", "nullable": True}},
        }
