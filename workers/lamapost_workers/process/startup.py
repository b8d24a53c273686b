"""What every process that uses the database does first."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask

from lamapost_service import app as application
from lamapost_service.backups import upgrades
from lamapost_service.config.settings import SetupError, read_settings, unknown_settings
from lamapost_service.errors import ServiceError
from lamapost_service.maintenance import setup
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_service.site import Site
from lamapost_workers.process import env_file, logs

log = logging.getLogger(__name__)

# Celery prefers these to the settings that it is given. They are meant for some other program.
_CELERYS_OWN = ("CELERY_BROKER_", "CELERY_RESULT_BACKEND", "CELERY_CONFIG_MODULE", "CELERY_LOADER")


def environment(data_dir: str | None) -> dict[str, str]:
    """The environment wins over the named env file, and that over what `setup` saved."""
    given = overrides(data_dir)
    return {**env_file.saved(given), **given}


def overrides(data_dir: str | None) -> dict[str, str]:
    env_file.load()
    given = {name: value for name, value in os.environ.items() if value.strip()}
    return {**given, **({"LAMAPOST_DATA_DIR": data_dir} if data_dir else {})}


def load(data_dir: str | None = None, existing: bool = False) -> tuple[Flask, Site]:
    """Read the settings and build the site, without touching the database."""
    settings = read_settings(given := environment(data_dir), existing)
    logs.configure(settings)
    for name in unknown_settings(given):
        log.warning("%s is not a setting, and is ignored", name)
    for name in [each for each in os.environ if each.startswith(_CELERYS_OWN)]:
        del os.environ[name]
    return application.create(settings)


def connect(site: Site, migrate: bool = False) -> Site:
    if migrate:
        upgrades.upgrade(site)
    else:
        setup.open_database(site, migrate=False)
    with setup.explaining(site):
        setup.require_same_key(site)
    return site


def require_maildir(site: Site) -> None:
    """For a process that sends mail."""
    if not site.settings.smtp_url and (obstacle := delivery.maildir_obstacle(site.settings)):
        raise SetupError(obstacle)


def require_broker(site: Site) -> None:
    if not site.settings.broker_url:
        raise SetupError(
            "separate processes need LAMAPOST_BROKER_URL; without it, use `lamapost serve`"
        )


@contextmanager
def exiting_with_cause() -> Iterator[None]:
    """Under another program's command, say what is wrong in one line, as `lamapost` does."""
    try:
        yield
    except SetupError as fault:
        raise SystemExit(f"Error: {fault}") from None


@contextmanager
def opened(data_dir: str | None) -> Iterator[Site]:
    """The site, for a command that does one thing. A refusal ends the command with its reason."""
    site = connect(load(data_dir, existing=True)[1])
    try:
        with setup.explaining(site):
            yield site
    except ServiceError as refusal:
        raise SetupError(str(refusal)) from None
