"""The usual mail providers' servers, from published help pages, and how a server is named."""

import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit


class Provider(NamedTuple):
    domains: tuple[str, ...]
    smtp: str
    imap: str
    # Which password it wants, and where to get it.
    password: str


PROVIDERS = {
    "gmail": Provider(
        ("gmail.com", "googlemail.com"),
        "smtp.gmail.com",
        "imap.gmail.com",
        "Gmail needs an app password, not your usual one. Switch on 2-Step Verification, "
        "and make one at https://myaccount.google.com/apppasswords",
    ),
    "icloud": Provider(
        ("icloud.com", "me.com", "mac.com"),
        "smtp.mail.me.com",
        "imap.mail.me.com",
        "iCloud needs an app-specific password, not your usual one. Make one in your Apple "
        "account, under Sign-In and Security.",
    ),
    "fastmail": Provider(
        ("fastmail.com", "fastmail.fm"),
        "smtp.fastmail.com",
        "imap.fastmail.com",
        "Fastmail needs an app password, not your usual one. Make one in its Settings, "
        "under Privacy & Security.",
    ),
    "mailbox.org": Provider(
        ("mailbox.org",),
        "smtp.mailbox.org",
        "imap.mailbox.org",
        "With two-factor authentication, mailbox.org needs an application password. Make one in "
        "its settings, under Security.",
    ),
}
_UNFIT = {
    r"(outlook|hotmail|live|msn)\.(com?\.)?[a-z]{2,3}": (
        "Microsoft lets no program sign in to such a mailbox with a password"
    ),
    r"(yahoo|gmx)\.(com?\.)?[a-z]{2,3}": (
        "this provider is not known to deliver addresses with a +, which replies go to"
    ),
}
# Mail is sent on 587, because many rented servers may not reach 465.
_PORTS = {"smtp": (587, 465), "imap": (993, 993)}


def of_address(address: str) -> str | None:
    return next((name for name, p in PROVIDERS.items() if _domain(address) in p.domains), None)


def why_unfit(address: str) -> str | None:
    return next(
        (why for shape, why in _UNFIT.items() if re.fullmatch(shape, _domain(address))), None
    )


def server(protocol: str, typed: str) -> str:
    """`host` or `host:port` as a URL. Only a scheme that is spelt out can switch encryption off."""
    schemes = (f"{protocol}s", f"{protocol}+starttls", protocol)
    shape = r"(?:([a-z+]+)://)?([a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::(\d{1,5}))?(/\S*)?"
    found = re.fullmatch(shape, typed, re.IGNORECASE | re.ASCII)
    if not found or found[1] not in (None, *schemes) or not 0 < int(found[3] or 1) < 65536:
        raise ValueError(
            f"must be a server's name, perhaps with its port, as in {protocol}.example.org:"
            f"{_PORTS[protocol][0]}"
        )
    if found[1]:
        return typed
    usual, with_tls = _PORTS[protocol]
    port = int(found[3] or usual)
    return f"{schemes[port != with_tls]}://{found[2]}:{port}{found[4] or ''}"


def signed_in(url: str, user: str, password: str) -> str:
    return url.replace("://", f"://{quote(user, safe='')}:{quote(password, safe='')}@", 1)


def without_sign_in(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _domain(address: str) -> str:
    return address.rpartition("@")[2].lower()
