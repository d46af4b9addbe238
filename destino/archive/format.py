"""What every archive has in common: its manifest, its limits and the names of its entries."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from rules.refusals import Invalid

FORMAT = "destino-campaign"
VERSION = 2
MANIFEST = "manifest.json"

MEGABYTE = 1024 * 1024
MAX_MEGABYTES = 500
MAX_BYTES = MAX_MEGABYTES * MEGABYTE  # packed, and again unpacked
MAX_BODY = MAX_BYTES + 64 * 1024  # with room for the form around it
MAX_ENTRIES = 20_000
MAX_ROW = 20 * MEGABYTE  # a sheet with every extra field filled to its limit fits
SPARE_BLANKS = 1000  # blank lines in an entry, besides those that an editor may leave after each row
BLANKS_A_ROW = 3

BATCH = 500  # rows in memory at once


class Manifest(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    maker: str  # the key of the seat that whoever imports it takes
    counts: dict[str, Annotated[int, msgspec.Meta(ge=0, le=MAX_BYTES)]]  # rows by table, and pictures


def picture_entry(number: int, size: str) -> str:
    return f"pictures/{number}-{size}.webp"


def damaged(where: str, why: object) -> Invalid:
    # `why` may quote the file, which need not be short or printable.
    quoted = "".join(char if char.isprintable() else "�" for char in str(why)[:300])
    sentence = _("The archive is damaged, so nothing was imported. %(where)s: %(why)s")
    return Invalid(sentence % {"where": where, "why": quoted}, code="damaged_archive", field="file")
