"""Many rows in one statement. Making a model of each, and then SQL of that, cost more than storing them."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

import msgspec
from django.db import connection, models

from core.prepared import run

T = TypeVar("T")

_encoder = msgspec.json.Encoder(enc_hook=str.__str__)  # for a SafeString


def insert(model: type[models.Model], rows: Sequence[Mapping[str, Any]]) -> list[int]:
    """Gives their ids, in order. All rows name the same columns, and no default is filled in."""
    if not rows:
        return []
    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), ", ".join(map(quote, rows[0]))
    given = f"SELECT {columns} FROM jsonb_populate_recordset(NULL::{table}, %s::jsonb)"
    made = run(f"INSERT INTO {table} ({columns}) {given} RETURNING id", [_encoder.encode(rows).decode()])
    return [pk for (pk,) in made]


def read_ahead(batches: Iterator[list[T]]) -> Iterator[list[T]]:
    """Makes the next batch while Postgres stores this one. Making one must not use the database."""
    context = copy_context()  # with the language of its refusals

    def make() -> list[T] | None:
        return context.run(next, batches, None)

    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(make)
        while (batch := coming.result()) is not None:
            coming = thread.submit(make)
            yield batch
