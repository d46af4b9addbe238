"""Opens an installation for a command: its data folder, its secret key and its database."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from django.conf import settings
from django.db import connections

from destino.server import environment
from destino.server.errors import CannotRun
from destino.server.locks import locked
from destino.server.postgres import outside
from destino.server.postgres.cluster import Cluster


@contextmanager
def opened(*, durable: bool = True) -> Iterator[None]:
    """Enter this before the settings are loaded: they read the key that it stores."""
    folder = environment.data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # A folder that exists may still be read-only.
        _keep_secret_key(folder)
    except OSError as error:
        raise CannotRun(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "correct that, or name another folder in DESTINO_DATA."
        ) from error
    with _database(folder, durable=durable):
        try:
            yield
        finally:
            _disconnect()


@contextmanager
def throwaway(*, durable: bool = False, parent: str | None = None) -> Iterator[None]:
    """Turn this process and its children to an empty installation, which is deleted afterwards."""
    # Root's TMPDIR is often private, and the user that runs Postgres has to get in.
    parent = parent or ("/tmp" if os.geteuid() == 0 else None)
    with tempfile.TemporaryDirectory(prefix="destino-throwaway-", dir=parent) as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["DESTINO_DATA"] = folder
        with opened(durable=durable):
            yield


def remember_address(url: str) -> None:
    """Let the links that later commands print point at this server."""
    _store(environment.data_dir() / environment.ADDRESS_FILE, url)


def replace_secret_key(key: str) -> None:
    _store(environment.data_dir() / environment.SECRET_KEY_FILE, key)


def _keep_secret_key(folder: Path) -> None:
    path = folder / environment.SECRET_KEY_FILE
    with locked(path.with_suffix(".lock")):
        if not os.environ.get("DESTINO_SECRET_KEY") and not (path.exists() and path.read_bytes().strip()):
            _store(path, secrets.token_urlsafe(50))


def _store(path: Path, line: str) -> None:
    """Write a file that only its owner can read, and that nobody sees half-written."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(f"{line}\n")
    Path(draft.name).replace(path)


def _database(folder: Path, *, durable: bool) -> AbstractContextManager[None]:
    if url := os.environ.get("DATABASE_URL"):
        outside.check(url)
        return nullcontext()
    return Cluster(folder, durable=durable).in_use()


def _disconnect() -> None:
    """A pool left open would keep redialling a database that is shutting down."""
    if settings.configured:
        for connection in connections.all():
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]
