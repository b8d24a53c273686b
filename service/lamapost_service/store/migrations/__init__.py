"""Bringing a database up to this version's tables, with Alembic."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from lamapost_service.config.settings import SetupError
from lamapost_service.store.database import Database

log = logging.getLogger(__name__)

_LOCK = 0x6C616D61


def revision(connection: sa.Connection) -> str | None:
    """None for a database with no tables of ours. Refuses one from a later version."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in _revisions():
        raise SetupError(
            f"the data was made by a newer lamapost (revision {found}, and this version knows "
            f"up to {_revisions()[0]}): install that version"
        )
    return found


def is_current(db: Database) -> bool:
    with db.read() as connection:
        return revision(connection) == _revisions()[0]


def migrate(db: Database, first: Callable[[], object] | None = None) -> None:
    """All or nothing, and one process at a time. `first` runs before an older site is changed."""
    if is_current(db):
        return
    with changing_tables(db) as connection:
        # Read again, since another process may have had the lock first.
        before = revision(connection)
        if before not in (None, latest := _revisions()[0]):
            log.info("upgrading the database from revision %s to %s", before, latest)
            if first:
                first()
        upgrade(connection, "head")


def upgrade(connection: sa.Connection, to: str) -> None:
    # Alembic would load every script to find that none is needed.
    if to == "head" and revision(connection) == _revisions()[0]:
        return
    prepared = _config()
    prepared.attributes["connection"] = connection
    command.upgrade(prepared, to)


@contextmanager
def changing_tables(db: Database) -> Iterator[sa.Connection]:
    """A transaction in which tables may be altered or dropped.

    SQLite alters a table by building it anew. With foreign keys on, dropping the old one fails or
    deletes the rows that point at it, so they are off here and are checked before the commit.
    """
    with db.write(foreign_keys=False) as connection:
        if not db.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
        yield connection
        if db.is_sqlite and (row := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
            raise SetupError(
                f"nothing was changed: a row of {row.table} points at no row of {row.parent}"
            )


def _config() -> Config:
    made = Config()
    made.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    # Each release after 1.1.0 has a folder of its own.
    made.set_main_option("recursive_version_locations", "true")
    return made


@cache
def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
