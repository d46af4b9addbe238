import pytest
from drf_spectacular.drainage import GENERATOR_STATS, reset_generator_stats
from drf_spectacular.validation import validate_schema

from tests.api.calls import generated

PROMISED = [
    "get campaigns/",
    "post campaigns/",
    "post campaigns/{campaign_id}/invites/",
    "post invites/{code}/accept/",
    "get campaigns/{campaign_id}/characters/",
    "post campaigns/{campaign_id}/characters/",
    "get characters/{character_id}/",
    "patch characters/{character_id}/",
    "post characters/{character_id}/pools/{key}/adjust/",
    "post campaigns/{campaign_id}/rolls/",
    "get campaigns/{campaign_id}/events/",
    "post rules/{system}/{rule}/",
]


@pytest.fixture
def schema(client):
    return client.get("/api/v1/schema/").json()


def without_examples(part):
    if isinstance(part, dict):
        return {key: without_examples(each) for key, each in part.items() if key != "example"}
    return part


def test_the_committed_schema_is_valid_and_is_what_the_code_generates_without_a_warning(schema):
    reset_generator_stats()
    assert without_examples(schema) == generated(), "Run scripts/schema."
    assert not GENERATOR_STATS
    validate_schema(schema)


def test_its_examples_fit_it(schema):
    shapes = {name: each for name, each in schema["components"]["schemas"].items() if "example" in each}
    assert len(shapes) > 100
    for name, shape in shapes.items():
        assert set(shape.get("required", ())) <= shape["example"].keys() <= shape["properties"].keys(), name


def test_the_schema_holds_the_promised_routes_with_their_errors_and_retry_keys(schema):
    for method, route in map(str.split, PROMISED):
        operation = schema["paths"][f"/api/v1/{route}"][method]
        assert "4XX" in operation["responses"], route
        parameters = {each["name"] for each in operation.get("parameters", ())}
        assert ("Idempotency-Key" in parameters) == (method == "post"), route
