"""Restores a backup in one transaction: rebuild the tables as they were, fill them, and migrate on."""

from collections.abc import Collection

import psycopg
from django.core.management.sql import emit_post_migrate_signal
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from destino.server import environment
from destino.server.backups import tables
from destino.server.backups.file import Backup
from destino.server.backups.progress import progress
from destino.server.errors import CannotRun


def restore(backup: Backup, *, force: bool) -> None:
    known = set(MigrationLoader(None).disk_migrations)
    if not known.issuperset(backup.manifest.migrations):
        raise backup.newer()
    with tables.reporting_failure("nothing was restored"), tables.schema_locked(), transaction.atomic():
        tables.prepare_to_copy()
        _refuse_beside_a_server()
        if not force and tables.hold_data():
            raise CannotRun("This installation already holds data: add --force to replace all of it.")
        for name in [*tables.names(), tables.HISTORY]:
            tables.run("DROP TABLE IF EXISTS {} CASCADE", table=name)
        _apply(backup.manifest.migrations)
        _check_shape(backup)
        try:
            _fill(backup)
        except (psycopg.DataError, psycopg.IntegrityError, IntegrityError) as error:
            raise backup.damaged() from error
        _apply(known)
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
        # One that has started meanwhile has read the secret key that is about to be replaced.
        _refuse_beside_a_server()


def _refuse_beside_a_server() -> None:
    """Postgres is asked, since the server may be on another computer."""
    tables.run("SELECT pg_stat_clear_snapshot()")
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
    if tables.run(query, environment.SERVER_NAME):
        raise CannotRun("A Destino server is running on this database: stop it, and then restore.")


def _apply(migrations: Collection[tuple[str, str]]) -> None:
    # With no commit between migrations, checks that one has deferred would keep the next from its tables.
    executor = MigrationExecutor(connection, lambda *_: connection.check_constraints())
    latest = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(latest)
    executor.migrate(
        latest, [(each, back) for each, back in plan if (each.app_label, each.name) in migrations]
    )


def _check_shape(backup: Backup) -> None:
    rebuilt = {name: set(tables.describe(name).columns) for name in tables.names()}
    if rebuilt != {table.name: set(table.columns) for table in backup.manifest.tables}:
        raise CannotRun(
            f"The tables in {backup.path} are not those that this Destino's migrations make: "
            "restore it with the version that made it."
        )


def _fill(backup: Backup) -> None:
    for table in backup.manifest.tables:
        tables.run("DELETE FROM {}", table=table.name)  # A migration may have added rows.
    with progress("Restoring", backup.size) as advance:
        for table in backup.manifest.tables:
            with tables.copying(table, "FROM STDIN") as copy:
                for chunk in backup.rows(table):
                    copy.write(chunk)
                    advance(len(chunk))
            for column, last in table.last_ids.items():
                query = "SELECT setval(pg_get_serial_sequence(quote_ident(%s), %s), %s)"
                tables.run(query, table.name, column, last)
            tables.run("ANALYZE {}", table=table.name)
        connection.check_constraints()
