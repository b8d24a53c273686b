"""Running a prepared statement on PostgreSQL with one blocking call.

psycopg's cursors poll the socket, and give up the GIL many times a statement. Among eight busy
threads, a move took 145 thread switches with them, and takes under 50 without.
"""

from typing import Any

import psycopg
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer

_MOST_PREPARED = 300


class Statements:
    """Those of one connection. Its `prepare_threshold` must be None, or psycopg would drop them."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._server, self._values = connection.pgconn, Transformer(connection)
        self._names: dict[str, bytes] = {}

    def run(self, sql: str, given: list[Any]) -> list[list[Any]]:
        name = self._names.get(sql) or self._prepare(sql)
        parameters: Any = self._values.dump_sequence(given, [PyFormat.TEXT] * len(given))
        result = self._checked(self._server.exec_prepared(name, parameters))
        if not result.ntuples:
            return []
        self._values.set_pgresult(result)
        rows: list[list[Any]] = self._values.load_rows(0, result.ntuples, list)
        self._values.set_pgresult(None)
        return rows

    def _prepare(self, sql: str) -> bytes:
        if len(self._names) == _MOST_PREPARED:
            self._checked(self._server.exec_(b"DEALLOCATE ALL"))
            self._names.clear()
        name = f"lamapost{len(self._names)}".encode()
        self._checked(self._server.prepare(name, sql.encode()))
        self._names[sql] = name
        return name

    def _checked(self, result: pq.abc.PGresult) -> pq.abc.PGresult:
        if result.status != pq.ExecStatus.FATAL_ERROR:
            return result
        if self._server.status == pq.ConnStatus.BAD:
            raise psycopg.OperationalError(result.get_error_message())
        raise psycopg.errors.error_from_result(result)
