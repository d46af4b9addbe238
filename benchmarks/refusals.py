"""What one client can cost the others, by sending rubbish or reading nothing. It needs Linux's /proc."""

import re
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from benchmarks import report, servers, tables
from benchmarks.seats import CSRF_SECRET, sign_in
from campaigns.models import Member, Picture
from core.json_size import MAX_VALUES
from destino.archive.exporting import export_campaign

MEGABYTE = 2**20
RUBBISH = 19 * MEGABYTE
READERS = 40
PATIENCE = 20  # seconds

Headers = dict[str, str]


def run() -> None:
    gm, _player = tables.gather(1)
    assert gm.user
    headers = {"Cookie": sign_in(gm.user), "X-CSRFToken": CSRF_SECRET, "Accept-Encoding": "identity"}
    rows = [[name, *_upload(path, files, headers)] for name, path, files in _rubbish(gm)]
    report.table("Files that are refused", ["", "Status", "Time", "More memory"], rows)
    rows = [[name, *_stall(path, headers)] for name, path in _downloads(gm)]
    report.table(f"Beside {READERS} clients that read nothing", ["", "/healthz", "Time", "More memory"], rows)


def _rubbish(gm: Member) -> Iterator[tuple[str, str, list[bytes]]]:
    characters, archives = reverse("import-characters", args=[gm.campaign_id]), reverse("import-campaign")
    yield "A character file of `[[],[],…]`, 19 MB", characters, [_list_of(b"[]", RUBBISH)]
    yield 'The same of `["","",…]`', characters, [_list_of(b'""', RUBBISH)]
    yield "The same of numbers with 4,000 digits", characters, [_list_of(b"9" * 4000, RUBBISH)]
    yield "The most `[]` that are still parsed", characters, [_list_of(b"[]", 3 * (MAX_VALUES - 2))]
    yield "A Foundry pack of `{}`, 19 MB", characters, [b"{}\n" * (RUBBISH // 3)]
    yield "An archive with 100 MB of blank lines", archives, [_archive(gm, b"\n" * 100 * MEGABYTE)]
    yield "An archive with a row of `[[],[],…]`, 19 MB", archives, [_archive(gm, _list_of(b"[]", RUBBISH))]


def _list_of(item: bytes, size: int) -> bytes:
    return b"[" + (item + b",") * (size // (len(item) + 1)) + item + b"]"


def _archive(gm: Member, members: bytes) -> bytes:
    sound, spoilt = BytesIO(), BytesIO()
    export_campaign(gm, sound)
    with ZipFile(sound) as old, ZipFile(spoilt, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, members if name == "members.jsonl" else old.read(name))
    return spoilt.getvalue()


def _downloads(gm: Member) -> Iterator[tuple[str, str]]:
    yield "Swagger UI's script, 1.5 MB", "/api/docs/swagger-ui-bundle.js"
    noise = Random(1).randbytes(4 * MEGABYTE)
    character = gm.campaign.characters.get()
    character.portrait = Picture.objects.create(campaign=gm.campaign, large=noise, small=b"")
    character.save()
    yield "An export of 4 MB", reverse("export-campaign", args=[gm.campaign_id])
    yield "A picture of 4 MB", reverse("portrait", args=[character.pk])


def _upload(path: str, files: list[bytes], headers: Headers) -> list[str]:
    body = encode_multipart(BOUNDARY, {"file": [ContentFile(each, "rubbish") for each in files]})
    with servers.destino() as server:
        before = _warm(server, headers)
        answer = _ask(server, path, headers | {"Content-Type": MULTIPART_CONTENT}, body)
        return [*answer, f"{_megabytes(server, 'VmHWM') - before} MB"]


def _stall(path: str, headers: Headers) -> list[str]:
    lines = [f"GET {path} HTTP/1.1", "Host: localhost", *map(": ".join, headers.items()), "", ""]
    with servers.destino() as server, ExitStack() as stack:
        before = _warm(server, headers)
        for _ in range(READERS):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.sendall("\r\n".join(lines).encode())
            time.sleep(0.2)  # for the reply to be made: it is the waiting that is measured
        return [*_ask(server, "/healthz", {}), f"{_megabytes(server, 'VmRSS') - before} MB"]


def _warm(server: servers.Server, headers: Headers) -> int:
    _ask(server, "/", headers)
    return _megabytes(server, "VmRSS")


def _ask(server: servers.Server, path: str, headers: Headers, body: bytes | None = None) -> list[str]:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as wire:
        start = time.perf_counter()
        wire.request("POST" if body else "GET", path, body, headers)
        try:
            return [str(wire.getresponse().status), report.ms(time.perf_counter() - start)]
        except TimeoutError:
            return ["None", f"over {PATIENCE} s"]


def _megabytes(server: servers.Server, measure: str) -> int:
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text()))
    return int(status[measure]) // 1024
