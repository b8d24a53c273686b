"""The database, the disk, and the last backup."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from lamapost_service.backups import kept, save_and_restore
from lamapost_service.common.times import DAY
from lamapost_service.config import write_access
from lamapost_service.config.settings import SetupError
from lamapost_service.health.findings import Finding, duration, error, ok, warning
from lamapost_service.maintenance import setup
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_service.site import Site

_MB = 10**6
_LEAST_FREE, _AMPLE_FREE = 100 * _MB, 1000 * _MB
_OLDEST_BACKUP = 2 * DAY


def database(site: Site, has_key: bool = True) -> Finding:
    try:
        setup.require_usable(site)
        # Connecting would make the file.
        if (file := _database_file(site)) and not file.exists():
            raise setup.no_site(site)
        setup.open_database(site, migrate=False)
        setup.require_undamaged(site)
        if has_key:
            with setup.explaining(site):
                setup.refuse_other_key(site)
    except (SetupError, OSError) as fault:
        return error(f"{str(fault).rstrip('.')}.", "database")
    return ok(f"{'SQLite' if file else 'PostgreSQL'} answers, and has every migration.")


def disk(site: Site) -> Iterator[Finding]:
    file, settings = _database_file(site), site.settings
    folders = {file.parent} if file else set()
    if not settings.smtp_url:
        folders.add(settings.data_dir)
    # A backup, and the copy that an upgrade keeps, each take as much as the database.
    wanted = max(_AMPLE_FREE, 2 * file.stat().st_size if file and file.exists() else 0)
    obstacles = {write_access.folder_obstacle(folder) for folder in folders}
    obstacles.add(None if settings.smtp_url else delivery.maildir_obstacle(settings))
    if found := sorted(filter(None, obstacles)):
        yield from (error(f"{each}.", "unwritable") for each in found)
        return
    for folder in sorted(folders):
        yield _room_in(write_access.nearest_existing(folder), wanted)
    if not folders:
        yield ok("lamapost keeps nothing here. PostgreSQL's own disk is not checked.")


def backup(site: Site) -> Iterator[Finding]:
    saved_at, nightly = kept.last_at_hand(site), site.settings.backups
    mend = "Run `lamapost backup`." if nightly else "Run `lamapost backup FILE` every day."
    is_gone = save_and_restore.last_file_is_gone(site)
    last = "The last one's file is gone, and the newest that is kept" if is_gone else "The last"
    if cause := kept.failure(site):
        yield error(f"The nightly one fails: {cause.rstrip('.')}.", "backup_fails")
    elif saved_at is None and is_gone:
        yield warning(f"The last one's file is gone, and none is kept. {mend}", "old_backup")
    elif saved_at is None:
        first = "The first is made tonight, if the site runs then." if nightly else mend
        yield warning(f"None is known. {first}", "no_backup_yet" if nightly else "old_backup")
    elif (age := site.now() - saved_at) > _OLDEST_BACKUP:
        yield warning(f"{last} was made {duration(age)} ago. {mend}", "old_backup")
    else:
        yield ok(f"{last} was made {duration(age)} ago.")


def _room_in(folder: Path, wanted: int) -> Finding:
    free = shutil.disk_usage(folder).free
    said = f"{free // _MB:,} MB are free in {folder}."
    if free >= wanted:
        return ok(said)
    level = error if free < _LEAST_FREE else warning
    return level(f"{said} Make room for {wanted // _MB:,} MB.", "disk")


def _database_file(site: Site) -> Path | None:
    return Path(str(site.db.engine.url.database)) if site.db.is_sqlite else None
