"""The tokens in mail. Each has one purpose and expires, and only its hash is stored."""

import base64
import hashlib
from collections.abc import Collection, Mapping, Sequence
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


_UNUSED = Prepared(
    sa.select(*MailTokenRow.columns(["purpose", "expires_at", *MailToken._fields])).where(
        MailTokenRow.hash == sa.bindparam("hash"),
        MailTokenRow.used_at.is_(None),
        ~sa.exists().where(
            PlayerRow.id == MailTokenRow.player_id, PlayerRow.disabled_at.is_not(None)
        ),
    )
)


def issue(site: Site, purpose: str, mail_token: MailToken, seed: str, now: float) -> str:
    """The same seed, such as a mail job's id, gives the same token, so a repeat is identical."""
    token = derive(site, purpose, mail_token, seed)
    store(site, {token: (purpose, mail_token)}, now)
    return token


def store(site: Site, derived: Mapping[str, tuple[str, MailToken]], now: float) -> None:
    """Make these tokens work. Each comes with its purpose and what it stands for."""
    readers = sorted({each.player_id for _, each in derived.values() if each.player_id})
    with site.db.write(short=True) as connection:
        # A mail that was being written as its reader was deleted gets tokens that open nothing.
        deleted = [
            each for each in readers if people.read(site.db, each, "deleted_at", lock=True)[0]
        ]
        for token, (purpose, mail_token) in derived.items():
            if mail_token.player_id not in deleted:
                until = now + LIFETIMES[purpose]
                row = {"hash": hashed(token), "purpose": purpose, "expires_at": until}
                _put(site.db).run(connection, row | mail_token._asdict())


def derive(site: Site, purpose: str, mail_token: MailToken, seed: str) -> str:
    signature = site.sign("ticket", purpose, seed, ascii(tuple(mail_token)))
    return base64.b32encode(signature[:20]).decode().lower()[:LENGTH]


@once_per_dialect
def _put(db: Database) -> Prepared:
    insert = db.upsert(MailTokenRow)
    expiry = {"expires_at": insert.excluded.expires_at}
    upsert = insert.on_conflict_do_update(index_elements=["hash"], set_=expiry)
    return Prepared(upsert, ["hash", "purpose", "expires_at", *MailToken._fields])


def look_up(
    site: Site, purposes: Collection[str], token: str, now: float
) -> tuple[str, MailToken] | None:
    """The purpose and the mail token, if the token is good for one of these purposes."""
    for purpose, until, *fields in site.db.rows(_UNUSED, hash=hashed(token)):
        if purpose in purposes and (until > now or until > expiry_cutoff(site, purpose, now)):
            return purpose, MailToken._make(fields)
    return None


def find(site: Site, purpose: str, token: str, now: float) -> MailToken:
    if (found := look_up(site, [purpose], token, now)) is None:
        raise expired()
    return found[1]


def acting_by(site: Site, purpose: str, token: str, now: float) -> AbstractContextManager[None]:
    """As `tokens.acting_as`, for whoever shows a token from a mail."""
    return site.db.guarded(lambda: _find_locked(site, purpose, token, now))


def spend(site: Site, purpose: str, token: str, now: float) -> MailToken:
    """Use up a token that works once."""
    unused = sa.update(MailTokenRow).filter_by(hash=hashed(token), used_at=None)
    with site.db.write():
        mail_token = _find_locked(site, purpose, token, now)
        if not site.db.execute(unused.values(used_at=now)):
            raise expired()
    return mail_token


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


def _find_locked(site: Site, purpose: str, token: str, now: float) -> MailToken:
    """It is looked up again once its account is locked, since it may have been voided by then."""
    if player_id := find(site, purpose, token, now).player_id:
        people.get(site.db, player_id, lock=True)
    return find(site, purpose, token, now)


def expired() -> ServiceError:
    return ServiceError(
        "not_found", N_("This link has expired, has been used, or is not complete.")
    )


def hashed(token: str) -> str:
    return hashlib.sha256(token.strip().lower().encode(errors="replace")).hexdigest()
