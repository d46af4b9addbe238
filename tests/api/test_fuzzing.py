"""Schemathesis, on routes that name real things. FUZZ_EXAMPLES=100 runs it at length."""

import json
import os
from urllib.parse import urlencode, urlsplit

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from requests import Request
from schemathesis import GenerationMode
from schemathesis.core import NOT_SET

from destino.api.docs import committed
from tests.api.calls import ROWS, path_of
from tests.web.routes import each
from tests.web.stage import undone

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "2"))
ROLES = ("gm", "owner")


@pytest.fixture(scope="module")
def api():
    return schemathesis.openapi.from_dict(committed())


def check(operation, response):
    assert response.status_code < 500
    if response.get("Content-Type") == "application/json":
        documented = operation.definition.raw["responses"]
        assert str(response.status_code) in documented or response.status_code >= 400
        request = Request(operation.method, "http://testserver/").prepare()
        headers = {name: [value] for name, value in response.items()}
        operation.validate_response(
            schemathesis.Response(response.status_code, headers, response.content, request, 0, True)
        )


def send(stage, row, role, case):
    query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
    body = "" if case.body is NOT_SET or isinstance(case.body, bytes) else json.dumps(case.body, default=repr)
    path = f"{urlsplit(stage.fill(row.path)).path}?{query}"
    return stage.client(row, role).generic(row.method, path, body, "application/json")


@each(ROWS)
def test_no_request_gives_a_fault_or_a_reply_outside_the_schema(stage, api, row):
    operation = api[path_of(stage, row)][row.method]
    for role in ROLES:
        with undone():
            check(operation, stage.send(row, role))
    takes_json = "application/json" in operation.definition.raw.get("requestBody", {}).get("content", {})
    if not (takes_json or list(operation.query)):
        return
    cases = operation.as_strategy()
    if EXAMPLES > 10 and takes_json:
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(cases)
    def fuzz(case):
        for role in ROLES:
            with undone():
                check(operation, send(stage, row, role, case))

    fuzz()
