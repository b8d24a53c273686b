"""`lamapost doctor`."""

import sys
from collections import Counter
from collections.abc import Iterator

import click

from lamapost_service import app as application
from lamapost_service.config.settings import SetupError
from lamapost_service.health import probes, storage, work
from lamapost_service.health.findings import Finding, error, warning
from lamapost_workers.background.concurrency import PERIODIC_QUEUE
from lamapost_workers.commands.administration import DATA_DIR
from lamapost_workers.doctor import configuration, connections, processes
from lamapost_workers.process import startup

_CHECKS: dict[str, probes.Check] = {
    "Redis": processes.broker,
    "workers": lambda site: processes.workers(site, PERIODIC_QUEUE),
    "disk": storage.disk,
    "base URL": connections.base_url,
    "SMTP": connections.smtp,
    "mail": work.mail,
    "IMAP": connections.imap,
    "backup": storage.backup,
}
_NEED_THE_DATABASE = ("workers", "mail", "backup")


@click.command()
@DATA_DIR
def doctor(data_dir: str | None) -> None:
    """Check the site and what it depends on, and say what to mend. It changes nothing."""
    levels: Counter[str] = Counter()
    for subject, finding in _findings(data_dir):
        levels[finding.level] += 1
        click.echo(f"{finding.level:9}{subject:10}{' '.join(finding.text.split())}")
    click.echo(f"Errors: {levels['error']}. Warnings: {levels['warning']}.")
    sys.exit(1 if levels["error"] else 0)


def _findings(data_dir: str | None) -> Iterator[tuple[str, Finding]]:
    try:
        settings, found = configuration.read(startup.environment(data_dir))
    except SetupError as fault:
        settings, found = None, [error(f"{fault}.")]
    yield from (("settings", each) for each in found)
    if settings is None:
        yield "the rest", warning("Not checked until the settings are mended.")
        return
    _, site = application.create(settings)
    try:
        yield "database", (database := storage.database(site, configuration.has_key(settings)))
        for subject, check in _CHECKS.items():
            if subject in _NEED_THE_DATABASE and database.level == "error":
                yield subject, warning("Not checked until the database is mended.")
            else:
                yield from ((subject, each) for each in probes.safely(site, check))
    finally:
        # Closing removes the files that SQLite keeps beside a database while it is open.
        site.db.engine.dispose()
