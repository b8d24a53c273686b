"""A backup is an SQLite file whatever the site runs on, so migrations also bring an old one up."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

import sqlalchemy as sa

from lamapost_service.backups import backup_files, carry_over, replaced
from lamapost_service.config.settings import SetupError
from lamapost_service.jobs import notices
from lamapost_service.maintenance import game_checks, setup
from lamapost_service.site import Site
from lamapost_service.store import copies, facts, migrations
from lamapost_service.store.models import (
    BoardRow,
    GameRow,
    JobRow,
    NoticeRow,
    PlayerRow,
    SeatRow,
    metadata,
)

# Alembic, which makes a copy's tables, keeps its state in its modules.
_ONE_COPY = threading.Lock()


class Contents(NamedTuple):
    players: int
    games: int

    def __str__(self) -> str:
        return f"players: {self.players}, games: {self.games}"


class Restored(NamedTuple):
    contents: Contents
    carried: carry_over.Carried


def back_up(site: Site, path: Path) -> Contents:
    """Write the site, as it is at one moment, into an empty file. Play goes on meanwhile."""
    with setup.explaining(site):
        with site.db.read() as source:
            if migrations.revision(source) is None:
                raise setup.no_site(site)
        _copy(site, path)
        with backup_files.opened(path) as made:
            contents = _contents(made)
    backup_files.seal(path)
    return contents


def _copy(site: Site, path: Path) -> None:
    if site.db.is_sqlite:
        # SQLite's own copy leaves Python free for the moves that this process serves meanwhile.
        with site.db.engine.connect() as source:
            source.exec_driver_sql("VACUUM INTO ?", (str(path.absolute()),))
    else:
        with _ONE_COPY, site.db.snapshot() as source, backup_files.opened(path) as target:
            copies.copy(source, target)


def note_saved(site: Site, now: float, file: Path | None = None) -> None:
    """A backup that went to standard output has no `file`."""
    # Quoted, because JSON cannot hold every file's name.
    place = quote(bytes(file.absolute())) if file else ""
    with setup.explaining(site), site.db.write():
        facts.put(site.db, "backed_up_at", now)
        facts.put(site.db, "backed_up_in", place)


def last_file_is_gone(site: Site) -> bool:
    place = facts.get(site.db, "backed_up_in")
    # A folder that this user may not read can still have it.
    with suppress(PermissionError):
        return bool(place) and not Path(unquote(place, errors="surrogateescape")).is_file()
    return False


def last_saved(site: Site) -> float | None:
    moment: float | None = facts.get(site.db, "backed_up_at")
    return moment


def rehearse(scratch: Site, path: Path) -> None:
    """For a backup with no checksum: restore it into a throwaway site, and read it all."""
    setup.require_usable(scratch)
    try:
        with backup_files.opened(path) as source, migrations.changing_tables(scratch.db) as target:
            copies.copy(source, target)
            migrations.upgrade(target, "head")
        with scratch.db.read() as connection:
            for table in metadata.sorted_tables:
                for _ in connection.execute(table.select()):
                    pass
        found = next(game_checks.faults(scratch, now=None), None)
    except Exception as fault:
        # Damage can make a value into anything, so any step may fail in any way.
        cause = str(getattr(fault, "orig", fault)).removeprefix("nothing was changed: ")
        raise backup_files.not_whole(f"its tables cannot be read ({cause})") from None
    if found:
        raise backup_files.not_whole(f"it is damaged ({found})")


def restore(site: Site, path: Path, replace: bool) -> tuple[Restored, bool]:
    """All or nothing, of a file proved whole. Also gives whether it has this site's secret key."""
    setup.require_usable(site)
    with (
        backup_files.opened(path) as source,
        setup.explaining(site),
        migrations.changing_tables(site.db) as target,
    ):
        if not replace and migrations.revision(target) and any(held := _contents(target)):
            raise SetupError(f"this site is not empty ({held}): give --replace to overwrite it")
        copies.lock(target)
        readable = replaced.set_aside(target)
        copies.empty(target)
        copies.copy(source, target)
        migrations.upgrade(target, "head")
        same_key = facts.get(site.db, "key_check") in (None, setup.key_check(site))
        setup.adopt_key(site)
        _begin_turns_again(site, target, site.now())
        carried = carry_over.apply(site, readable, site.now())
        return Restored(_contents(target), carried), same_key


def _begin_turns_again(site: Site, connection: sa.Connection, now: float) -> None:
    """A game's tick starts a turn that has no clock, and tells its player, as for any new turn."""
    running = sa.select(GameRow.id).where(GameRow.status == "active", GameRow.hold.is_(None))
    connection.execute(sa.update(BoardRow).where(BoardRow.table_id.in_(running)).values(clock=None))
    connection.execute(sa.update(SeatRow).where(SeatRow.reminded).values(reminded=False))
    ticks = sa.update(JobRow).where(JobRow.kind == "tick")
    connection.execute(ticks.values(due_at=now, wake_at=now, lease=None, attempts=0))
    boards = sa.select(BoardRow.id).where(BoardRow.table_id.in_(running))
    # These would go beside the new ones, with the old deadline.
    notices.delete(site, NoticeRow.kind.in_(["turn", "reminder"]), NoticeRow.game_id.in_(boards))


def _contents(connection: sa.Connection) -> Contents:
    counts = (sa.select(sa.func.count()).select_from(table) for table in (PlayerRow, GameRow))
    return Contents(*(connection.execute(count).scalar_one() for count in counts))
