"""The file: a ZIP of a manifest and, for each table, its rows as Postgres's COPY writes them."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from destino.server.errors import CannotRun

FORMAT = 1
MANIFEST = "destino-backup.json"
MAX_MANIFEST = 10 * 1024 * 1024
CHUNK = 256 * 1024
# What zipfile raises, by where the damage lies.
UNREADABLE = (BadZipFile, EOFError, KeyError, NotImplementedError, RuntimeError, ValueError, zlib.error)


class Table(msgspec.Struct):
    name: str
    columns: list[str]
    last_ids: dict[str, int]  # by column, so that the id of a deleted row is not given out again

    @property
    def entry(self) -> str:
        return f"tables/{self.name}.tsv"


class Versioned(msgspec.Struct):
    """All that a manifest of any format is sure to have."""

    format: int


class Manifest(Versioned):
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: list[Table]


@contextmanager
def writing(path: Path, manifest: Manifest) -> Iterator[ZipFile]:
    """Only its owner can read the file, and it replaces an earlier one only once it is whole."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise CannotRun(f"{path} is not a file: name one, such as destino-backup.zip.")
        with tempfile.TemporaryDirectory(prefix=".destino-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, msgspec.json.encode(manifest))
                yield archive
            _flush(draft)
            draft.replace(target)
        _flush(target.parent)
    except OSError as error:
        raise CannotRun(f"Cannot write the backup {path} ({error.strerror}).") from error


class Backup:
    """A file that is open for reading."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path = path
        self.archive = archive
        try:
            with archive.open(MANIFEST) as entry:
                text = entry.read(MAX_MANIFEST)
            if msgspec.json.decode(text, type=Versioned).format > FORMAT:
                raise self.newer()
            self.manifest = msgspec.json.decode(text, type=Manifest)
            self.size = sum(archive.getinfo(table.entry).file_size for table in self.manifest.tables)
        except (*UNREADABLE, msgspec.DecodeError) as error:
            raise self.damaged() from error

    def rows(self, table: Table) -> Iterator[bytes]:
        """In chunks. The checksum is known to be right only after the last."""
        try:
            with self.archive.open(table.entry) as entry:
                while chunk := entry.read(CHUNK):
                    yield chunk
        except UNREADABLE as error:
            raise self.damaged() from error

    def damaged(self) -> CannotRun:
        return CannotRun(f"{self.path} is damaged, so nothing was restored: use another copy.")

    def newer(self) -> CannotRun:
        return CannotRun(f"{self.path} was made by a newer Destino: update this one, and restore it then.")


@contextmanager
def reading(path: Path) -> Iterator[Backup]:
    try:
        with _open(path) as archive:
            if MANIFEST not in archive.namelist():
                raise _foreign(path)
            yield Backup(path, archive)
    except OSError as error:
        raise CannotRun(f"Cannot read {path} ({error.strerror}).") from error


def _open(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except UNREADABLE as error:
        # A ZIP's index is at its end, but the name of its first entry is at its start.
        with path.open("rb") as file:
            start = file.read(100)
        if not start or MANIFEST.encode() in start:
            raise CannotRun(f"{path} is cut off: copy it again, or use another backup.") from error
        raise _foreign(path) from error


def _foreign(path: Path) -> CannotRun:
    return CannotRun(
        f"{path} is not a backup made by `destino backup`; "
        "if it is a campaign's archive, import it from the list of campaigns."
    )


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
