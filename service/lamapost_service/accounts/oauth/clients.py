"""Clients, which register themselves (RFC 7591) and have no secret."""

from collections.abc import Collection
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import tokens
from lamapost_service.common.times import DAY
from lamapost_service.site import Site
from lamapost_service.store.database import new_id
from lamapost_service.store.models import ClientRow

CODE_GRANT = "authorization_code"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
GRANTS = (CODE_GRANT, DEVICE_GRANT)
TOKEN_SECONDS = 365 * DAY
NEVER_LINKED_SECONDS = 30 * DAY
_USUAL_SCOPES = ["play"]
# Libraries ask for these by habit. A token lasts a year anyway, so they are dropped.
IGNORED_SCOPES = ("offline_access",)


class Registration(TypedDict):
    client_id: str
    client_id_issued_at: int
    client_name: str
    redirect_uris: list[str]
    grant_types: list[str]
    response_types: list[str]
    token_endpoint_auth_method: str
    scope: str


def register(
    site: Site,
    now: float,
    client_name: str | None,
    redirect_uris: list[str],
    grant_types: Collection[str],
    scope: str | None,
) -> Registration:
    client_id, scopes = new_id(), tokens.in_order(named(scope))
    name, grants = client_name or client_id, [each for each in GRANTS if each in grant_types]
    insert = sa.insert(ClientRow).values(
        id=client_id,
        name=name,
        redirect_uris=redirect_uris,
        grant_types=grants,
        scopes=scopes or None,
        expires_at=now + NEVER_LINKED_SECONDS,
    )
    site.db.execute(insert)
    return {
        "client_id": client_id,
        "client_id_issued_at": int(now),
        "client_name": name,
        "redirect_uris": redirect_uris,
        "grant_types": grants,
        "response_types": ["code"] if CODE_GRANT in grants else [],
        "token_endpoint_auth_method": "none",
        # Some libraries ask for all that this names, so it must not offer more than the usual.
        "scope": " ".join(scopes or _USUAL_SCOPES),
    }


def named(scope: str | None) -> list[str]:
    return [each for each in (scope or "").split() if each not in IGNORED_SCOPES]


def find(site: Site, client_id: str) -> ClientRow | None:
    return site.db.first(sa.select(ClientRow).filter_by(id=client_id))


def scopes_for(client: ClientRow, asked: Collection[str]) -> list[str] | None:
    """What to ask the player for, never nothing. None if the client may not ask for that."""
    if not all(tokens.covers(client.scopes or tokens.SCOPES, scope) for scope in asked):
        return None
    return tokens.in_order(asked) or client.scopes or _USUAL_SCOPES


def note_link(site: Site, client_id: str, now: float) -> None:
    """A client is kept for as long again as its newest token lasts."""
    kept = sa.update(ClientRow).filter_by(id=client_id)
    site.db.execute(kept.values(expires_at=now + 2 * TOKEN_SECONDS))
