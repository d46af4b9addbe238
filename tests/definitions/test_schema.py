import tomllib
from random import Random

import jsonschema_rs
import pytest

from rules.definitions import file
from rules.refusals import Invalid
from rules.starters import STARTERS
from tests.definitions.samples import CELLARS, mutate


@pytest.fixture
def schema(client):
    return jsonschema_rs.Draft202012Validator(client.get("/api/v1/schema/game/").json())


def test_every_starter_fits_the_schema(schema):
    for game in STARTERS.values():
        schema.validate(tomllib.loads(game.text))


def test_the_schema_takes_just_what_the_reader_does(schema):
    random, game, verdicts = Random(2), file.read(CELLARS), set()
    for _ in range(200):
        data = file.as_data(game)
        mutate(data, random)
        try:
            is_read = bool(file.from_data(data))
        except Invalid:
            is_read = False
        assert schema.is_valid(data) == is_read, data
        verdicts.add(is_read)
    assert verdicts == {True, False}
