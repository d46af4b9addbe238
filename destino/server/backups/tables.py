"""Destino's tables as the database has them, which may be older or newer than the models."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import psycopg
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from psycopg.sql import SQL, Identifier

from destino.server.backups.file import Table
from destino.server.errors import CannotRun

SCHEMA_LOCK = int.from_bytes(b"destino")
HISTORY = "django_migrations"
FILLED_BY_MIGRATING = {"auth_permission", "django_content_type"}

COLUMNS = """
    SELECT attname, pg_sequence_last_value(pg_get_serial_sequence(attrelid::regclass::text, attname))
    FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attnum
"""


def run(statement: str, *values: str | int, table: str = "") -> list[Any]:
    """The rows that a statement gives, if any. `{}` in it stands for the table."""
    with connection.cursor() as cursor:
        cursor.execute(SQL(statement).format(Identifier(table)).as_string(), values)
        return cursor.fetchall() if cursor.description else []


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def names() -> list[str]:
    """By the apps that have migrated, since an outside database may hold somebody else's tables too."""
    prefixes = ("django_", *{f"{app}_" for app, _ in applied_migrations()})
    tables = connection.introspection.table_names()
    return [name for name in tables if name.startswith(prefixes) and name != HISTORY]


def describe(name: str) -> Table:
    columns = dict(run(COLUMNS, name))
    return Table(name, list(columns), {column: last for column, last in columns.items() if last})


def hold_data() -> bool:
    return any(run("SELECT 1 FROM {} LIMIT 1", table=name) for name in set(names()) - FILLED_BY_MIGRATING)


def bytes_and_rows(name: str) -> tuple[int, int]:
    [(size, rows)] = run("SELECT pg_table_size(quote_ident(%s)), count(*) FROM {}", name, table=name)
    return size, rows


@contextmanager
def schema_locked() -> Iterator[None]:
    """Keeps migrations, backups and restores apart."""
    # Held in Postgres, because servers that share an outside database share no folder.
    run("SELECT pg_advisory_lock(%s)", SCHEMA_LOCK)
    try:
        yield
    finally:
        run("SELECT pg_advisory_unlock(%s)", SCHEMA_LOCK)


@contextmanager
def copying(table: Table, direction: Literal["TO STDOUT", "FROM STDIN"]) -> Iterator[psycopg.Copy]:
    columns = SQL(", ").join(map(Identifier, table.columns))
    statement = SQL("COPY {} ({}) {}").format(Identifier(table.name), columns, SQL(direction))
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        yield copy


def prepare_to_copy() -> None:
    """Whatever an outside server's defaults, take as long as needed and write what any other can read."""
    run("SET LOCAL statement_timeout = 0; SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres")


@contextmanager
def reporting_failure(outcome: str) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, psycopg.Error) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise CannotRun(f"Postgres failed ({reason}), so {outcome}.") from error
