"""A backup's file: SQLite, with our mark and a checksum in the header's two fields for programs."""

import os
import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.config.settings import SetupError
from lamapost_service.store import migrations

DRAFT_PREFIX = ".lamapost-"
# Tells a backup from a bare copy of a live database, which lacks what is still in its -wal file.
_MARK = b"LAMA"
_SQLITE = b"SQLite format 3\0"
# See sqlite.org/fileformat.html. The checksum is its `user_version`, the mark its `application_id`.
_HEADER = struct.Struct(">16sH10xI28xI4x4s28x")
_CHECKSUM_AT, _MARK_AT = 60, 68
_REVISION_WITHOUT_CHECKSUM = "1"
_BLOCK = 1 << 20


class _Header(NamedTuple):
    format: bytes
    page_size: int
    pages: int
    checksum: int
    mark: bytes


@contextmanager
def opened(path: Path) -> Iterator[sa.Connection]:
    url = sa.URL.create("sqlite", database=str(path))
    with sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True).begin() as connection:
        yield connection


@contextmanager
def draft(folder: Path | None) -> Iterator[Path]:
    """An empty file, to be moved to its name once whole. None is the temporary folder."""
    with writing_in(folder), TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as made:
        file = Path(made) / "backup"
        file.touch(0o600)
        yield file


@contextmanager
def writing_in(folder: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        where = folder or "the temporary folder"
        raise SetupError(f"cannot write in {where}: {fault.strerror}") from None


def seal(path: Path) -> None:
    """The last step in making a backup. Any later change to the file spoils it."""
    with path.open("r+b", buffering=0) as file:
        file.seek(_MARK_AT)
        file.write(_MARK)
        file.seek(_CHECKSUM_AT)
        file.write(_checksum(path).to_bytes(4))
        os.fsync(file.fileno())


def require_whole(path: Path) -> bool:
    """Gives whether a checksum proved it. Backups from 1.0.0 have none."""
    header = _read_header(path)
    size, expected = path.stat().st_size, header.page_size * header.pages
    if size < expected:
        raise not_whole(f"it is cut off, with {size:,} of its {expected:,} bytes")
    if size > expected:
        raise not_whole(f"it has {size:,} bytes, and should have {expected:,}")
    revision = _revision_if_sound(path)
    if revision == _REVISION_WITHOUT_CHECKSUM and not header.checksum:
        return False
    if header.checksum != _checksum(path):
        raise not_whole("it is damaged or was edited, since its checksum does not match")
    return True


def not_whole(cause: object) -> SetupError:
    said = " ".join(str(cause).split())[:300]
    return SetupError(f"that file is not a whole backup: {said}. Nothing was changed")


def _not_ours(sign: str) -> SetupError:
    return SetupError(f"that file was not made by `lamapost backup`: {sign}")


def _read_header(path: Path) -> _Header:
    with path.open("rb") as file:
        start = file.read(_HEADER.size)
    if not start:
        raise _not_ours("it is empty")
    if start.startswith(b"\x1f\x8b"):
        raise _not_ours("it is compressed, so unpack it with gunzip first")
    if not _SQLITE.startswith(start[: len(_SQLITE)]):
        raise not_whole("it is another kind of file, or its start is damaged")
    if len(start) < _HEADER.size:
        raise not_whole(f"it is cut off after {len(start)} bytes")
    header = _Header._make(_HEADER.unpack(start))
    if header.mark != _MARK:
        raise _not_ours("it is an SQLite database without a backup's mark")
    return header


def _revision_if_sound(path: Path) -> str:
    try:
        with opened(path) as backup:
            verdict = backup.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
            if verdict == "ok" and (revision := migrations.revision(backup)):
                return revision
    except sa.exc.DBAPIError as fault:
        verdict = fault.orig
    except (sqlite3.Error, UnicodeError) as fault:
        verdict = fault
    raise not_whole(f"it is damaged ({'no revision' if verdict == 'ok' else verdict})")


def _checksum(path: Path) -> int:
    """CRC-32 of every byte but its own four."""
    with path.open("rb") as file:
        checksum = zlib.crc32(file.read(_CHECKSUM_AT))
        file.seek(_CHECKSUM_AT + 4)
        while block := file.read(_BLOCK):
            checksum = zlib.crc32(block, checksum)
    return checksum
