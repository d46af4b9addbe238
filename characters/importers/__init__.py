"""From a file to a sheet: `files` decodes it, a reader turns it into newcomers, and `plans` places them."""

from collections.abc import Callable, Sequence

from django.core.files import File
from django.utils.translation import gettext as _

from characters.importers import native
from characters.importers.files import read_json, unreadable
from characters.importers.newcomers import Newcomer
from rules.refusals import Invalid

# Each gives the characters in a file of its own format, and None for any other file.
READERS: Sequence[Callable[[object], list[Newcomer] | None]] = (native.read,)


def read_files(uploads: Sequence[File[bytes]]) -> list[Newcomer]:
    if not uploads:
        raise Invalid(_("Choose a file first."), field="file")
    return [newcomer for upload in uploads for newcomer in _recognise(read_json(upload))]


def _recognise(data: object) -> list[Newcomer]:
    for read in READERS:
        if (newcomers := read(data)) is not None:
            return newcomers
    raise unreadable(_("That file is JSON, but not a character exported from Destino."), "foreign_file")
