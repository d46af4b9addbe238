"""The committed schema, and Swagger UI to browse it with. scripts/schema writes it."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import drf_spectacular_sidecar
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from destino.web.headers import WITH_INLINE_PICTURES
from rules.definitions.file.schema import json_schema
from rules.refusals import NotFound

SCHEMA = Path(__file__).with_name("openapi.json")
# Served from the package, since collecting its ten megabytes would slow every first start.
SWAGGER = Path(drf_spectacular_sidecar.__file__).parent / "static/drf_spectacular_sidecar/swagger-ui-dist"


@cache
def committed() -> Any:
    return json.loads(SCHEMA.read_bytes())


class Schema(APIView):
    authentication_classes = ()
    permission_classes = ()
    renderer_classes = (OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer)

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(committed())


class GameSchema(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(json_schema())


@login_not_required
@require_GET
def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "api_docs.html")
    response["Content-Security-Policy"] = WITH_INLINE_PICTURES  # Swagger UI's styles hold their icons
    return response


@login_not_required
@require_GET
@cache_control(max_age=86400)
def asset(request: HttpRequest, name: str) -> FileResponse:
    if name not in ("swagger-ui-bundle.js", "swagger-ui.css"):
        raise NotFound
    return FileResponse((SWAGGER / name).open("rb"))
