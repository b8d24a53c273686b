"""The keys of Web Push: the site's, which signs (RFC 8292), and a browser's (RFC 8291).

The libraries are imported on first use, so a site where nobody uses push never loads them.
"""

import base64
import re
from email.utils import parseaddr
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from lamapost_service.accounts import mail_tokens
from lamapost_service.common.times import HOUR
from lamapost_service.notifications.webhooks.targets import Target
from lamapost_service.site import Site

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

# Push services refuse more than a day, and their clocks may differ from ours.
_SIGNATURE_LASTS = 12 * HOUR
_LOCAL = re.compile(r"[^.]*|[\d.]+|.*\.(?:localhost|local|localdomain|invalid)", re.IGNORECASE)
_NOBODY = "lamapost@example.org"


def public_key(site: Site) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = _private_key(site).public_key()
    return base64url(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(site: Site, target: Target, now: float) -> str:
    """The header that proves to a push service which site is sending."""
    from joserfc import jwk, jwt

    claims = {"aud": target.origin, "exp": int(now + _SIGNATURE_LASTS), "sub": _contact(site)}
    token = jwt.encode({"alg": "ES256"}, claims, jwk.ECKey.import_key(_private_key(site)))
    return f"vapid t={token},k={public_key(site)}"


def encrypt(content: bytes, p256dh: str, auth: str) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    encrypted: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=from_base64url(p256dh),
        auth_secret=from_base64url(auth),
    )
    return encrypted


def is_public_key(point: bytes) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return True


def base64url(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def from_base64url(text: str) -> bytes:
    """Also reads padding and plain base64, as `btoa` writes them. Raises ValueError."""
    bare = text.rstrip("=").replace("-", "+").replace("_", "/")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True)


def _private_key(site: Site) -> "EllipticCurvePrivateKey":
    """It follows from the secret key, so every process has it and a backup keeps it."""
    from cryptography.hazmat.primitives.asymmetric import ec

    curve = ec.SECP256R1()
    number = int.from_bytes(site.sign("vapid")) % (curve.group_order - 1) + 1
    return ec.derive_private_key(number, curve)


def _contact(site: Site) -> str:
    """Apple refuses one at a host that is not public, as the site's and its sender's can be."""
    address, sender = mail_tokens.base_url(site), parseaddr(site.settings.mail_from)[1]
    if address.startswith("https:") and not _LOCAL.fullmatch(urlsplit(address).hostname or ""):
        return address
    return f"mailto:{_NOBODY if _LOCAL.fullmatch(sender.rpartition('@')[2]) else sender}"
