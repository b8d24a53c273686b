"""The token by which a form proves that it came from a page that this browser was given."""

import secrets

from flask import current_app, g, session
from itsdangerous import BadData, URLSafeTimedSerializer


def token() -> str:
    """It is signed with the time, so the size of a compressed page cannot give it away."""
    if "csrf_token" not in g:
        g.csrf_token = _signer().dumps(session.setdefault("csrf_token", secrets.token_hex(20)))
    return str(g.csrf_token)


def is_valid(sent: str) -> bool:
    try:
        return secrets.compare_digest(_signer().loads(sent), session.get("csrf_token", ""))
    except BadData:
        return False


def _signer() -> URLSafeTimedSerializer:
    # With another salt, every form that is open in a browser would be refused.
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt="wtf-csrf-token")
