"""The shape of a game's file as a JSON Schema, for text editors to complete and check it by."""

from functools import cache
from typing import Any

import msgspec

from rules.definitions.game import Game


@cache
def json_schema() -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": "Destino game", **msgspec.json.schema(Game)}
