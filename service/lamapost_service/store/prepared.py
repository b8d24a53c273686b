"""Core statements that run on every move, mail or page, and so are built and compiled once.

Building a query with SQLAlchemy costs more than running it, on statements this small.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from lamapost_service.store.models import Base
from lamapost_service.store.models.base import Json

_ROWS_AT_ONCE = 16
_WRITES_AT_ONCE = 8


# By name, or in the order of a statement's `places`.
Values: TypeAlias = Mapping[str, Any] | Sequence[Any]


class _Compiled(NamedTuple):
    sql: str
    keys: Sequence[str | int]
    json_at: list[int]
    readers: list[tuple[int, Callable[[Any], Any]]]

    def parameters(self, values: Any) -> list[Any]:
        given = list(map(values.__getitem__, self.keys))
        for at in self.json_at:
            if given[at] is not None:
                given[at] = orjson.dumps(given[at]).decode()
        return given


class Prepared:
    """`run` is given each `bindparam` with no value, and each of `columns` to insert or set."""

    def __init__(
        self,
        statement: sa.ClauseElement,
        columns: Sequence[str] | None = None,
        places: Sequence[str] = (),
    ) -> None:
        self._statement, self._columns = statement, columns and list(columns)
        self._places = {name: at for at, name in enumerate(places)}
        self._compiled: dict[str, _Compiled] = {}

    def run(self, connection: sa.Connection, values: Values) -> list[list[Any]]:
        compiled = self.compiled(connection.dialect.name)
        rows = _execute(connection, compiled.sql, compiled.parameters(values))
        for index, read in compiled.readers:
            for row in rows:
                if row[index] is not None:
                    row[index] = read(row[index])
        return rows

    def compiled(self, dialect: str) -> _Compiled:
        if compiled := self._compiled.get(dialect):
            return compiled
        built = self._statement.compile(dialect=_dialect(dialect), column_keys=self._columns)
        assert isinstance(built, SQLCompiler)
        names = built.positiontup or []
        columns = getattr(self._statement, "exported_columns", ())
        read: dict[type, Callable[[Any], Any]] = {
            Json: orjson.loads,
            sa.Boolean: bool,
            sa.Double: float,
        }
        self._compiled[dialect] = compiled = _Compiled(
            built.string,
            [self._places.get(name, name) for name in names],
            [at for at, name in enumerate(names) if isinstance(built.binds[name].type, Json)],
            [(at, read[type(c.type)]) for at, c in enumerate(columns) if type(c.type) in read],
        )
        return compiled


def listed(name: str) -> sa.Select[Any]:
    """For `in_`: the texts that are given under this name, however many they are."""
    return sa.select(_Texts(sa.bindparam(name, type_=Json)).table_valued("value").c.value)


class _Texts(sa.FunctionElement[Any]):
    name = "texts"
    inherit_cache = True


@compiles(_Texts)
def _texts(texts: _Texts, compiler: SQLCompiler, **options: Any) -> str:
    given = compiler.process(texts.clauses, **options)
    is_sqlite = compiler.dialect.name == "sqlite"
    return f"json_each({given})" if is_sqlite else f"json_array_elements_text({given}::json)"


class Writes:
    """Changes to different rows, of which none depends on another and none gives anything back.

    PostgreSQL gets them as one statement, since a round trip costs more than such a change.
    """

    def __init__(self) -> None:
        self._writes: list[tuple[Prepared, Values]] = []

    def add(self, statement: Prepared, values: Mapping[str, Any]) -> None:
        self._writes.append((statement, values))

    def insert(
        self, model: type[Base], columns: tuple[str, ...], rows: Sequence[Sequence[object]]
    ) -> None:
        self._writes += _inserts(model, columns, rows, None)

    def run(self, connection: sa.Connection) -> None:
        if (dialect := connection.dialect.name) == "sqlite":
            for statement, values in self._writes:
                statement.run(connection, values)
            return
        for start in range(0, len(self._writes), _WRITES_AT_ONCE):
            some = self._writes[start : start + _WRITES_AT_ONCE]
            given = [each.compiled(dialect).parameters(values) for each, values in some]
            sql = _joined(dialect, *(each for each, _ in some))
            _execute(connection, sql, list(chain.from_iterable(given)))


def insert_rows(
    connection: sa.Connection,
    model: type[Base],
    columns: tuple[str, ...],
    rows: Sequence[Sequence[object]],
    unless_stored: bool = False,
) -> list[str]:
    """With `unless_stored`, a row whose id is taken is passed over, and the new ids are given."""
    inserts = _inserts(model, columns, rows, connection.dialect.name if unless_stored else None)
    return [row_id for insert, values in inserts for (row_id,) in insert.run(connection, values)]


def _execute(connection: sa.Connection, sql: str, given: list[Any]) -> list[list[Any]]:
    dialect = connection.dialect
    try:
        if (run := connection.info.get(_runner)) is None:
            run = connection.info[_runner] = _runner(connection)
        return run(sql, given)
    except dialect.loaded_dbapi.Error as fault:
        if dialect.is_disconnect(fault, connection.connection, None):
            connection.invalidate(fault)
        raise sa.exc.DBAPIError.instance(sql, None, fault, dialect.loaded_dbapi.Error) from fault


def _runner(connection: sa.Connection) -> Callable[[str, list[Any]], list[list[Any]]]:
    driver: Any = connection.connection.dbapi_connection
    if connection.dialect.name == "sqlite":
        cursor = driver.cursor()
        return lambda sql, given: list(map(list, cursor.execute(sql, given)))
    # A site on SQLite is spared psycopg's memory.
    from lamapost_service.store.libpq import Statements

    return Statements(driver).run


@cache
def _dialect(name: str) -> sa.Dialect:
    if name == "sqlite":
        dialect = sa.make_url("sqlite://").get_dialect()()
    else:
        dialect = sa.make_url("postgresql+psycopg://").get_dialect()(paramstyle="numeric_dollar")  # type: ignore[call-arg]
    dialect.statement_compiler = type("Compiler", (_Constants, dialect.statement_compiler), {})
    return dialect


class _Constants(SQLCompiler):
    """Writes the values that a statement was built with into its text, for the planner to see."""

    def visit_bindparam(self, bindparam: sa.BindParameter[Any], **options: Any) -> Any:  # type: ignore[override]
        options["literal_binds"] = not bindparam.required
        return super().visit_bindparam(bindparam, **options)  # type: ignore[no-untyped-call]


@lru_cache(maxsize=256)
def _joined(dialect: str, *statements: Prepared) -> str:
    parts, before = [], 0
    for compiled in (each.compiled(dialect) for each in statements):
        pieces = re.split(r"(?<=\$)(\d+)", compiled.sql)
        pieces[1::2] = [str(before + int(number)) for number in pieces[1::2]]
        parts.append("".join(pieces))
        before += len(compiled.keys)
    earlier = ", ".join(f"write{at} AS ({sql})" for at, sql in enumerate(parts[:-1]))
    return f"WITH {earlier} {parts[-1]}" if earlier else parts[-1]


def _inserts(
    model: type[Base],
    columns: tuple[str, ...],
    rows: Sequence[Sequence[object]],
    dialect: str | None,
) -> Iterator[tuple[Prepared, Values]]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        yield _insert(model, columns, len(some), dialect), list(chain.from_iterable(some))


@cache
def _insert(
    model: type[Base], columns: tuple[str, ...], count: int, dialect: str | None
) -> Prepared:
    table = model.__table__
    rows = [
        {name: sa.bindparam(f"{name}{n}", type_=table.c[name].type) for name in columns}
        for n in range(count)
    ]
    insert = table.insert()
    if dialect:
        own = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
        insert = own.on_conflict_do_nothing().returning(table.c.id)
    return Prepared(insert.values(rows), places=[b.key for row in rows for b in row.values()])
