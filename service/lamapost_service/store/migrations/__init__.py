"""Bringing a database up to this version's tables, with Alembic."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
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


def migrate(db: Database) -> None:
    """All or nothing, and one process at a time."""
    if is_current(db):
        return
    with changing_tables(db) as connection:
        # Read again, since another process may have had the lock first.
        before = revision(connection)
        if before not in (None, latest := _revisions()[0]):
            log.info("upgrading the database from revision %s to %s", before, latest)
            if db.is_sqlite:
                _keep_copy(Path(str(db.engine.url.database)), str(before))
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


def _keep_copy(database: Path, of_revision: str) -> None:
    """The caller holds the write lock, so another connection still reads all that there is."""
    copy = database.with_name(f"{database.name}.revision-{of_revision}")
    draft = copy.with_name(f"{copy.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(sqlite3.connect(database)) as old, closing(sqlite3.connect(draft)) as new:
            old.backup(new)
        draft.replace(copy)
    except (OSError, sqlite3.Error) as fault:
        if draft.is_file():
            draft.unlink()
        raise SetupError(
            f"the database was not upgraded, because no copy of it could be kept at {copy}: {fault}"
        ) from None
    log.info("a copy of the database as it was is at %s", copy)


def _config() -> Config:
    made = Config()
    made.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return made


@cache
def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
