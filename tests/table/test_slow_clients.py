"""Clients that read nothing, or stop sending, hold no thread and no database connection."""

import gzip
import json
import socket
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPResponse, IncompleteRead
from random import Random
from tempfile import TemporaryFile
from threading import Event

import pytest
from django.conf import settings
from django.db import connection

from campaigns.models import Picture
from characters.models import Character
from destino.api.docs import SWAGGER
from destino.archive.views import PROGRESS
from tests.archive.files import entries
from tests.cast import route_of
from tests.server.hosts import wait_until
from tests.table.sockets import PATIENCE
from tests.table.wire import call

NOISE = Random(1).randbytes(600_000)
SCRIPT = "/api/docs/swagger-ui-bundle.js"


@pytest.fixture(autouse=True)
def narrow_lines(monkeypatch):
    """Or the system would take megabytes off the server's hands."""

    def create_server(*args, usual=socket.create_server, **kwargs):
        listener = usual(*args, **kwargs)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)
        return listener

    monkeypatch.setattr(socket, "create_server", create_server)


@pytest.fixture
def portrait(live, cast):
    picture = Picture.objects.create(campaign=cast.campaign, large=NOISE, small=b"")
    Character.objects.filter(pk=cast.pc.pk).update(portrait=picture)
    return route_of(cast.pc, "portrait/")


@contextmanager
def asking(live, person, line, *headers, body=""):
    """Gives the reply, of which nothing has been read."""
    with socket.socket() as client:
        client.settimeout(PATIENCE)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
        client.connect(("127.0.0.1", live.port))
        lines = [f"{line} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {person.token}", *headers]
        client.sendall("\r\n".join([*lines, "", body]).encode())
        with closing(HTTPResponse(client)) as reply:
            yield reply


def connections_in_use():
    pool = connection.pool.get_stats()
    return pool["pool_size"] - pool["pool_available"]


@pytest.mark.parametrize("kind", ["script", "packed script", "export", "picture"])
def test_readers_that_stall_delay_nobody_and_can_still_finish(live, cast, portrait, kind):
    script = (SWAGGER / "swagger-ui-bundle.js").read_bytes()
    address, encoding, is_whole = {
        "script": (SCRIPT, "identity", lambda body: body == script),
        "packed script": (SCRIPT, "gzip", lambda body: gzip.decompress(body) == script),
        "export": (cast.route("export/"), "gzip", lambda body: NOISE in entries(body).values()),
        "picture": (portrait, "identity", lambda body: body == NOISE),
    }[kind]
    with ExitStack() as stack:
        replies = [
            stack.enter_context(asking(live, cast.gm, f"GET {address}", f"Accept-Encoding: {encoding}"))
            for _ in range(settings.REQUEST_THREADS + 1)
        ]
        for reply in replies:
            reply.begin()
        assert call(live, cast.owner.token, "POST", cast.route("messages/"), {"text": "Hello"})[0] == 201
        wait_until(lambda: connections_in_use() == 1, PATIENCE)  # the test's own
        assert is_whole(replies[0].read())


def test_a_long_reply_waits_on_disk_until_its_reader_has_gone(live, cast, portrait, monkeypatch):
    files = []
    monkeypatch.setattr("destino.web.bridge.TemporaryFile", lambda: files.append(TemporaryFile()) or files[0])  # noqa: SIM115
    with asking(live, cast.gm, f"GET {portrait}") as reply:
        reply.begin()
        assert not files[0].closed
    wait_until(lambda: files[0].closed, PATIENCE)


def test_a_long_reply_is_sent_even_if_the_disk_is_full(live, cast, portrait, monkeypatch):
    monkeypatch.setattr("destino.web.bridge.TemporaryFile", lambda: open("/dev/full", "wb"))  # noqa: SIM115, PTH123
    with asking(live, cast.gm, f"GET {portrait}") as reply:
        reply.begin()
        assert reply.read() == NOISE


def test_one_account_cannot_pile_up_unread_exports(live, cast, portrait, monkeypatch):
    def export():
        return cast.gm.api.get(cast.route("export/"))

    monkeypatch.setattr("destino.archive.download.MAX_UNSENT", len(NOISE))
    with asking(live, cast.gm, f"GET {cast.route('export/')}") as reply:
        reply.begin()
        assert export().json()["code"] == "too_many_downloads"
    wait_until(lambda: export().getvalue().startswith(b"PK"), PATIENCE)


def test_senders_that_stall_delay_nobody_and_are_given_up_on(live, cast, monkeypatch):
    line, headers = (
        f"POST {cast.route('messages/')}",
        ["Content-Type: application/json", "Content-Length: 99"],
    )
    with ExitStack() as stack:
        for _ in range(settings.REQUEST_THREADS + 1):
            stack.enter_context(asking(live, cast.gm, line, *headers, body="{"))
        assert call(live, cast.owner.token, "POST", cast.route("messages/"), {"text": "Hello"})[0] == 201
    monkeypatch.setattr("destino.web.bridge.UPLOAD_PAUSE_SECONDS", 0.1)
    with asking(live, cast.gm, line, *headers, body="{") as reply:
        reply.begin()
        assert (reply.status, reply.will_close) == (408, True)


def test_a_stream_arrives_as_it_is_made_and_a_fault_cuts_it_off(live, cast, monkeypatch):
    def lines(_work):
        yield {"percent": 1}
        assert has_arrived.wait(PATIENCE)
        raise ZeroDivisionError

    has_arrived = Event()
    monkeypatch.setattr("destino.archive.views.Import", lambda *_: None)
    monkeypatch.setattr("destino.archive.views._progress", lines)
    session, csrf = cast.gm.pages.cookies[settings.SESSION_COOKIE_NAME].value, "b" * 32
    headers = [f"Cookie: destino_session={session}; destino_csrf={csrf}", f"X-CSRFToken: {csrf}"]
    with asking(live, cast.gm, "POST /campaigns/import/", *headers, f"Accept: {PROGRESS}") as reply:
        reply.begin()
        assert json.loads(reply.readline()) == {"percent": 1}
        has_arrived.set()
        with pytest.raises(IncompleteRead):
            reply.read()
