"""Whether a bounce was written by our own mail system.

Whoever got a mail knows every token in it, so no token shows that the mail came back.
"""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from lamapost_service.config.settings import Settings
from lamapost_service.incoming_mail.reading import Reply, vouches
from lamapost_service.incoming_mail.reading.authentication import is_from_own_tenant
from lamapost_service.notifications.outgoing_mail import reply_addresses

_INSIDE = tuple(
    map(
        ip_network,
        ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"),
    )
)
_IP_ADDRESS = re.compile(r"[\[(](?:ipv6:)?([0-9a-f:.]{3,45})[\])]", re.IGNORECASE)
_DAEMONS = ("mailer-daemon", "postmaster")
# By the SMTP server's domain: its name in Authentication-Results, and the domain of its bounces.
_PROVIDERS = {
    "gmail.com": ("mx.google.com", "googlemail.com"),
    "googlemail.com": ("mx.google.com", "googlemail.com"),
    "fastmail.com": ("messagingengine.com", "messagingengine.com"),
    "me.com": ("icloud.com", "icloud.com"),
    "office365.com": ("outlook.com", "outlook.com"),
    "outlook.com": ("outlook.com", "outlook.com"),
}


def is_our_own(settings: Settings, reply: Reply, envelope_sender: str | None) -> bool:
    hops = [value for _, value in reply.headers.in_order("received")]
    if envelope_sender is None and (hops or "return-path" in reply.headers):
        envelope_sender = reply.headers.first("return-path") or "unknown"
    if (envelope_sender or "").strip("<> ").lower() not in ("", "mailer-daemon"):
        return False
    local, _, domain = (reply.sender or "mailer-daemon@").rpartition("@")
    host = urlsplit(settings.smtp_url or "").hostname or ""
    server, its_domain = _PROVIDERS.get(".".join(host.split(".")[-2:]), ("", ""))
    server = settings.mail_authserv_id or server
    if is_from_own_tenant(reply.headers, server):
        return True
    if local not in _DAEMONS:
        return False
    # A sender can add Received lines, but not remove the one in which our server names them.
    if not any(_is_outside(found) for hop in hops for found in _IP_ADDRESS.findall(hop)):
        return True
    ours = (its_domain, host, host.partition(".")[2], reply_addresses.domain(settings).lower())
    return bool(server) and domain in ours and vouches(reply, server)


def _is_outside(text: str) -> bool:
    with suppress(ValueError):
        return not any(ip_address(text) in network for network in _INSIDE)
    return False
