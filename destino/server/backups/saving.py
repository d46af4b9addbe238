"""Makes a backup, while the server may be writing."""

from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from destino.server.backups import file, tables
from destino.server.backups.progress import progress
from destino.server.errors import CannotRun

KEPT_BEFORE_MIGRATING = 3


def back_up(path: Path) -> None:
    with tables.reporting_failure("no backup was made"), tables.schema_locked(), transaction.atomic():
        tables.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        tables.prepare_to_copy()
        manifest = _manifest()
        # By bytes: a picture is one row, and so is a line of chat.
        sizes = [tables.bytes_and_rows(table.name) for table in manifest.tables]
        total = sum(size for size, rows in sizes if rows)
        with file.writing(path, manifest) as archive, progress("Backing up", total) as advance:
            for table, (size, rows) in zip(manifest.tables, sizes, strict=True):
                with (
                    archive.open(table.entry, "w", force_zip64=True) as entry,
                    tables.copying(table, "TO STDOUT") as copy,
                ):
                    for row in copy:
                        entry.write(row)
                        advance(size / rows)


def back_up_before_migrating(folder: Path) -> Path:
    """Keep the latest backup of each of the last few schemas.

    By schema, so that restarting after a failed migration cannot push out the backup from before it.
    """
    schema = f"-schema-{len(tables.applied_migrations())}.zip"
    path = folder / f"{timezone.now():%Y-%m-%d-%H%M%S}{schema}"
    folder.mkdir(mode=0o700, exist_ok=True)
    back_up(path)
    earlier = sorted(set(folder.glob("????-??-??-??????-schema-*.zip")) - {path}, reverse=True)
    kept = [each for each in earlier if not each.name.endswith(schema)][: KEPT_BEFORE_MIGRATING - 1]
    for each in set(earlier) - set(kept):
        each.unlink()
    return path


def _manifest() -> file.Manifest:
    migrations = tables.applied_migrations()
    if not migrations:
        raise CannotRun("The database is empty, so no backup was made: check DESTINO_DATA and DATABASE_URL.")
    described = [tables.describe(name) for name in tables.names()]
    return file.Manifest(file.FORMAT, timezone.now(), settings.SECRET_KEY, migrations, described)
