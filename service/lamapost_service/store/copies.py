"""Copying a whole database, between SQLite and PostgreSQL, at whichever version it is."""

import time

import sqlalchemy as sa

from lamapost_service.store import migrations
from lamapost_service.store.models import metadata

_BATCH = 2000
_LOCK_TRIES = 100
# With those that only earlier revisions have.
_OURS = (*metadata.tables, "alembic_version", "matches", "site_invitations")


def copy(source: sa.Connection, target: sa.Connection) -> None:
    """Give an empty database the source's tables and rows."""
    migrations.upgrade(target, str(migrations.revision(source)))
    # Reflected, because the schema in the code is only right for the newest version.
    for table in _reflect(target).sorted_tables:
        if table.name != "alembic_version":
            rows = source.execute(table.select().execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in batch])


def empty(connection: sa.Connection) -> None:
    """Drop lamapost's tables, and leave any others."""
    lock(connection)
    found = _reflect(connection)
    found.drop_all(connection, [table for table in found.sorted_tables if table.name in _OURS])


def cascade(connection: sa.Connection) -> None:
    """Do what ON DELETE CASCADE does, which SQLite leaves undone while tables may be changed."""
    for table in _reflect(connection).sorted_tables:
        for key in table.foreign_keys:
            if table.name in _OURS and key.constraint and key.constraint.ondelete == "CASCADE":
                has_parent = sa.exists().where(key.column == key.parent)
                connection.execute(table.delete().where(key.parent.is_not(None), ~has_parent))


def lock(connection: sa.Connection) -> None:
    """Keep everyone else out of lamapost's tables. On SQLite, a write's own lock does that."""
    tables = [name for name in sa.inspect(connection).get_table_names() if name in _OURS]
    if not tables or connection.dialect.name != "postgresql":
        return
    # Running processes take these in other orders. Giving way before PostgreSQL looks for a
    # deadlock, at one second, means that neither side is made to fail.
    names = ", ".join(sorted(tables, key=lambda name: name != "games"))
    connection.exec_driver_sql("SET LOCAL lock_timeout = '200ms'; SAVEPOINT unlocked")
    for tries_left in reversed(range(_LOCK_TRIES)):
        try:
            connection.exec_driver_sql(f"LOCK TABLE {names}")
            return
        except sa.exc.OperationalError:
            if not tries_left:
                raise
            connection.exec_driver_sql("ROLLBACK TO unlocked")
            time.sleep(0.05)


def _reflect(connection: sa.Connection) -> sa.MetaData:
    found = sa.MetaData()
    found.reflect(connection)
    return found
