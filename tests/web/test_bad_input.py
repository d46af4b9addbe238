"""Every route, given what no page of ours would send."""

import base64
import json
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from django.urls import resolve

from tests.web.routes import REQUESTS, each
from tests.web.stage import undone

WRITES = [row for row in REQUESTS if row.body != "{}" and row.statuses[row.doer] < 400]
JSON_WRITES = [row for row in WRITES if row.is_api and "FILE" not in row.body]
UPLOADS = [row for row in WRITES if "FILE" in row.body]
READS = [row for row in REQUESTS if row.method == "GET" and "?" not in row.path and "schema" not in row.path]

NEVER_VALID = ["a\0b", "\ud800", [["a"]]]
SELDOM_VALID = [None, True, -(10**400), 1e308, "x" * 30_000, {"\ud800\0": {}}]
TYPED = ["", "a\0b", "-" + "9" * 5000, "²٣"]
IDS = ("c", "g", "pc", "scene", "conflict", "placed", "roll", "counter", "page")
PARAMETERS = (
    "after",
    "as",
    "back_to",
    "before",
    "cursor",
    "deleted",
    "expression",
    "field",
    "home",
    "next",
    "page",
    "q",
    "rank",
    "scene",
    "size",
    "tag",
    "title",
    "trait",
    "waiting",
)


@pytest.fixture
def attempt(stage):
    """Gives a request's status, having checked that a refusal has the one shape and saved nothing."""

    def status(row, body=None, *, raw=None, kind="application/json", path=None, **headers):
        with undone():
            if raw is None:
                response = stage.send(row, row.doer, body, path, **headers)
            else:
                client = stage.client(row, row.doer)
                response = client.generic(row.method, stage.fill(row.path), raw, kind, headers=headers)
            assert not 400 <= response.status_code < 500 or stage.is_untouched()
        if row.is_api and response.status_code >= 400:
            error = response.json()
            assert [type(error[key]) for key in ("code", "detail", "fields")] == [str, str, dict]
            assert all([error["code"], error["detail"]])
        return response.status_code

    return status


@each(JSON_WRITES)
def test_a_spoilt_json_field_is_refused(attempt, stage, row):
    for key in stage.body(row):
        for value in NEVER_VALID:
            assert attempt(row, stage.body(row) | {key: value}) in (400, 404), (key, value)
        for value in SELDOM_VALID:
            assert attempt(row, stage.body(row) | {key: value}) < 500, (key, ascii(value)[:50])


@each([row for row in WRITES if not row.is_api])
def test_a_spoilt_or_missing_form_field_is_no_fault(attempt, stage, row):
    for key in stage.body(row):
        for value in [*TYPED, []]:
            assert attempt(row, stage.body(row) | {key: value}) < 500, (key, value[:50])


@each(JSON_WRITES)
def test_a_body_that_is_not_a_json_object_is_malformed(attempt, row):
    for body in (b"[]", b"null", b'"text"', b"{"):
        assert attempt(row, raw=body) == 400, body


def test_whatever_the_parser_cannot_read_is_malformed(attempt, stage):
    """On one route for each set of parsers. The test above shows that every route passes a refusal on."""
    views = {resolve(urlsplit(stage.fill(row.path)).path).func.cls: row for row in JSON_WRITES}
    for row in {tuple(view.parser_classes): row for view, row in views.items()}.values():
        for body in (b"\xff\xfe", b'{"by": NaN}', b"9" * 5000, b"[" * 100_000):
            assert attempt(row, raw=body) == 400, (row.path, body[:20])


def test_nesting_of_any_depth_is_malformed(attempt):
    row = next(row for row in JSON_WRITES if row.path == "/api/v1/campaigns/")
    # Just short of the recursion limit, a body parses and may then overflow whatever reads it.
    for depth in range(800, 1000, 2):
        assert attempt(row, raw=f'{{"name": "N", "system": {"[" * depth}{"]" * depth}}}'.encode()) == 400


@pytest.mark.parametrize("charset", ["nonsense", "hex", "zlib", "rot13", "idna"])
def test_a_strange_charset_is_no_fault(attempt, stage, charset):
    for row in (JSON_WRITES[0], WRITES[-1], WRITES[1]):
        body = json.dumps(stage.body(row)).encode()
        assert attempt(row, raw=body, kind=f"application/json; charset={charset}") < 500


@each(JSON_WRITES)
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}], ids=["plain", "keyed"])
def test_a_form_sent_to_a_json_route_is_not_taken_for_an_empty_body(attempt, row, headers):
    form = b'--b\r\nContent-Disposition: form-data; name="role"\r\n\r\ngm\r\n--b--\r\n'
    assert attempt(row, raw=form, kind="multipart/form-data; boundary=b", **headers) == 415


@each(UPLOADS)
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}], ids=["plain", "keyed"])
def test_broken_multipart_is_malformed(attempt, row, headers):
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.png"\r\n'
    for boundary, body in (
        ("", part),
        ("; boundary=b", b"no parts at all"),
        ("; boundary=b", part + b"\r\ncut off in the mid"),
        ("; boundary=b", part + b"Content-Transfer-Encoding: base64\r\n\r\nA\r\n--b--\r\n"),
        ("; boundary=b", (part + b"\r\nx\r\n") * 200 + b"--b--\r\n"),
    ):
        assert attempt(row, raw=body, kind=f"multipart/form-data{boundary}", **headers) == 400, body[:120]


@each(WRITES)
def test_an_oversize_body_is_too_large(attempt, row):
    megabytes = 21 if "CHARACTER_FILE" in row.body else 11 if row in UPLOADS else 2
    assert attempt(row, raw=b" " * megabytes * 2**20) == 413


@pytest.fixture
def looked_up(monkeypatch):
    """The names in a query string whose values have been read."""
    names = set()

    class WatchedQuery(QueryDict):
        def __getitem__(self, name):
            names.add(name)
            return super().__getitem__(name)

        def getlist(self, name, default=None):
            names.add(name)
            return super().getlist(name, default)

        def lists(self):
            names.update(self)
            return super().lists()

    monkeypatch.setattr("django.core.handlers.wsgi.QueryDict", WatchedQuery)
    return names


@each(READS)
def test_an_odd_query_string_is_no_fault(attempt, stage, looked_up, row):
    # A refused `as` would hide what the others do.
    for names in ({"as"}, set(PARAMETERS) - {"as"}):
        for value in ("%00", "%ED%A0%80", "-1", "9" * 30, "%C2%B2"):
            query = "&".join(f"{name}={value}" for name in names)
            assert attempt(row, path=f"{stage.fill(row.path)}?{query}") < 500, query
            if not names & looked_up:
                break  # it read none of them, so other values would take the same way


@pytest.mark.parametrize(
    ("path", "name"), [("/campaigns/$c/journal/", "tag"), ("/api/v1/campaigns/$c/events/", "after")]
)
def test_a_look_at_the_query_is_noticed(attempt, stage, looked_up, path, name):
    attempt(next(row for row in READS if row.path == path), path=f"{stage.fill(path)}?{name}=1&unread=1")
    assert looked_up & {name, "unread"} == {name}


@pytest.mark.parametrize("cursor", ["p=x", "p=%00", "p=" + "9" * 30, "o=-1", "o=x", "r=x"])
def test_a_cursor_that_we_did_not_make_is_malformed(attempt, cursor):
    row = next(row for row in READS if row.path == "/api/v1/campaigns/")
    assert attempt(row, path=f"{row.path}?cursor={base64.b64encode(cursor.encode()).decode()}") == 400


@each([row for row in REQUESTS if row.method == "GET" and any(f"/${name}/" in row.path for name in IDS)])
def test_an_id_too_large_for_the_database_is_not_found(attempt, stage, row):
    assert attempt(row, path=stage.fill(row.path, **dict.fromkeys(IDS, 10**30))) == 404


def test_a_failed_sign_in_with_stray_bytes_around_it_is_no_fault(stage, client):
    form = {"username": "olga", "password": "wrong", "stray\0": "\0"}
    assert b"do not match" in client.post("/sign-in/?next=%00", form).content


def test_a_broken_address_from_htmx_still_leads_to_sign_in(stage, client):
    response = client.post("/sign-out/", headers={"HX-Request": "true", "HX-Current-URL": "http://["})
    assert response["HX-Redirect"] == "/sign-in/?next=%2F"
