"""The addresses that lead back to us: local+token@domain."""

import re

from lamapost_service.accounts.mail_tokens import LENGTH
from lamapost_service.config.settings import Settings


def address_for(settings: Settings, token: str) -> str:
    return settings.mail_from.replace("@", f"+{token}@")


def token_in(settings: Settings, address: str) -> str | None:
    """The domain is not compared, since a mailbox may answer to several."""
    local = address.rpartition("@")[0].lower().strip('"')
    ours = re.escape(settings.mail_from.partition("@")[0].lower())
    # A `mailto:` handler may leave the + encoded or turn it into a space, and a mail program may
    # then take what comes before the space for a name.
    found = re.fullmatch(rf"{ours}(?:\+|%2b|%20| )(.*)|([a-z2-7]{{{LENGTH}}})", local)
    return (found[2] or found[1]) if found else None


def domain(settings: Settings) -> str:
    return settings.mail_from.partition("@")[2]


def is_ours(settings: Settings, address: str) -> bool:
    return address.lower() == settings.mail_from.lower() or (
        token_in(settings, address) is not None
        and address.rpartition("@")[2].lower() == domain(settings).lower()
    )


def quoted(address: str) -> str:
    """As an envelope or a header needs it: `a..b@` and `a.@` are valid only in quotes."""
    local, _, host = address.rpartition("@")
    return f'"{local}"@{host}' if "" in local.split(".") and '"' not in local else address
