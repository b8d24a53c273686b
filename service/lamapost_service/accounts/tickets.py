"""The tokens in mail. Each has one purpose and expires, and only its hash is stored."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.games import uptime
from lamapost_service.languages import N_
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site
from lamapost_service.store import facts, people
from lamapost_service.store.models import PlayerRow, TicketRow
from lamapost_service.times import DAY, HOUR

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
    "sign-in": HOUR,
    "reset": HOUR,
    "delete": HOUR,
}
# Those in invitations, which an outage lengthens. One that proves who you are keeps its date.
OUTLAST_OUTAGES = ("invitation", "league-invitation", "welcome", "reply-welcome", "reply")


class Ticket(NamedTuple):
    player_id: str | None = None
    game_id: str | None = None
    turn: int | None = None
    # Where the mail went, or the address that it asks about.
    address: str | None = None
    # In a match, in place of `turn`: the turn of each round that the mail showed, by its label.
    # The ticket's game is then round A.
    turns: Mapping[str, int] | None = None
    # Commands that wait for the player's consent, each as its name, argument and round's label.
    pending: Sequence[Sequence[str]] | None = None
    # Of a sign-in or a reset: the page on this site to go on to.
    next_page: str | None = None
    # With the player or the address, it names a member.
    league_id: str | None = None


def issue(site: Site, purpose: str, ticket: Ticket, seed: str, now: float) -> str:
    """The same seed, such as a mail job's id, gives the same token, so a repeat is identical."""
    signature = site.sign("ticket", purpose, seed, ascii(tuple(ticket)))
    token = base64.b32encode(signature).decode().lower()[:LENGTH]
    expiry = {"expires_at": now + LIFETIMES[purpose]}
    insert = site.db.upsert(TicketRow).values(
        hash=_hash(token), purpose=purpose, **ticket._asdict(), **expiry
    )
    with site.db.write():
        # A mail that was being written as its reader was deleted gets tokens that open nothing.
        if not (ticket.player_id and people.get(site.db, ticket.player_id, lock=True).deleted_at):
            site.db.execute(insert.on_conflict_do_update(index_elements=["hash"], set_=expiry))
    return token


def find(site: Site, purpose: str, token: str, now: float) -> Ticket:
    query = sa.select(*TicketRow.columns(Ticket._fields)).where(_valid(site, purpose, token, now))
    with site.db.read() as connection:
        return _ticket(connection.execute(query).first())


def acting_by(site: Site, purpose: str, token: str, now: float) -> AbstractContextManager[None]:
    """As `tokens.acting_as`, for whoever shows a token from a mail."""

    def check() -> None:
        _lock_account(site, purpose, token, now)
        find(site, purpose, token, now)

    return site.db.guarded(check)


def spend(site: Site, purpose: str, token: str, now: float) -> Ticket:
    """Use up a token that works once."""
    update = sa.update(TicketRow).where(_valid(site, purpose, token, now)).values(used_at=now)
    with site.db.write() as connection:
        _lock_account(site, purpose, token, now)
        return _ticket(
            connection.execute(update.returning(*TicketRow.columns(Ticket._fields))).first()
        )


def expiry_cutoff(site: Site, purpose: str, now: float) -> float:
    """A ticket has expired once its `expires_at` is at or before this."""
    if purpose in OUTLAST_OUTAGES:
        return uptime.expiry_cutoff(site, LIFETIMES[purpose], now)
    return now


def void(site: Site, player_id: str, *purposes: str, address: str | None = None) -> None:
    """End a player's tickets: all, those of some purposes, or those sent to one address."""
    delete = sa.delete(TicketRow).where(TicketRow.player_id == player_id)
    if purposes:
        delete = delete.where(TicketRow.purpose.in_(purposes))
    if address:
        delete = delete.where(sa.func.lower(TicketRow.address) == address.lower())
    site.db.execute(delete)


def base_url(site: Site) -> str:
    return site.settings.base_url or facts.get(site.db, "served_at") or "http://127.0.0.1:8000"


def _lock_account(site: Site, purpose: str, token: str, now: float) -> None:
    if player_id := find(site, purpose, token, now).player_id:
        people.get(site.db, player_id, lock=True)


def _valid(site: Site, purpose: str, token: str, now: float) -> sa.ColumnElement[bool]:
    disabled = sa.exists().where(PlayerRow.id == TicketRow.player_id, PlayerRow.disabled_at > 0)
    return sa.and_(
        TicketRow.hash == _hash(token),
        TicketRow.purpose == purpose,
        TicketRow.expires_at > expiry_cutoff(site, purpose, now),
        TicketRow.used_at.is_(None),
        ~disabled,
    )


def _ticket(row: sa.Row[*tuple[object, ...]] | None) -> Ticket:
    if row is None:
        raise expired()
    return Ticket._make(row)


def expired() -> Refusal:
    return Refusal("not_found", N_("This link has expired, has been used, or is not complete."))


def _hash(token: str) -> str:
    return hashlib.sha256(token.strip().lower().encode(errors="replace")).hexdigest()
