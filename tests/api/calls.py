"""The rows of tests/web/rows/, as operations of the schema."""

import json
import re
from urllib.parse import urlsplit

from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from tests.web.routes import REQUESTS

ROWS = [row for row in REQUESTS if row.path.startswith("/api/v1/") and "/schema/" not in row.path]


def path_of(stage, row):
    route = resolve(urlsplit(stage.fill(row.path)).path).route
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)


def generated():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))
