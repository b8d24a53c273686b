"""Making sure that a process may use the database, before it does anything else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from lamapost_service.config import settings
from lamapost_service.config.settings import SetupError
from lamapost_service.site import Site
from lamapost_service.store import facts, migrations, requirements


def open_database(site: Site, migrate: bool, first: Callable[[], object] | None = None) -> None:
    require_usable(site)
    with explaining(site):
        if migrate:
            migrations.migrate(site.db, first)
        elif not migrations.is_current(site.db):
            with site.db.read() as connection:
                if migrations.revision(connection) is None:
                    raise no_site(site)
            raise SetupError(
                "the database is not up to date: stop any older lamapost that uses it, "
                "and run `lamapost migrate` first"
            )


def require_usable(site: Site) -> None:
    with explaining(site):
        if shortfall := requirements.shortfall(site.db):
            raise SetupError(shortfall)


def require_undamaged(site: Site) -> None:
    with explaining(site):
        if damage := requirements.damage(site.db):
            raise SetupError(damage)


@contextmanager
def explaining(site: Site) -> Iterator[None]:
    """Turn the database's faults into one line for the operator."""
    try:
        yield
    except sa.exc.DBAPIError as fault:
        raise SetupError(requirements.explain(site.db, fault)) from None


def no_site(site: Site) -> SetupError:
    return settings.no_site(requirements.where(site.db))


def require_same_key(site: Site) -> None:
    """The first process to use a database sets the key for all the others."""
    if facts.get(site.db, "key_check") is None:
        facts.put(site.db, "key_check", key_check(site), replace=False)
    refuse_other_key(site)


def refuse_other_key(site: Site) -> None:
    if facts.get(site.db, "key_check") not in (None, key_check(site)):
        key_file = site.settings.data_dir / settings.KEY_FILE
        raise SetupError(
            "LAMAPOST_SECRET_KEY is not the key that this database is used with: set it to that "
            f"key, or leave it unset and put that key back in {key_file}; if the key is lost, "
            "run `lamapost migrate --new-key`"
        )


def adopt_key(site: Site) -> None:
    facts.put(site.db, "key_check", key_check(site))


def key_check(site: Site) -> str:
    return site.sign("key check").hex()


def note_address(site: Site, url: str) -> None:
    """Links in mail use the served address when none is set, whichever process writes them."""
    facts.put(site.db, "served_at", url)
