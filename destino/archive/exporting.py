"""Writing an archive, from one snapshot of the database, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from campaigns.access import other_member, require_gm
from campaigns.models import Member, Picture
from destino.archive.format import BATCH, FORMAT, MANIFEST, VERSION, Manifest, picture_entry
from destino.archive.selection import Selection
from destino.archive.tables import PICTURES, TABLES, Table, handle_of


def export_campaign(member: Member, file: IO[bytes]) -> None:
    with _snapshot(), ZipFile(file, "w") as archive:
        # Read again, so that the role and the campaign's own row are of the snapshot too.
        maker = require_gm(other_member(member, member.pk))
        maker.campaign.refresh_from_db()
        ArchiveWriter(archive, Selection(maker)).pack()


@contextmanager
def _snapshot() -> Iterator[None]:
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:  # only a transaction's first statement can choose
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


class ArchiveWriter:
    def __init__(self, archive: ZipFile, selection: Selection) -> None:
        self.archive, self.selection = archive, selection
        self.now: datetime = timezone.localtime()
        self.pictures: dict[int, int] = {}  # each id's number, in the order that rows name them

    def pack(self) -> None:
        counts = {table.name: self._pack_table(table) for table in TABLES}
        counts[PICTURES.name] = self._pack_pictures()
        manifest = Manifest(FORMAT, VERSION, self.selection.maker.key, counts)
        self.archive.writestr(self._entry(MANIFEST), msgspec.json.format(msgspec.json.encode(manifest)))

    def _pack_table(self, table: Table) -> int:
        count = 0
        with self.archive.open(self._entry(table.entry), "w") as entry:
            for row in self._rows(table):
                entry.write(msgspec.json.encode(row) + b"\n")
                count += 1
        return count

    def _rows(self, table: Table) -> Iterator[dict[str, Any]]:
        pictures = [column for column, model in table.references.items() if model is Picture]
        keyed = {column: model for column, model in table.references.items() if model is not Picture}
        paths = [f"{each}__{handle_of(keyed[each])}" if each in keyed else each for each in table.fields]
        for values in self.selection.rows(table).values_list(*paths).iterator(BATCH):
            row = dict(zip(table.fields, values, strict=True))
            for column in pictures:
                row[column] = row[column] and self.pictures.setdefault(row[column], len(self.pictures) + 1)
            self.selection.edit(table, row)
            yield row

    def _pack_pictures(self) -> int:
        for pk, number in self.pictures.items():
            for size, data in Picture.objects.values(*PICTURES.fields).get(pk=pk).items():
                self.archive.writestr(self._entry(picture_entry(number, size), ZIP_STORED), bytes(data))
        return len(self.pictures)

    def _entry(self, name: str, compression: int = ZIP_DEFLATED) -> ZipInfo:
        entry = ZipInfo(name, self.now.timetuple()[:6])
        entry.compress_type, entry.external_attr = compression, 0o644 << 16
        return entry
