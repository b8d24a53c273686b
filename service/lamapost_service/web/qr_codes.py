"""A link as a QR code, for a phone's camera."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from markupsafe import Markup


# The host's page is drawn again for each person who sits down.
@lru_cache(maxsize=16)
def svg(link: str) -> Markup:
    import segno

    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff"))


def is_only_local(link: str) -> bool:
    """Whether the link would lead a phone to itself."""
    host = urlsplit(link).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
