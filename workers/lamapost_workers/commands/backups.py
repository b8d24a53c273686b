"""`lamapost backup`, `restore` and `rollback`."""

import os
import shutil
import sys
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

import click

from lamapost_service import app as application
from lamapost_service.backups import backup_files, carry_over, kept, save_and_restore, upgrades
from lamapost_service.config.settings import SetupError, read_settings
from lamapost_service.moderation import operators
from lamapost_service.site import Site
from lamapost_workers.commands.administration import DATA_DIR
from lamapost_workers.process import startup

_OTHER_KEY = """\
Warning: the secret key differs from the one that the backup was made with.
The site now uses this one, so every webhook's signing secret has changed. To go back, set
LAMAPOST_SECRET_KEY to the old key and run `lamapost migrate --new-key`."""
_AS_AT_THE_BACKUP = """\
Access is as it was at the backup: tokens, passwords and addresses that were given up since then
work again, and accounts that were deleted, disabled or demoted since then are back."""
_ALL_ELSE = """\
All else that came after the backup is undone, and games and leagues that were cancelled run again.
The players are not told of this, so write to them. Invite again anyone who joined since."""


@click.command()
@click.argument(
    "file", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option("--before-upgrade", is_flag=True, help="Make the one that `rollback` goes back to.")
@DATA_DIR
def backup(file: Path | None, before_upgrade: bool, data_dir: str | None) -> None:
    """Save the whole site while it serves: beside its nightly backups, or in a new FILE.

    - is standard output.
    """
    if file and before_upgrade:
        raise click.UsageError("--before-upgrade takes no FILE")
    if file:
        _save_as(file, data_dir)
        return
    _, site = startup.load(data_dir, existing=True)
    now = site.now()
    saved = kept.save(site, kept.BEFORE_UPGRADE, now) if before_upgrade else kept.make(site, now)
    click.echo(f"Saved in {click.format_filename(saved)}.")


def _save_as(file: Path, data_dir: str | None) -> None:
    piped = str(file) == "-"
    if not piped and os.path.lexists(file):
        raise click.ClickException(f"{click.format_filename(file)} exists: choose a new name")
    _, site = startup.load(data_dir, existing=True)
    # Written beside its place and then moved, so that a file with that name is always whole.
    with backup_files.draft(None if piped else file.parent) as draft:
        contents = save_and_restore.back_up(site, draft)
        if piped:
            _pipe(draft)
        else:
            draft.replace(file)
    click.echo(f"Saved ({contents}). The secret key is not in it: keep that too.", err=piped)
    try:
        save_and_restore.note_saved(site, site.now(), None if piped else file)
    except SetupError as fault:
        # A database that takes no more writes is just when a backup is wanted.
        click.echo(f"Warning: `lamapost doctor` will not know of this backup: {fault}", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--replace", is_flag=True, help="Overwrite a site that has players or games.")
@click.option("--data-dir", help="As for `serve`.")
def restore(file: BinaryIO, replace: bool, data_dir: str | None) -> None:
    """Put a backup into the site's database, SQLite or PostgreSQL. - is standard input."""
    with backup_files.draft(None) as draft:
        with draft.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        if not backup_files.require_whole(draft):
            _rehearse(draft)
        _, site = startup.load(data_dir)
        if replace:
            _save_what_is_replaced(site)
        (contents, carried), same_key = save_and_restore.restore(site, draft, replace)
    click.echo(f"Restored ({contents}). Each waiting turn starts afresh, and is mailed again.")
    click.echo(_describe(carried))
    click.echo(_ALL_ELSE)
    if not operators.exist(site):
        click.echo("The site has no operator. `lamapost players promote PLAYER` makes one.")
    if not same_key:
        click.echo(_OTHER_KEY, err=True)


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@DATA_DIR
def rollback(yes: bool, data_dir: str | None) -> None:
    """Put the database back as it was before the last upgrade. Stop the site first."""
    _, site = startup.load(data_dir, existing=True)
    if not (file := upgrades.way_back(site)):
        click.echo("The database suits the version from before the upgrade, so it stays as it is.")
        return
    then = datetime.fromtimestamp(kept.made_at(file)).astimezone()
    click.echo(f"This goes back to {then:%Y-%m-%d %H:%M %Z}. Every move since then is undone.")
    if not yes:
        click.confirm("Go back?", abort=True)
    replaced, carried = upgrades.go_back(site, file, site.now())
    click.echo(f"The database is as it was then. What it replaced is saved in {replaced}.")
    click.echo(_describe(carried))
    click.echo("Start the older lamapost now, since this one would upgrade it again.")


def _save_what_is_replaced(site: Site) -> None:
    try:
        if file := kept.make_before_restore(site, site.now()):
            click.echo(f"The site as it is now is saved in {click.format_filename(file)}.")
    except SetupError as fault:
        # A database that cannot be read is just when a restore is wanted.
        click.echo(f"Warning: the site as it is now could not be saved first: {fault}", err=True)


def _describe(carried: carry_over.Carried) -> str:
    if carried.why_nothing:
        return f"Nothing was carried over, since {carried.why_nothing}.\n{_AS_AT_THE_BACKUP}"
    counts = ", ".join(f"{what}: {count}" for what, count in carried.counts.items())
    said = f"Carried over from the database that was replaced ({counts})."
    if not counts:
        said = "No ended access or changed password was found to carry over."
    if carried.damaged:
        said += (
            f"\nThese of its tables were damaged: {', '.join(carried.damaged)}. "
            "Whatever was revoked or removed in them since the backup works again."
        )
    return said


def _pipe(draft: Path) -> None:
    try:
        with draft.open("rb") as whole:
            shutil.copyfileobj(whole, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError as fault:
        raise click.ClickException(f"cannot write to standard output: {fault.strerror}") from None


def _rehearse(draft: Path) -> None:
    settings = read_settings({"LAMAPOST_DATA_DIR": str(draft.with_name("rehearsal"))})
    _, scratch = application.create(settings)
    try:
        save_and_restore.rehearse(scratch, draft)
    finally:
        scratch.db.engine.dispose()
