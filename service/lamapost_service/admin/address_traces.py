"""Removing a player's addresses from wherever they are kept outside the account."""

from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.accounts import addresses
from lamapost_service.games import tables
from lamapost_service.games.seat import Seat
from lamapost_service.leagues import members
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.store.columns import MAIL_JOBS
from lamapost_service.store.models import (
    GameRow,
    JobRow,
    MuteRow,
    SeatRow,
    SiteInvitationRow,
    TicketRow,
)


class Invitations(NamedTuple):
    """The waiting tables that hold a player's confirmed address, or remember asking for them."""

    keys: set[str]
    game_ids: list[str]


def invitations(site: Site, player_id: str) -> Invitations:
    keys = {a["email"].lower() for a in addresses.listing(site, player_id) if a["confirmed"]}
    asked = SeatRow.address.is_not(None) | SeatRow.invitee.is_not(None)
    rows = site.db.all(sa.select(SeatRow).join(GameRow).where(GameRow.status == "waiting", asked))
    found = {
        row.game_id
        for row in rows
        if _is_held(row, player_id, keys) or _is_remembered(row, player_id, keys)
    }
    return Invitations(keys, sorted(found))


def erase(site: Site, player_id: str, invited: Invitations, now: float) -> None:
    """Call this in the transaction that deletes the account, while it still has its addresses."""
    keys = invited.keys
    for game_id in invited.game_ids:
        _decline(site, game_id, player_id, keys, now)
    for each in addresses.listing(site, player_id):
        if not addresses.owner(site, each["email"]):
            _erase_where_unused(site, each["email"].lower())
    own = SeatRow.address.is_not(None) & (SeatRow.player_id == player_id)
    _empty_seats(site, own | SeatRow.address.in_(keys))
    site.db.execute(sa.delete(MuteRow).where(MuteRow.key.in_(keys)))
    site.db.execute(sa.delete(SiteInvitationRow).where(SiteInvitationRow.key.in_(keys)))
    site.db.execute(sa.delete(TicketRow).where(sa.func.lower(TicketRow.address).in_(keys)))
    for job in site.db.all(sa.select(JobRow).where(JobRow.kind.in_(MAIL_JOBS))):
        if job.player_id == player_id or str(job.data.get("address")).lower() in keys:
            site.db.execute(sa.delete(JobRow).filter_by(id=job.id))


def _erase_where_unused(site: Site, key: str) -> None:
    """Anyone can type an address, so its real owner keeps their invitations and unsubscription."""
    cancelled = sa.select(GameRow.id).where(GameRow.status == "cancelled")
    _empty_seats(site, (SeatRow.address == key) & SeatRow.game_id.in_(cancelled))
    members.forget_address(site, key)
    site.db.execute(sa.delete(MuteRow).filter_by(key=key, reason="bounced"))


def _decline(site: Site, game_id: str, player_id: str, keys: set[str], now: float) -> None:
    with tables.change(site, game_id, now) as table:
        for seat in table.seats:
            if table.status == "waiting" and _is_held(seat, player_id, keys):
                seating.vacate(table, seat, now)
                table.seats[seat.seat].invitee = None
            elif _is_remembered(seat, player_id, keys):
                seat.invitee = None


def _is_held(seat: Seat | SeatRow, player_id: str, keys: set[str]) -> bool:
    return seat.address is not None and (seat.address in keys or seat.player_id == player_id)


def _is_remembered(seat: Seat | SeatRow, player_id: str, keys: set[str]) -> bool:
    """A waiting table remembers whom its organiser asked for each seat."""
    asked = seat.invitee or {}
    return asked.get("player_id") == player_id or asked.get("email", "").lower() in keys


def _empty_seats(site: Site, invited: sa.ColumnElement[bool]) -> None:
    """Of games that were called off. With its player, a seat would tell whose address it was."""
    emptied = {"state": "open", "player_id": None, "address": None, "guest": None}
    site.db.execute(sa.update(SeatRow).where(invited).values(emptied))
