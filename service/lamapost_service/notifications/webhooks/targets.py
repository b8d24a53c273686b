"""Where a webhook or a push may go: public addresses over HTTPS, and what the operator allows."""

import socket
import threading
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from lamapost_service.config.settings import Settings
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_

LOOKUP_SECONDS = 5

_GLOBAL_UNICAST = ip_network("2000::/3")
# Relays and special blocks that some releases of Python take for global.
_SPECIAL = [
    ip_network(block)
    for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]
# A host with only IPv6 reaches each IPv4 address here, as the last four bytes (RFC 6052).
_NAT64 = ip_network("64:ff9b::/96")
_NEVER_PUBLIC = {"localhost", "local", "localdomain", "internal", "lan", "arpa", "invalid"}


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    # The path and the query, as they go into a request.
    resource: str

    @property
    def origin(self) -> str:
        scheme, usual_port = ("https", 443) if self.secure else ("http", 80)
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{scheme}://{host}" + ("" if self.port == usual_port else f":{self.port}")


def parse(url: str) -> Target:
    wrong = InvalidField("url", N_("This is not a URL like https://example.org/hook."))
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        port = {"https": 443, "http": 80}[parts.scheme] if parts.port is None else parts.port
    except (ValueError, KeyError):
        raise wrong from None
    well_formed = host and all(c.isalnum() or c in "._-:" for c in host)
    if parts.scheme not in ("https", "http") or not port or not well_formed:
        raise wrong
    if parts.username is not None:
        raise InvalidField("url", N_("This URL cannot hold a name and password."))
    resource = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(parts.scheme == "https", host, port, quote(resource, "%/?:@!$&'()*+,;=[]"))


def addresses(settings: Settings, target: Target) -> list[str]:
    """What the host stands for now, if every one is allowed. Connect to these, not to the name.

    A public name that does not resolve has none: it may exist by the next try.
    """
    if not target.secure and not settings.webhook_allow:
        raise _needs_https()
    found = _look_up(target)
    foreign = [ip for ip in found if not any(ip in block for block in settings.webhook_allow)]
    if not all(map(_is_public, foreign)) or not (found or _could_be_public(target.host)):
        raise InvalidField("url", N_("%(host)s is not on the public internet."), host=target.host)
    if not target.secure and (foreign or not found):
        raise _needs_https()
    return [str(ip) for ip in found]


def _needs_https() -> InvalidField:
    return InvalidField("url", N_("This URL must begin with https://."))


def _look_up(target: Target) -> list[IPv4Address | IPv6Address]:
    answers: list[str] = []

    def ask() -> None:
        with suppress(OSError, UnicodeError):
            found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
            answers.extend([str(each[4][0]) for each in found])

    # The resolver takes no time limit, and the name's owner decides how slow it is.
    asking = threading.Thread(target=ask, name="lookup", daemon=True)
    asking.start()
    asking.join(LOOKUP_SECONDS)
    return [getattr(ip, "ipv4_mapped", None) or ip for ip in map(ip_address, list(answers))]


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    if ip in _NAT64:
        return _is_public(IPv4Address(ip.packed[-4:]))
    unicast = ip in _GLOBAL_UNICAST if ip.version == 6 else not ip.is_multicast
    return unicast and ip.is_global and not any(ip in block for block in _SPECIAL)


def _could_be_public(name: str) -> bool:
    below, _, top = name.rstrip(".").rpartition(".")
    return bool(below) and top[:1].isalpha() and top not in _NEVER_PUBLIC
