"""The backups that a site makes of itself, in the folder `backups` beside its data."""

import logging
import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lamapost_service.backups import backup_files, save_and_restore
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.config.settings import SetupError
from lamapost_service.maintenance import setup
from lamapost_service.site import Site
from lamapost_service.store import facts, migrations

log = logging.getLogger(__name__)

BEFORE_UPGRADE, BEFORE_ROLLBACK = "before-upgrade.backup", "before-rollback.backup"
_NIGHTLY, _MANUAL = "nightly-*.backup", "manual-*.backup"
_BEFORE_RESTORE, _MOST_BEFORE_RESTORE = "before-restore-*.backup", 3
_DUE_AT = 3 * HOUR


def folder(site: Site) -> Path:
    return site.settings.data_dir / "backups"


def newest(site: Site) -> Path | None:
    files = (*_files(site, _NIGHTLY), *_files(site, _MANUAL))
    return max(files, key=made_at, default=None)


def made_at(file: Path) -> float:
    return file.stat().st_mtime


def last_at_hand(site: Site) -> float | None:
    """When the last backup was made or, if its file is gone, the newest that is still kept."""
    if not save_and_restore.last_file_is_gone(site):
        return save_and_restore.last_saved(site)
    return made_at(file) if (file := newest(site)) else None


def failure(site: Site) -> str | None:
    """Why the nightly backup fails, until a backup is made."""
    return facts.get(site.db, "backup_failure") or None


def make(site: Site, now: float) -> Path:
    """One that someone asked for. These are counted apart, so they push out no nightly one."""
    return _add(site, _MANUAL, _stamp(now), now)


def make_before_restore(site: Site, now: float) -> Path | None:
    """Several are kept, or a second try at restoring would overwrite what the first one saved."""
    setup.require_usable(site)
    with setup.explaining(site), site.db.read() as connection:
        if not (site.settings.backups and migrations.revision(connection)):
            return None
    # Not noted as the last backup, by which a restore tells which of two databases is newer.
    file = save(site, _BEFORE_RESTORE.replace("*", _stamp(now)), now)
    with backup_files.writing_in(file.parent):
        _keep_newest(site, _BEFORE_RESTORE, file, _MOST_BEFORE_RESTORE)
    return file


def make_nightly(site: Site, now: float) -> None:
    """Called every hour. It does nothing until 03:00 has passed, in the machine's time zone."""
    if not site.settings.backups:
        return
    night = f"{datetime.fromtimestamp(now - _DUE_AT):%Y-%m-%d}"
    # A site that has just been made or upgraded has nothing to save yet.
    if (last := facts.get(site.db, "backup_night")) not in (None, night):
        try:
            log.info("the site is backed up in %s", _add(site, _NIGHTLY, night, now))
        except SetupError as fault:
            facts.put(site.db, "backup_failure", str(fault))
            raise
    if last != night:
        facts.put(site.db, "backup_night", night)


def save(site: Site, name: str, now: float) -> Path:
    """In place of any backup of that name."""
    file = folder(site) / name
    with backup_files.writing_in(file.parent):
        site.settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.mkdir(mode=0o700, exist_ok=True)
    with backup_files.draft(file.parent) as draft:
        save_and_restore.back_up(site, draft)
        os.utime(draft, (now, now))
        draft.replace(file)
    return file


def _add(site: Site, kind: str, when: str, now: float) -> Path:
    file = save(site, kind.replace("*", when), now)
    with backup_files.writing_in(file.parent):
        _delete_old(site, file, now)
    save_and_restore.note_saved(site, now, file)
    if failure(site):
        facts.put(site.db, "backup_failure", "")
    return file


def _delete_old(site: Site, new: Path, now: float) -> None:
    """Only after a success, so that the last good backups outlive a run of failures."""
    count = max(1, site.settings.backups)
    for kind in (_NIGHTLY, _MANUAL):
        _keep_newest(site, kind, new, count)
    # The others go with the nightly ones of their time, or a deleted account would last in them.
    if len(nightly := _files(site, _NIGHTLY)) >= count:
        oldest = min(map(made_at, nightly))
        for name in (_MANUAL, BEFORE_UPGRADE, BEFORE_ROLLBACK, _BEFORE_RESTORE):
            for file in _files(site, name):
                if file != new and made_at(file) < oldest - DAY:
                    file.unlink(missing_ok=True)
    # What a process left that was killed while it saved.
    for draft in _files(site, f"{backup_files.DRAFT_PREFIX}*"):
        with suppress(FileNotFoundError):
            if made_at(draft) < now - DAY:
                shutil.rmtree(draft)


def _keep_newest(site: Site, kind: str, new: Path, count: int) -> None:
    """The new one stays, even if the clock went back and its name is the oldest."""
    for file in sorted(_files(site, kind), key=lambda each: (each == new, each))[:-count]:
        file.unlink(missing_ok=True)


def _stamp(now: float) -> str:
    return f"{datetime.fromtimestamp(now):%Y-%m-%d-%H%M%S}"


def _files(site: Site, pattern: str) -> list[Path]:
    with suppress(OSError):
        return list(folder(site).glob(pattern))
    return []
