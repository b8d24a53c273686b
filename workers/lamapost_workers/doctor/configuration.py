"""The settings: their names, their values, and whether they fit together."""

import os
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from lamapost_service.config import settings as service_settings
from lamapost_service.config.settings import (
    KEY_FILE,
    NAMES,
    PREFIX,
    Settings,
    SetupError,
    read_settings,
)
from lamapost_service.health.findings import Finding, error, ok, warning

_KEY = f"{PREFIX}SECRET_KEY"
_NO_KEY = "no key has been made"


def read(environ: Mapping[str, str]) -> tuple[Settings | None, list[Finding]]:
    """There are no settings if a wrong value leaves it unclear which site is meant."""
    found = list(_misspelt(environ))
    if wrong := service_settings.wrong_values(environ):
        return None, [*found, *(error(f"{each}.") for each in wrong)]
    try:
        settings = _without_making_a_key(environ)
    except SetupError as fault:
        return None, [*found, error(f"{fault}.")]
    return settings, examine(environ, settings)


def examine(environ: Mapping[str, str], settings: Settings) -> list[Finding]:
    found = [
        each._replace(trouble="settings") for each in (*_misspelt(environ), *_mismatched(settings))
    ]
    return found or [ok("Every name and value is valid.")]


def has_key(settings: Settings) -> bool:
    return settings.secret_key != _NO_KEY


def _without_making_a_key(environ: Mapping[str, str]) -> Settings:
    settings = read_settings({**environ, _KEY: _NO_KEY}, existing=True)
    keyed = environ.get(_KEY, "").strip() or os.path.lexists(settings.data_dir / KEY_FILE)
    return read_settings(environ, existing=True) if keyed else settings


def _misspelt(environ: Mapping[str, str]) -> Iterator[Finding]:
    unknown = service_settings.unknown_settings(environ)
    for name in sorted(environ):
        first, _, rest = name.upper().partition("_")
        # Other programs' variables are left alone, unless the prefix is nearly ours.
        near = not name.startswith(PREFIX) and get_close_matches(f"{first}_", [PREFIX], cutoff=0.85)
        meant = get_close_matches(rest, [*NAMES, "ENV_FILE"], n=1)
        if name in unknown or (near and meant):
            advice = f"Did you mean {PREFIX}{meant[0]}?" if meant else "Remove it."
            yield error(f"{name} is not a setting, and is ignored. {advice}")


def _mismatched(settings: Settings) -> Iterator[Finding]:
    if not has_key(settings):
        yield error(
            f"{_KEY} is not set, and there is no {settings.data_dir / KEY_FILE}. "
            "Give the key that the site's processes use."
        )
    if settings.smtp_url and settings.mail_from.endswith("@localhost"):
        yield warning(f"No reply can reach {settings.mail_from}. Set {PREFIX}MAIL_FROM.")
