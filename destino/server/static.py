"""Static files: collected, hashed and compressed for `serve`, and straight from their sources otherwise."""

import hashlib
import os
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command
from servestatic import ServeStaticASGI

from destino.server import environment
from destino.server.locks import locked

# The API answers in JSON only, so nothing uses the megabytes that come with DRF's browsable pages.
IGNORED = ["rest_framework", ".*", "*~"]


def with_static(app: Callable[..., Any]) -> ServeStaticASGI:
    if environment.collects_static():
        return ServeStaticASGI(app, settings.STATIC_ROOT, settings.STATIC_URL, allow_all_origins=False)
    server = ServeStaticASGI(app, autorefresh=True, max_age=0, allow_all_origins=False)
    # The folder added last wins, where among Django's finders the first does.
    for folder in reversed(dict.fromkeys(storage.location for _, storage in _sources())):
        server.add_files(folder, settings.STATIC_URL)
    return server


def collect_if_changed() -> None:
    root = environment.static_root()
    receipt = root.with_suffix(".sha256")
    with locked(root.with_suffix(".lock")):
        fingerprint = _fingerprint()
        if receipt.exists() and receipt.read_text() == fingerprint and (root / "staticfiles.json").exists():
            return
        receipt.unlink(missing_ok=True)
        call_command("collectstatic", clear=True, interactive=False, ignore_patterns=IGNORED, verbosity=0)
        receipt.write_text(fingerprint)


def _sources() -> Iterator[tuple[str, FileSystemStorage]]:
    for finder in finders.get_finders():
        yield from finder.list(IGNORED)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for name, storage in sorted(_sources(), key=lambda source: source[0]):
        with storage.open(name) as file:
            digest.update(os.fsencode(name) + hashlib.sha256(file.read()).digest())
    return digest.hexdigest()
