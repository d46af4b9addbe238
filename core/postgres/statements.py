"""Prepared statements, sent straight through libpq.

A psycopg cursor spends three times as long in Python, and hands the GIL over at each step of its wait.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import psycopg
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.pq import DiagnosticField, ExecStatus
from psycopg.pq.abc import PGresult

Parameters = Sequence[Any] | Mapping[str, Any]
Rows = list[tuple[Any, ...]]

PLACEHOLDER = re.compile(r"%%|%(?:\((?P<name>\w+)\))?s")


class Statements:
    """Those of one connection. Nothing here refers to it, so both go together."""

    def __init__(self, connection: psycopg.Connection) -> None:
        self.pgconn = connection.pgconn
        self.transformer = Transformer(connection.adapters)
        self.names: dict[tuple[bytes, tuple[int, ...] | None], bytes] = {}

    def command(self, sql: str) -> Rows:
        self._checked(self.pgconn.exec_(sql.encode()))
        return []

    def execute(self, sql: str, parameters: Parameters) -> Rows:
        text, keys = _numbered(sql)
        given: Any = parameters
        in_order = [given[key] for key in keys]
        values: Any = self.transformer.dump_sequence(in_order, [PyFormat.AUTO] * len(keys))
        name = self._prepare(text, self.transformer.types)
        result = self._checked(self.pgconn.exec_prepared(name, values, self.transformer.formats))
        self.transformer.set_pgresult(result)
        try:
            return self.transformer.load_rows(0, result.ntuples, tuple)
        finally:
            self.transformer.set_pgresult(None)  # or an idle connection would keep its last rows

    def _prepare(self, text: bytes, types: tuple[int, ...] | None) -> bytes:
        """By the types of its values too: an id may be too large for its column, and must find nothing."""
        if (name := self.names.get((text, types))) is None:
            name = b"destino_%d" % len(self.names)
            self._checked(self.pgconn.prepare(name, text, types))
            self.names[text, types] = name
        return name

    def _checked(self, result: PGresult) -> PGresult:
        if result.status != ExecStatus.FATAL_ERROR:
            return result
        if not result.error_field(DiagnosticField.SQLSTATE):  # libpq's own: the connection is lost
            raise psycopg.OperationalError(result.get_error_message())
        raise error_from_result(result)


@cache
def _numbered(sql: str) -> tuple[bytes, list[int | str]]:
    """With `$1` for `%s` or `%(name)s`, and which of the parameters each number stands for."""
    keys: list[int | str] = []

    def number(placeholder: re.Match[str]) -> str:
        if placeholder[0] == "%%":
            return "%"
        if (key := placeholder["name"] or len(keys)) not in keys:
            keys.append(key)
        return f"${keys.index(key) + 1}"

    return PLACEHOLDER.sub(number, sql).encode(), keys
