"""What lamapost needs of a database, and what to tell an operator whose database falls short."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa

from lamapost_service.config import write_access
from lamapost_service.store.database import Database

# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)

_RESTORE = "stop the site, move the file away with its -wal and -shm, and restore a backup"
_DAMAGED = f"check LAMAPOST_DATABASE_URL or, if the file is damaged, {_RESTORE}"
_FULL = "make room on its disk"
# By SQLite's primary result code, or PostgreSQL's SQLSTATE.
_REMEDIES: dict[int | str | None, str] = {
    sqlite3.SQLITE_BUSY: "stop the program that holds it, or try again",
    sqlite3.SQLITE_CANTOPEN: "check that LAMAPOST_DATABASE_URL names a file in an existing folder",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "check its disk, and that it has room",
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    "25006": "point LAMAPOST_DATABASE_URL at a server that takes writes",
    "42501": "make the user in LAMAPOST_DATABASE_URL the database's owner",
    "53100": _FULL,
    None: "check that PostgreSQL runs there, and the name and password in LAMAPOST_DATABASE_URL",
}


def shortfall(db: Database) -> str | None:
    """Why no site could run on this database, with the remedy."""
    if db.is_sqlite:
        return _old_sqlite() or closed_file(db)
    with db.read() as connection:
        encoding = connection.scalar(sa.text("SHOW server_encoding"))
        read_only = connection.scalar(sa.text("SHOW transaction_read_only")) == "on"
    if encoding != "UTF8":
        return (
            f"the database at {where(db)} is in {encoding}, and lamapost needs UTF-8: make one "
            "with `createdb --encoding UTF8 --locale C --template template0 NAME`, and carry any "
            "site over with `lamapost backup` and `lamapost restore`"
        )
    if read_only:
        return f"the database at {where(db)} is read-only: {_REMEDIES['25006']}"
    return None


def damage(db: Database) -> str | None:
    """Reads every page of an SQLite file, so it is not for each start."""
    if not db.is_sqlite:
        return None
    with db.read() as connection:
        verdict = str(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar())
    if verdict == "ok":
        return None
    return f"the database at {where(db)} is damaged ({verdict.splitlines()[-1]}): {_RESTORE}"


def closed_file(db: Database) -> str | None:
    """SQLite writes its file, and two more beside it."""
    file = Path(str(db.engine.url.database))
    files = (Path(f"{file}{ending}") for ending in ("", "-wal", "-shm"))
    obstacles = (write_access.folder_obstacle(file.parent), *map(write_access.file_obstacle, files))
    return next(filter(None, obstacles), None)


def explain(db: Database, fault: sa.exc.DBAPIError) -> str:
    if db.is_sqlite and (obstacle := closed_file(db)):
        return obstacle
    cause = " ".join(str(fault.orig).partition("\n")[0].split())
    code = (
        getattr(fault.orig, "sqlite_errorcode", 0) & 0xFF
        if db.is_sqlite
        else getattr(fault.orig, "sqlstate", None)
    )
    remedy = _REMEDIES.get(code, "check LAMAPOST_DATABASE_URL, or run `lamapost doctor`")
    return f"cannot use the database at {where(db)} ({cause}): {remedy}"


def where(db: Database) -> str:
    return db.engine.url.render_as_string(hide_password=True).partition("?")[0]


def _old_sqlite() -> str | None:
    if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
        return None
    found, needed = (".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
    return (
        f"this Python has SQLite {found}, and lamapost needs {needed} or later: install a Python "
        "with a newer one, or set LAMAPOST_DATABASE_URL to a PostgreSQL database"
    )
