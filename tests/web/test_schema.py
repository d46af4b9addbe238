import pytest
from drf_spectacular.drainage import GENERATOR_STATS, reset_generator_stats
from drf_spectacular.validation import validate_schema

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
    reset_generator_stats()
    return client.get("/api/v1/schema/").json()


def test_the_schema_is_valid_and_generated_without_a_warning(schema):
    validate_schema(schema)
    assert not GENERATOR_STATS


def test_the_schema_holds_the_promised_routes_with_their_errors_and_retry_keys(schema):
    for method, route in map(str.split, PROMISED):
        operation = schema["paths"][f"/api/v1/{route}"][method]
        assert "4XX" in operation["responses"], route
        parameters = {each["name"] for each in operation.get("parameters", ())}
        assert ("Idempotency-Key" in parameters) == (method == "post"), route
