"""Where Django looks for a backend's DatabaseWrapper."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from core.postgres.statements import Parameters, Rows, Statements

# By connection, since the pool lends each to one thread's wrapper after another.
_statements: WeakKeyDictionary[psycopg.Connection, Statements] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    # Every click's action is a savepoint in the transaction of its receipt.
    def _savepoint(self, sid: str) -> None:
        self.send(self.ops.savepoint_create_sql(sid))

    def _savepoint_commit(self, sid: str) -> None:
        self.send(self.ops.savepoint_commit_sql(sid))

    def send(self, sql: str, parameters: Parameters | None = None) -> Rows:
        """Prepared, if it has parameters. Transactions, errors, wrappers and the log are a cursor's."""
        execute: Callable[..., Rows] = self._send
        for wrapper in reversed(self.execute_wrappers):
            execute = partial(wrapper, execute)
        return execute(sql, parameters, False, {"connection": self, "cursor": None})

    def _send(self, sql: str, parameters: Parameters | None, _many: bool, _context: object) -> Rows:
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        line, started = self.connection, monotonic()
        try:
            with self.wrap_database_errors, line.lock:
                statements = _statements.get(line) or _statements.setdefault(line, Statements(line))
                if not self.autocommit and line.pgconn.transaction_status == TransactionStatus.IDLE:
                    statements.command("BEGIN")
                return statements.command(sql) if parameters is None else statements.execute(sql, parameters)
        finally:
            if self.queries_logged:
                self.queries_log.append({"sql": sql, "time": f"{monotonic() - started:.3f}"})
