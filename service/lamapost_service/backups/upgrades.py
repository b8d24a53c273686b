"""Upgrading the database with a backup first, and going back to that backup."""

import logging
from pathlib import Path

from lamapost_service.backups import backup_files, carry_over, kept, replaced
from lamapost_service.config.settings import SetupError
from lamapost_service.maintenance import setup
from lamapost_service.site import Site
from lamapost_service.store import copies, migrations

log = logging.getLogger(__name__)


def upgrade(site: Site) -> None:
    setup.open_database(site, migrate=True, first=lambda: _back_up(site))


def way_back(site: Site) -> Path | None:
    """The backup from before the last upgrade. None if the tables are still as they were then."""
    file = kept.folder(site) / kept.BEFORE_UPGRADE
    try:
        backup_files.require_whole(file)
    except OSError as fault:
        raise SetupError(
            f"there is no backup from before an upgrade to go back to ({file}: {fault.strerror})"
        ) from None
    with backup_files.opened(file) as backup, setup.explaining(site), site.db.read() as current:
        return None if migrations.revision(backup) == migrations.revision(current) else file


def go_back(site: Site, file: Path, now: float) -> tuple[Path, carry_over.Carried]:
    """Leave the database as the older version needs it. Gives a backup of what was replaced.

    It is one transaction in the database itself, so no file is swapped and no -wal is left stale.
    """
    setup.require_usable(site)
    saved = kept.save(site, kept.BEFORE_ROLLBACK, now)
    with (
        backup_files.opened(file) as source,
        setup.explaining(site),
        migrations.changing_tables(site.db) as target,
    ):
        copies.lock(target)
        readable = replaced.set_aside(target)
        copies.empty(target)
        copies.copy(source, target)
        return saved, carry_over.apply(site, readable, now)


def _back_up(site: Site) -> None:
    if not site.settings.backups:
        return
    try:
        file = kept.save(site, kept.BEFORE_UPGRADE, site.now())
    except SetupError as fault:
        raise SetupError(
            f"the database was not upgraded, because it could not be backed up first: {fault}. "
            "Mend that, or make your own backup and set LAMAPOST_BACKUPS=0"
        ) from None
    log.info("the site as it was is backed up in %s, for `lamapost rollback`", file)
