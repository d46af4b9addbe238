"""An uploaded zip file, checked before anything in it is unpacked. Nothing is ever written to disk."""

import os
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.utils.translation import gettext as _

from destino.archive import format as limits
from destino.archive.format import FORMAT, MANIFEST, MEGABYTE, VERSION, Manifest, damaged
from rules.refusals import Invalid, TooLarge

# What zipfile and zlib raise for bytes that are not what they claim to be.
UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
OUTSIDE = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)")
ENCRYPTED = 0x1
DIRECTORY_BYTES = 1000  # for each entry: several times what any tool writes


class Container:
    def __init__(self, file: IO[bytes]) -> None:
        self.zip = _open(file)
        _check_entries(self.zip)
        self.folder = _folder(self.zip.namelist())
        self.manifest = _manifest(self.read(MANIFEST, MEGABYTE))

    def read(self, name: str, limit: int) -> bytes:
        with self._entry(name) as entry:
            data: bytes = entry.read(limit + 1)
        if len(data) > limit:
            raise damaged(name, _too_long(limit))
        return data

    def lines(self, name: str) -> Iterator[tuple[int, bytes]]:
        """Those that are not blank, each with its number."""
        with self._entry(name) as entry:
            lines = iter(partial(BufferedReader(entry).readline, limits.MAX_ROW + 1), b"")
            blanks_left = limits.SPARE_BLANKS
            for number, line in enumerate(lines, start=1):
                if len(line) > limits.MAX_ROW:
                    raise damaged(f"{name}:{number}", _too_long(limits.MAX_ROW))
                if text := line.removeprefix(BOM_UTF8).strip():
                    blanks_left += limits.BLANKS_A_ROW
                    yield number, text
                elif (blanks_left := blanks_left - 1) < 0:
                    raise damaged(f"{name}:{number}", _("It has too many blank lines."))

    @contextmanager
    def _entry(self, name: str) -> Iterator[Any]:
        """zipfile stops at an entry's stated size, so the sum that was checked holds even if it lies."""
        try:
            with self.zip.open(self.folder + name) as entry:
                yield entry
        except KeyError as error:
            raise damaged(name, _("It is missing.")) from error
        except UNREADABLE as error:
            raise damaged(name, _("It cannot be unpacked.")) from error


class _Metered:
    """zipfile parses the whole directory in one read, so a million entries must be stopped there."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.most: int | None = limits.MAX_ENTRIES * DIRECTORY_BYTES

    def read(self, size: int = -1) -> bytes:
        if self.most is not None and size > self.most:
            raise _too_many()
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def _open(file: IO[bytes]) -> ZipFile:
    if file.seek(0, os.SEEK_END) > limits.MAX_BYTES:
        raise TooLarge(_("That is too large: the limit is %d MB.") % limits.MAX_MEGABYTES, field="file")
    file.seek(0)
    is_zip = file.read(4) == b"PK\x03\x04"
    metered: Any = _Metered(file)
    try:
        opened = ZipFile(metered)
    except UNREADABLE as error:
        if not is_zip:
            raise _foreign() from error
        sentence = _("That archive is cut off: its end is missing. Download or copy it again.")
        raise Invalid(sentence, code="cut_off", field="file") from error
    metered.most = None
    return opened


def _check_entries(opened: ZipFile) -> None:
    entries = opened.infolist()
    if len(entries) > limits.MAX_ENTRIES:
        raise _too_many()
    if sum(each.file_size for each in entries) > limits.MAX_BYTES:
        sentence = _("Unpacked, that archive is too large: the limit is %d MB.") % limits.MAX_MEGABYTES
        raise TooLarge(sentence, field="file")
    if any(OUTSIDE.search(each.filename) for each in entries):
        sentence = _("That archive has an entry that points outside its folder, so nothing was imported.")
        raise Invalid(sentence, code="unsafe_archive", field="file")
    # zipfile would unpack the other methods with no bound on memory.
    if any(
        each.flag_bits & ENCRYPTED or each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries
    ):
        sentence = _("That zip file has a password or an unusual compression. Pack it as an ordinary zip.")
        raise Invalid(sentence, code="unusual_zip", field="file")


def _folder(names: list[str]) -> str:
    """Safari unpacks a download, and packing it again puts everything in a folder."""
    if MANIFEST in names:
        return ""
    folders = [name.removesuffix(MANIFEST) for name in names if name.partition("/")[2] == MANIFEST]
    if len(folders) != 1:
        raise _foreign()
    return folders[0]


def _manifest(data: bytes) -> Manifest:
    """The format and its version come first, since a newer one may change all the rest."""
    try:
        told = msgspec.json.decode(data.removeprefix(BOM_UTF8))
        if not isinstance(told, dict) or told.get("format") != FORMAT:
            raise _foreign()
        version = msgspec.convert(told.get("version"), int)
        if version > VERSION:
            sentence = _(
                "That archive is from a newer Destino: its format is version %(theirs)s, "
                "and this server reads up to %(ours)d. Update the server first."
            )
            numbers = {"theirs": str(version)[:20], "ours": VERSION}
            raise Invalid(sentence % numbers, code="newer_format", field="file")
        if version < 1:
            raise _foreign()
        return msgspec.convert(told, Manifest)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise damaged(MANIFEST, error) from error


def _foreign() -> Invalid:
    sentence = _("That file is not a Destino campaign archive. Choose the .zip file that an export gave you.")
    return Invalid(sentence, code="not_an_archive", field="file")


def _too_many() -> TooLarge:
    return TooLarge(
        _("That archive has too many entries: the limit is %d.") % limits.MAX_ENTRIES, field="file"
    )


def _too_long(limit: int) -> str:
    return _("That is too large: the limit is %d MB.") % (limit // MEGABYTE)
