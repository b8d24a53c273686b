"""The tokens in mail. Each has one purpose and expires, and only its hash is stored."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.errors import ServiceError
from lamapost_service.games.clocks import uptime
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import facts, people
from lamapost_service.store.database import Database, once_per_dialect
from lamapost_service.store.models import MailTokenRow, PlayerRow
from lamapost_service.store.prepared import Prepared

LENGTH = 26
# A link is the site's address, the purpose and the token: /confirm/{token}. The `reply` kinds
# and `bounce` follow a + in an address instead. Those for a turn outlast the slowest one.
LIFETIMES = {
    "reply": 120 * DAY,
    "reply-confirm": 7 * DAY,
    "reply-add-address": 7 * DAY,
    "reply-delete": HOUR,
    "reply-welcome": 21 * DAY,
    "held-move": 14 * DAY,
    "bounce": 30 * DAY,
    "turn": 120 * DAY,
    "ahead": 120 * DAY,
    "back": 120 * DAY,
    "unsubscribe": 365 * DAY,
    "invitation": 21 * DAY,
    "league-invitation": 120 * DAY,
    "welcome": 21 * DAY,
    "confirm": 7 * DAY,
    "add-address": 7 * DAY,
    "first-operator": 7 * DAY,
    "sign-in": HOUR,
    "reset": HOUR,
    "delete": HOUR,
}
# Those in invitations, which an outage lengthens. One that proves who you are keeps its date.
OUTLAST_OUTAGES = ("invitation", "league-invitation", "welcome", "reply-welcome", "reply")


class MailToken(NamedTuple):
    player_id: str | None = None
    game_id: str | None = None
    turn: int | None = None
    # Where the mail went, or the address that it asks about.
    address: str | None = None
    # In a match, in place of `turn`: the turn of each round that the mail showed, by its label.
    # The mail token's game is then round A.
    turns: Mapping[str, int] | None = None
    # Commands that wait for the player's consent, each as its name, argument and round's label.
    pending: Sequence[Sequence[str]] | None = None
    # Of a sign-in or a reset: the page on this site to go on to.
    next_page: str | None = None
    # With the player or the address, it names a member.
    league_id: str | None = None


def issue(site: Site, purpose: str, mail_token: MailToken, seed: str, now: float) -> str:
    """The same seed, such as a mail job's id, gives the same token, so a repeat is identical."""
    token = derive(site, purpose, mail_token, seed)
    row = {"hash": hashed(token), "purpose": purpose, "expires_at": now + LIFETIMES[purpose]}
    with site.db.write() as connection:
        # A mail that was being written as its reader was deleted gets tokens that open nothing.
        if not (
            mail_token.player_id and people.get(site.db, mail_token.player_id, lock=True).deleted_at
        ):
            _put(site.db).run(connection, row | mail_token._asdict())
    return token


def derive(site: Site, purpose: str, mail_token: MailToken, seed: str) -> str:
    signature = site.sign("ticket", purpose, seed, ascii(tuple(mail_token)))
    return base64.b32encode(signature).decode().lower()[:LENGTH]


@once_per_dialect
def _put(db: Database) -> Prepared:
    insert = db.upsert(MailTokenRow)
    expiry = {"expires_at": insert.excluded.expires_at}
    upsert = insert.on_conflict_do_update(index_elements=["hash"], set_=expiry)
    return Prepared(upsert, ["hash", "purpose", "expires_at", *MailToken._fields])


def find(site: Site, purpose: str, token: str, now: float) -> MailToken:
    query = sa.select(*MailTokenRow.columns(MailToken._fields)).where(
        _valid(site, purpose, token, now)
    )
    with site.db.read() as connection:
        return _mail_token(connection.execute(query).first())


def acting_by(site: Site, purpose: str, token: str, now: float) -> AbstractContextManager[None]:
    """As `tokens.acting_as`, for whoever shows a token from a mail."""

    def check() -> None:
        _lock_account(site, purpose, token, now)
        find(site, purpose, token, now)

    return site.db.guarded(check)


def spend(site: Site, purpose: str, token: str, now: float) -> MailToken:
    """Use up a token that works once."""
    update = sa.update(MailTokenRow).where(_valid(site, purpose, token, now)).values(used_at=now)
    with site.db.write() as connection:
        _lock_account(site, purpose, token, now)
        return _mail_token(
            connection.execute(update.returning(*MailTokenRow.columns(MailToken._fields))).first()
        )


def expiry_cutoff(site: Site, purpose: str, now: float) -> float:
    """A mail token has expired once its `expires_at` is at or before this."""
    if purpose in OUTLAST_OUTAGES:
        return uptime.expiry_cutoff(site, LIFETIMES[purpose], now)
    return now


def void(site: Site, player_id: str, *purposes: str, address: str | None = None) -> None:
    """End a player's mail tokens: all, those of some purposes, or those sent to one address."""
    delete = sa.delete(MailTokenRow).where(MailTokenRow.player_id == player_id)
    if purposes:
        delete = delete.where(MailTokenRow.purpose.in_(purposes))
    if address:
        delete = delete.where(sa.func.lower(MailTokenRow.address) == address.lower())
    site.db.execute(delete)


def base_url(site: Site) -> str:
    return site.settings.base_url or facts.get(site.db, "served_at") or "http://127.0.0.1:8000"


def _lock_account(site: Site, purpose: str, token: str, now: float) -> None:
    if player_id := find(site, purpose, token, now).player_id:
        people.get(site.db, player_id, lock=True)


def _valid(site: Site, purpose: str, token: str, now: float) -> sa.ColumnElement[bool]:
    disabled = sa.exists().where(PlayerRow.id == MailTokenRow.player_id, PlayerRow.disabled_at > 0)
    return sa.and_(
        MailTokenRow.hash == hashed(token),
        MailTokenRow.purpose == purpose,
        MailTokenRow.expires_at > expiry_cutoff(site, purpose, now),
        MailTokenRow.used_at.is_(None),
        ~disabled,
    )


def _mail_token(row: sa.Row[*tuple[object, ...]] | None) -> MailToken:
    if row is None:
        raise expired()
    return MailToken._make(row)


def expired() -> ServiceError:
    return ServiceError(
        "not_found", N_("This link has expired, has been used, or is not complete.")
    )


def hashed(token: str) -> str:
    return hashlib.sha256(token.strip().lower().encode(errors="replace")).hexdigest()
