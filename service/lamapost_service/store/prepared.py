"""Core statements that run on every move, compiled once and run on a cursor that is kept.

Executing through SQLAlchemy costs as much again as the driver does, on statements this small.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.compiler import SQLCompiler

from lamapost_service.store.models import Base
from lamapost_service.store.models.base import Json

_ROWS_AT_ONCE = 16


class _Compiled(NamedTuple):
    sql: str
    names: Sequence[str]
    positional: bool
    json_names: list[str]
    readers: list[tuple[int, Callable[[Any], Any]]]
    gives_rows: bool


class Prepared:
    """Each value in the statement must be a `bindparam`, or one of `columns` to insert or set."""

    def __init__(self, statement: sa.ClauseElement, columns: Sequence[str] | None = None) -> None:
        self._statement, self._columns = statement, columns and list(columns)
        self._compiled: dict[str, _Compiled] = {}

    def run(self, connection: sa.Connection, values: Mapping[str, Any]) -> list[list[Any]]:
        dialect = connection.dialect
        compiled = self._compiled.get(dialect.name) or self._compile(dialect)
        sql, names, positional, json_names, readers, gives_rows = compiled
        given = {name: values[name] for name in names}
        for name in json_names:
            given[name] = None if given[name] is None else orjson.dumps(given[name]).decode()
        try:
            if (cursor := connection.info.get(self)) is None:
                cursor = connection.info[self] = connection.connection.cursor()
            cursor.execute(sql, [given[name] for name in names] if positional else given)
            rows = list(map(list, cursor.fetchall())) if gives_rows else []
        except dialect.loaded_dbapi.Error as fault:
            if dialect.is_disconnect(fault, connection.connection, None):
                connection.invalidate(fault)
            raise sa.exc.DBAPIError.instance(
                sql, None, fault, dialect.loaded_dbapi.Error
            ) from fault
        for row in rows:
            for index, read in readers:
                if row[index] is not None:
                    row[index] = read(row[index])
        return rows

    def _compile(self, dialect: sa.Dialect) -> _Compiled:
        built = self._statement.compile(dialect=dialect, column_keys=self._columns)
        assert isinstance(built, SQLCompiler)
        names = built.positiontup or list(built.params)
        columns = getattr(self._statement, "exported_columns", ())
        read: dict[type, Callable[[Any], Any]] = {
            Json: orjson.loads,
            sa.Boolean: bool,
            sa.Double: float,
        }
        self._compiled[dialect.name] = compiled = _Compiled(
            built.string,
            names,
            built.positional,
            [name for name in built.params if isinstance(built.binds[name].type, Json)],
            [(at, read[type(c.type)]) for at, c in enumerate(columns) if type(c.type) in read],
            len(columns) > 0,
        )
        return compiled


def insert_rows(
    connection: sa.Connection,
    model: type[Base],
    columns: tuple[str, ...],
    rows: Sequence[Sequence[object]],
    unless_stored: bool = False,
) -> list[str]:
    """With `unless_stored`, a row whose id is taken is passed over, and the new ids are given."""
    dialect, added = connection.dialect.name if unless_stored else None, []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        insert, names = _insert(model.__table__, columns, len(some), dialect)
        added += insert.run(connection, dict(zip(names, chain.from_iterable(some), strict=True)))
    return [row_id for (row_id,) in added]


@cache
def _insert(
    table: sa.Table, columns: tuple[str, ...], count: int, dialect: str | None
) -> tuple[Prepared, list[str]]:
    rows = [
        {name: sa.bindparam(f"{name}{n}", type_=table.c[name].type) for name in columns}
        for n in range(count)
    ]
    insert = table.insert()
    if dialect:
        own = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
        insert = own.on_conflict_do_nothing().returning(table.c.id)
    return Prepared(insert.values(rows)), [b.key for row in rows for b in row.values()]
