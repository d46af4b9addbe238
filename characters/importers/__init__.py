"""From a file to a sheet: `files` decodes it, a reader turns it into newcomers, and `plans` places them."""

from collections.abc import Callable, Sequence

from django.core.files import File
from django.utils.translation import gettext as _

from characters.importers import foreign, native
from characters.importers.files import read_json, refuse_if_crowded, unreadable
from characters.importers.newcomers import Newcomer
from characters.importers.wording import storable
from rules.refusals import Invalid

# Each gives the characters in a file of its own format, and None for any other file.
READERS: Sequence[Callable[[object], list[Newcomer] | None]] = (native.read, foreign.read)


def read_files(uploads: Sequence[File[bytes]]) -> list[Newcomer]:
    if not uploads:
        raise Invalid(_("Choose a file first."), field="file")
    refuse_if_crowded(uploads)
    newcomers = []
    for upload in uploads:
        try:
            newcomers += _recognise(read_json(upload))
        except Invalid as refusal:
            if len(uploads) > 1:
                raise unreadable(f"{storable(upload.name or '')}: {refusal}", refusal.code) from refusal
            raise
    if len(newcomers) > foreign.MAX_CHARACTERS:
        raise foreign.too_many()
    return newcomers


def _recognise(data: object) -> list[Newcomer]:
    for read in READERS:
        if (newcomers := read(data)) is not None:
            return newcomers
    raise unreadable(
        _("That file is JSON, but not a character from Destino, Fari or Foundry."), "foreign_file"
    )
