"""Builds a fixture's rows once, and writes them again in one statement for each test that wants them."""

import pickle
import time
from functools import cache, wraps

from django.apps import apps
from django.db import connection

from core.prepared import run

# Seconds. The times in its rows stay as they were, and must not grow old enough to matter.
LIFETIME = 60


def remembered(build):
    """`build` takes hashable arguments, and its result must be fit to pickle. Each caller gets its own."""
    snapshots = {}

    @wraps(build)
    def recall(*args, **kwargs):
        key = args, tuple(kwargs.items())
        if key in snapshots and snapshots[key].is_fresh:
            return snapshots[key].restore()
        was_empty = not _all_rows()
        built = build(*args, **kwargs)
        if was_empty:  # or its rows could not be told from the others
            snapshots[key] = Snapshot(built)
        return built

    return recall


class Snapshot:
    def __init__(self, built):
        self.taken_at, self.built, self.rows = time.monotonic(), pickle.dumps(built), _all_rows()
        inserts = ", ".join(_insert(model) for model in self.rows)
        # A restored backup sets sequences back, and they would then run into these rows.
        counted = [model._meta.db_table for model in self.rows if model._meta.auto_field]
        self.sql = f"WITH {inserts} " + " UNION ALL ".join(map(_catch_up, counted))

    @property
    def is_fresh(self):
        return time.monotonic() - self.taken_at < LIFETIME

    def restore(self):
        run(self.sql, list(self.rows.values()))
        return pickle.loads(self.built)


@cache
def _models():
    return [each for each in apps.get_models() if each._meta.app_label not in ("auth", "contenttypes")]


def _all_rows():
    """As JSON, for each model that has any."""
    tables = [f"(SELECT json_agg(t)::text FROM {each._meta.db_table} t)" for each in _models()]
    [found] = run(f"SELECT {', '.join(tables)}", [])
    return {model: rows for model, rows in zip(_models(), found, strict=True) if rows}


def _insert(model):
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = ", ".join(connection.ops.quote_name(each.column) for each in fields if not each.generated)
    rows = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s)"
    return f"new_{table} AS (INSERT INTO {table} ({columns}) {rows} RETURNING *)"


def _catch_up(table):
    sequence = f"'{table}_id_seq'"
    behind = f"max(id) > coalesce(pg_sequence_last_value({sequence}), 0)"
    return f"SELECT setval({sequence}, max(id)) FROM new_{table} HAVING {behind}"
