"""Why this user could not write somewhere, with the remedy. Nothing here writes."""

import os
from pathlib import Path


def folder_obstacle(folder: Path) -> str | None:
    """A folder that is missing has none if it could be made."""
    nearest = nearest_existing(folder)
    if not _exists(nearest):
        return f"{nearest} is a link that leads nowhere: mend it, or name another folder"
    if not nearest.is_dir():
        return f"{nearest} is a file, where a folder is needed: move it, or name another folder"
    return None if os.access(nearest, os.W_OK | os.X_OK) else _closed(nearest)


def file_obstacle(file: Path) -> str | None:
    """A file that is missing has none."""
    return _closed(file) if _exists(file) and not os.access(file, os.R_OK | os.W_OK) else None


def nearest_existing(path: Path) -> Path:
    return next(filter(os.path.lexists, (path, *path.parents)))


def _exists(path: Path) -> bool:
    """`Path.exists` raises inside a folder that is closed to this user."""
    return os.access(path, os.F_OK)


def _closed(path: Path) -> str:
    if os.statvfs(path).f_flag & os.ST_RDONLY:
        return (
            f"{path} is on a read-only file system: mount it writable, or keep the site elsewhere"
        )
    return (
        f"{path} is read-only or closed to this user: run lamapost as the site's user, "
        "or give this user permission to write there"
    )
