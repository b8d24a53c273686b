"""Connections and transactions, alike on SQLite and PostgreSQL."""

import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from flask import Flask
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from lamapost_service.store.group_commit import Writers, savepoint_steps
from lamapost_service.store.models import Base, orm
from lamapost_service.store.prepared import Prepared

# The database cannot be reached, or is too busy. Worth trying again.
AWAY = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
# Without these, a server that vanishes from the network would be waited on for many minutes.
_POSTGRESQL = {
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 15_000,
    # `libpq.Statements` prepares those that are worth it.
    "prepare_threshold": None,
}
# Or a database in SQL_ASCII would answer in bytes, and could not even be asked its encoding.
_UTF8 = {"client_encoding": "UTF8"}
_COMMIT = Prepared(sa.text("COMMIT"))
_SAVEPOINT, _UNDO, _RELEASE = savepoint_steps("step")

T = TypeVar("T")


def new_id() -> str:
    return secrets.token_hex(12)


class _Transaction(NamedTuple):
    connection: sa.Connection
    afterwards: list[Callable[[], object]]


class Database:
    def __init__(self, app: Flask, url: str) -> None:
        self.is_sqlite = url.startswith("sqlite")
        app.config["SQLALCHEMY_DATABASE_URI"] = url
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
            # Reads need no transaction, and `write` opens its own.
            "isolation_level": "AUTOCOMMIT",
            "hide_parameters": True,
            "pool_size": 12,
            "max_overflow": 0,
            "pool_timeout": 15,
            "pool_use_lifo": True,
            "connect_args": {"timeout": 15} if self.is_sqlite else _POSTGRESQL | _UTF8,
        }
        orm.init_app(app)
        with app.app_context():
            self.engine = orm.engine
        self._open: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)
        self._guard: ContextVar[Callable[[], object] | None] = ContextVar("guard", default=None)
        self._kept: ContextVar[list[sa.Connection] | None] = ContextVar("kept", default=None)
        self._begin = Prepared(sa.text("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN"))
        self._writers = Writers(self._transaction) if self.is_sqlite else None
        if self.is_sqlite:
            sa.event.listen(self.engine, "connect", _make_durable)
        else:
            sa.event.listen(self.engine, "checkout", _replace_if_closed)

    def read(self) -> AbstractContextManager[sa.Connection]:
        transaction = self._open.get()
        return nullcontext(transaction.connection) if transaction else self._connection()

    def rows(self, statement: Prepared, **values: object) -> list[list[Any]]:
        with self.read() as connection:
            return statement.run(connection, values)

    def value(self, statement: Prepared, **values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(statement, **values)
        return rows[0][0] if rows else None

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        kept = self._kept.get()
        connection = kept.pop() if kept else self.engine.connect()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        if kept is None or kept:
            connection.close()
        else:
            kept.append(connection)

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Statements in this block share a connection, since taking one costs more than a query.

        Call `give_back` before waiting for the network.
        """
        if self._kept.get() is not None:
            yield
            return
        outside = self._kept.set([])
        try:
            yield
        finally:
            self.give_back()
            self._kept.reset(outside)

    def give_back(self) -> None:
        if kept := self._kept.get():
            kept.pop().close()

    def write(
        self, foreign_keys: bool = True, short: bool = False
    ) -> AbstractContextManager[sa.Connection]:
        """A transaction. Inside another it is part of that one, so refuse before you write.

        One that is `short` may share its commit with others, which then wait for it.
        """
        if transaction := self._open.get():
            return nullcontext(transaction.connection)
        return self._outermost(foreign_keys, short)

    @contextmanager
    def _outermost(self, foreign_keys: bool, short: bool) -> Iterator[sa.Connection]:
        with self._in_turn(foreign_keys, short) as connection:
            transaction = _Transaction(connection, [])
            outside = self._open.set(transaction)
            try:
                if guard := self._guard.get():
                    guard()
                yield connection
            finally:
                self._open.reset(outside)
        if transaction.afterwards:
            with self.guarded(None):
                for step in transaction.afterwards:
                    step()

    def write_one(self, statement: Prepared, values: Mapping[str, Any]) -> list[list[Any]]:
        """PostgreSQL commits a lone statement by itself, which saves two round trips."""
        by_itself = not (self.is_sqlite or self._guard.get())
        with self.read() if by_itself else self.write(short=True) as connection:
            return statement.run(connection, values)

    def _in_turn(self, foreign_keys: bool, short: bool) -> AbstractContextManager[sa.Connection]:
        if self._writers is None:
            return self._transaction()
        if self._writers.is_busy:
            # A queue of writers that each held a connection could empty the pool.
            self.give_back()
        return self._writers.grouped() if short else self._writers.alone(foreign_keys)

    @contextmanager
    def _transaction(self, foreign_keys: bool = True) -> Iterator[sa.Connection]:
        with self._connection() if foreign_keys else self._without_foreign_keys() as connection:
            if not connection.in_transaction():
                # Sends nothing, but without it Alembic would commit halfway through a restore.
                connection.begin()
            self._begin.run(connection, {})
            # On a fault, giving the connection back to the pool rolls it back.
            yield connection
            _COMMIT.run(connection, {})

    @contextmanager
    def _without_foreign_keys(self) -> Iterator[sa.Connection]:
        with self.engine.connect() as connection:
            # This has no effect inside a transaction. The connection is not used again.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()
            yield connection

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside a transaction: a fault undoes this block and its `after_commit` steps alone."""
        transaction = self._open.get()
        assert transaction is not None
        steps = len(transaction.afterwards)
        self.rows(_SAVEPOINT)
        try:
            yield
        except AWAY:
            # The whole transaction is lost, and the connection may be.
            raise
        except Exception:
            self.rows(_UNDO)
            self.rows(_RELEASE)
            del transaction.afterwards[steps:]
            raise
        self.rows(_RELEASE)

    @contextmanager
    def guarded(self, guard: Callable[[], object] | None) -> Iterator[None]:
        """Each transaction in this block calls `guard` first, which may refuse it."""
        if guard and self._open.get():
            guard()
        outside = self._guard.set(guard)
        try:
            yield
        finally:
            self._guard.reset(outside)

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """A connection that sees the database as it was at its first read, and holds up nobody."""
        with self.engine.connect() as connection:
            level = "" if self.is_sqlite else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
            connection.exec_driver_sql(f"BEGIN {level}")
            yield connection

    def all(self, query: sa.Select[T]) -> list[T]:
        """Rows as models, or the values of one column. Changing a model saves nothing."""
        with self.read() as connection, Session(connection) as session:
            return list(session.scalars(query))

    def first(self, query: sa.Select[T]) -> T | None:
        return next(iter(self.all(query.limit(1))), None)

    def execute(self, change: sa.Insert | sa.Update | sa.Delete) -> int:
        """Gives the number of rows that changed."""
        with self.write() as connection:
            return connection.execute(change).rowcount

    def after_commit(self, step: Callable[[], object]) -> None:
        transaction = self._open.get()
        assert transaction is not None
        transaction.afterwards.append(step)

    def upsert(self, model: type[Base]) -> postgresql.Insert | sqlite.Insert:
        """An insert that can be given an ON CONFLICT clause."""
        table = model.__table__
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)


def once_per_dialect(build: Callable[[Database], T]) -> Callable[[Database], T]:
    """For a statement, such as an upsert, that differs between SQLite and PostgreSQL."""
    built: dict[bool, T] = {}

    def get(db: Database) -> T:
        if db.is_sqlite not in built:
            built[db.is_sqlite] = build(db)
        return built[db.is_sqlite]

    return get


def _replace_if_closed(connection: Any, record: Any, _proxy: object) -> None:
    """After a restart of PostgreSQL, the next request should not be the one to find out."""
    now = time.monotonic()
    # Only after a rest: asking every time would add a round trip to every move.
    if now - record.info.get("taken_at", now) > 1:
        try:
            connection.execute("SELECT 1")
        except connection.OperationalError as fault:
            raise sa.exc.InvalidatePoolError from fault
    record.info["taken_at"] = now


def _make_durable(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
