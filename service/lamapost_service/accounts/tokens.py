"""Signing in. API tokens and browser sign-ins are the same thing, and only hashes are stored."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import NamedTuple, TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import guesses
from lamapost_service.common import paging
from lamapost_service.common.times import DAY, rfc3339
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import AddressRow, PlayerRow, TokenRow
from lamapost_service.store.prepared import Prepared

SCOPES = ("read", "play", "account")
BROWSER_SECONDS = 90 * DAY
FRESH_SECONDS = 30 * 60
_NOTE_USE_SECONDS = 60


class Token(TypedDict):
    id: str
    label: str | None
    scopes: list[str]
    created_at: str
    expires_at: str | None
    last_used_at: str | None
    app_id: str | None


class MadeToken(Token):
    token: str


class Caller(NamedTuple):
    player_id: str
    token_id: str
    scopes: list[str]
    by_mail: bool
    created_at: float
    expires_at: float | None
    last_used_at: float | None
    # The OAuth client that holds this token, if one does.
    client_id: str | None

    def may(self, scope: str) -> bool:
        return covers(self.scopes, scope)

    @property
    def sees_addresses(self) -> bool:
        """Whatever shows a mail address to a token that may lack `account` must ask this."""
        return self.client_id is None or self.may("account")

    def fresh_by_mail(self, now: float) -> bool:
        return self.by_mail and now - self.created_at < FRESH_SECONDS


_CALLER = Prepared(
    sa.select(*TokenRow.columns("id" if name == "token_id" else name for name in Caller._fields))
    .join_from(TokenRow, PlayerRow)
    .where(TokenRow.hash == sa.bindparam("hash"), TokenRow.browser == sa.bindparam("browser"))
    .where(PlayerRow.disabled_at.is_(None))
)


def covers(scopes: Collection[str], scope: str) -> bool:
    return scope in scopes or (scope == "read" and "play" in scopes)


def in_order(scopes: Collection[str]) -> list[str]:
    return [scope for scope in SCOPES if scope in scopes]


def authenticate(site: Site, token: str, now: float, browser: bool = False) -> Caller:
    rows = site.db.rows(_CALLER, hash=hashed(token), browser=browser)
    caller = Caller(*rows[0]) if rows else None
    if caller is None or (caller.expires_at is not None and caller.expires_at <= now):
        raise _unknown()
    if now - (caller.last_used_at or 0) >= _NOTE_USE_SECONDS:
        # This may be another account than the one that the request acts for.
        with site.db.guarded(None), site.db.write() as connection:
            people.note_seen(site.db, caller.player_id, now)
            used = sa.update(TokenRow).where(TokenRow.id == caller.token_id)
            connection.execute(used.values(last_used_at=now))
    return caller


def sign_in(
    site: Site,
    login: str,
    password: str,
    client: str,
    now: float,
    label: str | None = None,
    scopes: Collection[str] | None = None,
    expires_at: float | None = None,
    browser: bool = False,
) -> MadeToken:
    """Check a password and make a token."""
    site.limits.spend("sign_ins_from_client", client)
    if player := guesses.check_login(site, login, password):
        with site.db.write():
            # Checking is slow, and the password may have been reset meanwhile.
            if people.get(site.db, player.id, lock=True).password_hash == player.password_hash:
                return issue(site, player.id, now, label, scopes, expires_at, browser)
    message = N_(
        "The name or the password is wrong. After many wrong tries, even the right one is "
        "refused for a few minutes."
    )
    raise ServiceError("unauthenticated", message)


def derive(
    site: Site,
    caller: Caller,
    now: float,
    label: str | None = None,
    scopes: Collection[str] | None = None,
    expires_at: float | None = None,
) -> MadeToken:
    """Make a token with a token: never with more scopes, and never for longer.

    One that an app makes is that app's too, and ends with the token that made it.
    """
    if not all(map(caller.may, scopes or ())):
        raise ServiceError("forbidden", N_("A token cannot make one with scopes that it lacks."))
    ends = min(filter(None, (expires_at, caller.expires_at)), default=None)
    with acting_as(site, caller):
        return issue(
            site,
            caller.player_id,
            now,
            label,
            scopes or caller.scopes,
            ends,
            client_id=caller.client_id,
            parent_id=caller.token_id if caller.client_id else None,
        )


def issue(
    site: Site,
    player_id: str,
    now: float,
    label: str | None = None,
    scopes: Collection[str] | None = None,
    expires_at: float | None = None,
    browser: bool = False,
    by_mail: bool = False,
    client_id: str | None = None,
    parent_id: str | None = None,
) -> MadeToken:
    if expires_at is not None and expires_at <= now:
        raise InvalidField("expires_at", N_("This time has passed."))
    token = "lama_" + secrets.token_urlsafe(32)
    insert = sa.insert(TokenRow).values(
        hash=hashed(token),
        id=(token_id := new_id()),
        player_id=player_id,
        label=label,
        scopes=in_order(SCOPES if scopes is None else scopes),
        browser=browser,
        by_mail=by_mail,
        client_id=client_id,
        parent_id=parent_id,
        created_at=now,
        expires_at=now + BROWSER_SECONDS if browser else expires_at,
    )
    with site.db.write():
        player = people.get(site.db, player_id, lock=True)
        if player.deleted_at:
            raise _unknown()
        if player.disabled_at:
            raise ServiceError(
                "forbidden", N_("This account is disabled. Ask whoever runs this site.")
            )
        # However a child signs in, they only play.
        site.db.execute(
            insert.values(scopes=["play"], by_mail=False) if player.guardian_id else insert
        )
        (made,) = site.db.all(sa.select(TokenRow).where(TokenRow.id == token_id))
    return {**_show(made), "token": token}


def listing(
    site: Site, player_id: str, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Token]:
    query = sa.select(TokenRow).where(TokenRow.player_id == player_id, ~TokenRow.browser)
    rows = site.db.all(paging.newest_first(query, TokenRow.created_at, TokenRow.id, after, limit))
    return paging.page(rows, limit, _show)


def current(site: Site, caller: Caller) -> Token:
    if (row := site.db.first(sa.select(TokenRow).filter_by(id=caller.token_id))) is None:
        raise _unknown()
    return _show(row)


def find(site: Site, token: str) -> TokenRow | None:
    return site.db.first(sa.select(TokenRow).filter_by(hash=hashed(token), browser=False))


def is_unused(site: Site, token: str) -> bool:
    query = sa.select(TokenRow.id).filter_by(hash=hashed(token), last_used_at=None)
    return site.db.first(query) is not None


def revoke(site: Site, player_id: str, token_id: str) -> None:
    if not end(site, player_id, TokenRow.id == token_id):
        raise ServiceError("not_found", N_("You have no such token."))


def end(site: Site, player_id: str, *which: sa.ColumnElement[bool]) -> bool:
    """End these tokens of a player, and the tokens and webhooks that end with them.

    Gives whether there were any.
    """
    delete = sa.delete(TokenRow).returning(TokenRow.id)
    with site.db.write() as connection:
        people.get(site.db, player_id, lock=True)
        ended = parents = connection.scalars(
            delete.filter_by(player_id=player_id).where(*which)
        ).all()
        while parents:
            parents = connection.scalars(delete.where(TokenRow.parent_id.in_(parents))).all()
    return bool(ended)


def acting_as(site: Site, caller: Caller, proof: str | None = None) -> AbstractContextManager[None]:
    """Each transaction in this block first locks the account, and checks the caller's token again.

    So it comes wholly before a reset, a disabling or a deletion, or it is refused. With what
    `require_proof` gave, it is refused after a change of password too.
    """

    def check() -> None:
        player = people.get(site.db, caller.player_id, lock=True)
        if player.disabled_at:
            raise _unknown()
        current(site, caller)
        if proof is not None and proof != player.password_hash:
            raise _wrong_password()

    return site.db.guarded(check)


def require_proof(
    site: Site, caller: Caller, password: str | None, field: str, now: float
) -> str | None:
    """For changes that a borrowed token must not make. It is slow, so call it with no lock held.

    Gives the hash that the password matched, if one was needed, for `acting_as`.
    """
    if needs_no_proof(site, caller, now):
        return None
    player = people.get(site.db, caller.player_id)
    if password is None:
        if player.password_hash is None:
            raise InvalidField(field, N_("You have no password, so sign in by mail again first."))
        raise InvalidField(field, N_("Give your current password, or sign in by mail first."))
    if not guesses.check_own(site, player, password):
        raise _wrong_password()
    return player.password_hash


def needs_no_proof(site: Site, caller: Caller, now: float) -> bool:
    """A table's guest has nothing to prove themselves with, until they have set something."""
    confirmed = sa.exists().where(
        AddressRow.player_id == PlayerRow.id, AddressRow.confirmed_at.is_not(None)
    )
    bare = sa.select(PlayerRow.id).filter_by(id=caller.player_id, guest=True, password_hash=None)
    return caller.fresh_by_mail(now) or site.db.first(bare.where(~confirmed)) is not None


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _unknown() -> ServiceError:
    return ServiceError("unauthenticated", N_("This sign-in is unknown, expired or revoked."))


def _wrong_password() -> ServiceError:
    return ServiceError("forbidden", N_("That is not your current password."))


def _show(row: TokenRow) -> Token:
    return {
        "id": row.id,
        "label": row.label,
        "scopes": row.scopes,
        "created_at": rfc3339(row.created_at),
        "expires_at": rfc3339(row.expires_at),
        "last_used_at": rfc3339(row.last_used_at),
        "app_id": row.client_id,
    }
