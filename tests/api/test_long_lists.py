"""Far too many items are refused, or passed over, without a look at each. Work is counted in calls."""

import json
import sys
from urllib.parse import urlsplit

import pytest

from campaigns.models import Campaign
from destino.api.docs import committed
from journal.pages.inputs import TAGS
from rules.inputs import Flag, Input, Names
from rules.nested import Several
from rules.refusals import Refusal
from rules.sheets import Sight
from rules.systems import SYSTEMS
from tests.api.calls import ROWS, path_of
from tests.web.routes import each
from tests.web.stage import undone

MANY = 40_000
LIST, OBJECT = [{}] * MANY, dict.fromkeys(map(str, range(1, MANY)))
WRITES = {(row.method, row.path): row for row in reversed(ROWS) if row.method in ("POST", "PUT", "PATCH")}


def counted(work, *given):
    """What it gives, and how many Python functions it called."""
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event == "call"

    sys.setprofile(count)
    try:
        return work(*given), calls
    finally:
        sys.setprofile(None)


def resolved(shape):
    while "$ref" in shape or "allOf" in shape:
        name = shape.get("$ref", "").rpartition("/")[2]
        shape = committed()["components"]["schemas"][name] if name else shape["allOf"][0]
    return shape


def overfull(shape):
    """For each list or free object in a shape: where it is, and a value with too much in just that place."""
    shape = resolved(shape)
    if shape.get("type") == "array":
        yield "[]", LIST
        yield from ((f"[]{where}", [value]) for where, value in overfull(shape["items"]))
    elif "properties" in shape:
        for name, inner in shape["properties"].items():
            yield from ((f".{name}{where}", {name: value}) for where, value in overfull(inner))
    elif shape.get("type", "object") == "object":
        yield from [("[]", LIST), ("{}", OBJECT)]


@each(WRITES.values())
def test_no_route_reads_each_item_of_too_long_a_list(stage, row):
    operation = committed()["paths"][path_of(stage, row)][row.method.lower()]
    shape = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    client = stage.client(row, "gm" if row.doer == "anonymous" else row.doer)
    path = urlsplit(stage.fill(row.path)).path
    for where, value in overfull(shape) if shape else ():
        body = json.dumps(json.loads(stage.fill(row.body)) | value if isinstance(value, dict) else value)
        with undone():
            reply, calls = counted(client.generic, row.method, path, body, "application/json")
        assert calls < MANY, (where, reply.status_code)
        assert reply.status_code in (400, 409) or where.startswith(".seen"), (where, reply.text[:200])


def refused(work, *given):
    try:
        work(*given)
    except Refusal:
        return True
    return False


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_field_of_a_sheet_reads_each_item(system):
    sheet = system.sheet({}, Campaign(system=system.key).options, npc=False)
    for key in sheet.fields:
        for value in LIST, OBJECT:
            _was_refused, calls = counted(refused, list, sheet.changes({key: value}, {}, Sight.GM, str))
            assert calls < MANY, key


def lists_of_every_kind(kind=Input):
    for each_kind in kind.__subclasses__():
        yield from lists_of_every_kind(each_kind)
        if each_kind.kind in ("numbers", "names", "levels"):
            yield each_kind("key", "Label")


def test_no_input_reads_each_item_whether_sent_or_typed():
    pasted, several = Names("key", "", pasted=True), Several("key", "", item=Flag("key", ""), limit=5)
    inputs = [*lists_of_every_kind(), pasted, several, TAGS]
    assert len(inputs) >= 9
    for one in inputs:
        for value in LIST, [1] * MANY, ["mild"] * MANY:
            was_refused, calls = counted(refused, one.clean, value)
            assert (was_refused, calls < MANY) == (True, True), one
        for typed in "1\n" * MANY, "1," * MANY:
            assert counted(one.read, typed)[1] < MANY, one
