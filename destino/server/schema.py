"""Keeps the database's tables in step with the code."""

import sys

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from destino.server import environment
from destino.server.backups import tables
from destino.server.backups.saving import back_up_before_migrating


def migrate_if_behind() -> None:
    if not _is_behind():  # Asked before the lock too, which a backup may hold for minutes.
        return
    with tables.schema_locked():
        if not _is_behind():
            return
        if environment.has_private_postgres() and tables.hold_data():
            path = back_up_before_migrating(environment.data_dir() / environment.BACKUPS_FOLDER)
            sys.stdout.write(f"The database is about to be updated, and was first backed up to {path}\n\n")
            sys.stdout.flush()
        call_command("migrate", interactive=False, verbosity=0)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
