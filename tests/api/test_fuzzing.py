"""Schemathesis, on routes that name real things. FUZZ_EXAMPLES=100 runs it at length."""

import json
import os
import re
from itertools import chain
from random import Random
from urllib.parse import urlencode, urlsplit

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from requests import Request
from schemathesis import GenerationMode
from schemathesis.core import NOT_SET
from schemathesis.generation.meta import CoverageScenario as Scenario

from destino.api.docs import committed
from tests.api.calls import ROWS, path_of
from tests.web.routes import each
from tests.web.stage import undone

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "2"))
AT_LENGTH = EXAMPLES > 10
ROLES = ("gm", "owner")
# Not a wrong type, which may be converted, nor an unknown name, which may be ignored.
LIMITS = {
    Scenario.ARRAY_ABOVE_MAX_ITEMS,
    Scenario.ARRAY_BELOW_MIN_ITEMS,
    Scenario.INVALID_ENUM_VALUE,
    Scenario.OBJECT_MISSING_REQUIRED_PROPERTY,
    Scenario.STRING_ABOVE_MAX_LENGTH,
    Scenario.STRING_BELOW_MIN_LENGTH,
    Scenario.VALUE_ABOVE_MAXIMUM,
    Scenario.VALUE_BELOW_MINIMUM,
}
# A blank counts as left out, and a picture of an unknown size is sent whole.
FORGIVEN = {(name, Scenario.STRING_BELOW_MIN_LENGTH) for name in ("as", "room", "zones")}
FORGIVEN |= {("size", Scenario.INVALID_ENUM_VALUE)}
# The first row of a route is the one that works.
ONE_OF_EACH = list(
    {(row.method, re.sub(r"\$\w+|\?.*", "", row.path)): row for row in reversed(ROWS)}.values()
)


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
    if case.body is NOT_SET or isinstance(case.body, bytes):
        body = case.body if isinstance(case.body, bytes) else ""
    else:
        body = json.dumps(case.body, default=repr)
    path = f"{urlsplit(stage.fill(row.path)).path}?{query}"
    with undone():
        response = stage.client(row, role).generic(row.method, path, body, "application/json")
        check(case.operation, response)
        assert response.status_code < 400 or stage.is_untouched()
    return response


def takes_input(operation):
    takes_json = "application/json" in operation.definition.raw.get("requestBody", {}).get("content", {})
    return takes_json or bool(list(operation.query))


@each(ROWS)
def test_no_request_gives_a_fault_or_a_reply_outside_the_schema(stage, api, row):
    operation = api[path_of(stage, row)][row.method]
    for role in ROLES:
        with undone():
            check(operation, stage.send(row, role))
    if not takes_input(operation):
        return
    # Neither is sent. Left free, they would often be the only wrong part of a negative case.
    unsent = {
        "path_parameters": {each.name: 1 for each in operation.path_parameters},
        "headers": {each.name: "unsent" for each in operation.headers},
    }
    cases = operation.as_strategy(**unsent)
    if AT_LENGTH:
        cases |= operation.as_strategy(GenerationMode.NEGATIVE, **unsent)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(cases)
    def fuzz(case):
        for role in ROLES:
            send(stage, row, role, case)

    fuzz()


def edge_cases(operation):
    """All that break a limit of the schema, and a seeded few of the other valid and invalid ones."""
    api, breaking, others = operation.schema, [], {mode: [] for mode in GenerationMode}
    for case in api.iter_coverage_cases(
        operation, generation_modes=list(GenerationMode), generation_config=api.config.generation
    ):
        about = case.meta.phase.data
        if about.parameter_location in ("body", "query") and case.media_type in (None, "application/json"):
            (breaking if about.scenario in LIMITS else others[case.meta.generation.mode]).append(case)
    chance = Random(operation.label)
    few = [chance.sample(cases, min(len(cases), 2 * EXAMPLES)) for cases in others.values()]
    return breaking, list(chain(*few))


@each(ONE_OF_EACH)
def test_what_breaks_a_limit_of_the_schema_is_refused_and_no_edge_is_a_fault(stage, api, row):
    breaking, others = edge_cases(api[path_of(stage, row)][row.method])
    for case in others:
        send(stage, row, row.doer, case)
    taken = [case for case in breaking if send(stage, row, row.doer, case).status_code < 400]
    assert {wrong_part(case) for case in taken} <= FORGIVEN


def wrong_part(case):
    about = case.meta.phase.data
    name = about.parameter if about.parameter_location == "query" else about.description.partition(" ")[0]
    return name, about.scenario
