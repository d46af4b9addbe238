"""See scripts/schema."""

import json
import random
import re
from functools import partial
from types import SimpleNamespace

from campaigns.api.kinds import table_of_kinds
from destino.api.docs import SCHEMA
from tests.api.calls import ROWS, generated, path_of
from tests.test_kinds import MANUAL
from tests.web.stage import undone


def shortened(value):
    if isinstance(value, dict):
        return {key: "dst_…" if key == "token" else shortened(each) for key, each in list(value.items())[:24]}
    if isinstance(value, list):
        return [shortened(each) for each in value[: 1 if value and isinstance(value[0], dict) else 6]]
    return value


def illustrate(schema, body, value):
    """Once for each shape, however many routes share it."""
    content = body.get("content", {}).get("application/json")
    if content and value:
        name = content["schema"].get("$ref", "").rpartition("/")[2]
        (schema["components"]["schemas"][name] if name else content).setdefault("example", shortened(value))


def test_write_the_manuals_kinds_of_event():
    MANUAL.write_text(re.sub(r"(?m)(^\|.*\n)+", lambda _table: table_of_kinds() + "\n", MANUAL.read_text()))
    assert "`chat.said`" in MANUAL.read_text()


def test_write(stage, monkeypatch):
    monkeypatch.setattr("scenes.dice.source", SimpleNamespace(roll=random.Random(1).choice))
    schema = generated()
    for row in ROWS:
        operation, show = (
            schema["paths"][path_of(stage, row)][row.method.lower()],
            partial(illustrate, schema),
        )
        with undone():
            response = stage.send(row, row.doer)
        if "FILE" not in row.body:
            show(operation.get("requestBody", {}), stage.body(row))
        if response.get("Content-Type") == "application/json":
            responses = operation["responses"]
            show(responses.get(str(response.status_code)) or responses["4XX"], response.json())
    SCHEMA.write_text(json.dumps(schema, indent=1, ensure_ascii=False) + "\n")
    assert "example" in schema["components"]["schemas"]["Character"]
