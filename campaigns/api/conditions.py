"""ETag and If-Match, for a route whose PATCH or PUT answers as its GET does, or that has its own tag."""

import hashlib
import json
from typing import Any, ClassVar

from django.db import models, transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import parse_etags
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.models import Campaign
from campaigns.writing import lock
from rules.refusals import Refusal


class Changed(Refusal):
    status = 412
    code = "changed"


def tag_of(data: dict[str, Any]) -> str:
    """Of what the caller is sent, so that it tells of no change that they could not see."""
    lasting = {key: value for key, value in data.items() if key != "last_event"}
    return f'"{hashlib.sha256(json.dumps(lasting, sort_keys=True, default=str).encode()).hexdigest()[:32]}"'


class Conditional(APIView):
    model: ClassVar[type[models.Model]]  # of the first id in the route
    get: Any

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method in SAFE_METHODS or "If-Match" not in request.headers:
            return super().dispatch(request, *args, **kwargs)
        with transaction.atomic():  # so that the lock is held from the comparison to the write
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in SAFE_METHODS or "If-Match" not in request.headers:
            return
        self.get(request, *args, **kwargs)  # a stranger is refused before anything is locked
        self.before_lock(request, *args, **kwargs)
        pk = next(iter(kwargs.values()))
        rows = self.model._default_manager.filter(pk=pk)
        lock(rows.values_list("pk" if self.model is Campaign else "campaign", flat=True).first() or 0)
        # Compression marks a tag as weak, though what it stands for is the same.
        wanted = {each.removeprefix("W/") for each in parse_etags(request.headers["If-Match"])}
        if not wanted & {"*", self.tag_for(self.get(request, *args, **kwargs))}:
            raise Changed(_("It has changed since you read it. Read it again first."))

    def tag_for(self, response: Any) -> str:
        return tag_of(response.data)

    def before_lock(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """For slow work that the write will need, and that can be kept for it."""

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if response.status_code == 200 and request.method != "OPTIONS":
            response["ETag"] = self.tag_for(response)
        return super().finalize_response(request, response, *args, **kwargs)
