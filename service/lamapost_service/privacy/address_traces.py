"""Removing a player's addresses and invitations from wherever they are kept outside the account."""

from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.accounts import addresses
from lamapost_service.common.values import MAIL_JOBS
from lamapost_service.games import tables
from lamapost_service.jobs import notices
from lamapost_service.leagues import members
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.store import invitations
from lamapost_service.store.models import (
    GameRow,
    InvitationRow,
    JobRow,
    MailTokenRow,
    MuteRow,
    SeatRow,
)


class Traces(NamedTuple):
    confirmed: set[str]
    # Anyone can type an address, so its real owner keeps their open invitations and unsubscription.
    unowned: set[str]
    # The invitations to seats that must go, by id, each with its table's id.
    seats: dict[str, str]


def find(site: Site, player_id: str) -> Traces:
    own = {a["email"].lower(): a["confirmed"] for a in addresses.listing(site, player_id)}
    confirmed = {key for key in own if own[key]}
    unowned = {key for key in own if not addresses.owner(site, key)}
    held = sa.tuple_(InvitationRow.game_id, InvitationRow.seat).in_(
        sa.select(SeatRow.game_id, SeatRow.seat).filter_by(player_id=player_id, state="invited")
    )
    cancelled = InvitationRow.game_id.in_(sa.select(GameRow.id).filter_by(status="cancelled"))
    theirs = (InvitationRow.player_id == player_id) | InvitationRow.key.in_(confirmed) | held
    found = invitations.where(site.db, theirs | (InvitationRow.key.in_(unowned) & cancelled))
    return Traces(confirmed, unowned, {each.id: each.game_id for each in found if each.game_id})


def erase(site: Site, player_id: str, traces: Traces, now: float) -> None:
    """Call this in the transaction that deletes the account."""
    keys = traces.confirmed
    for game_id in sorted(set(traces.seats.values())):
        with tables.change(site, game_id, now) as table:
            for seat in table.seats:
                if seat.invitation and seat.invitation.id in traces.seats:
                    # With its player, a cancelled game's seat would tell whose address it was.
                    if seat.state == "invited" and table.status == "cancelled":
                        seating.clear(table, seat)
                    elif seat.state == "invited":
                        seating.vacate(table, seat, now)
                    table.seats[seat.seat].invitation = None
    members.forget_addresses(site, traces.unowned)
    invitations.delete(site.db, InvitationRow.key.in_(keys), InvitationRow.game_id.is_(None))
    bounced = MuteRow.key.in_(traces.unowned) & (MuteRow.reason == "bounced")
    site.db.execute(sa.delete(MuteRow).where(MuteRow.key.in_(keys) | bounced))
    site.db.execute(sa.delete(MailTokenRow).where(sa.func.lower(MailTokenRow.address).in_(keys)))
    notices.forget(site, player_id, keys)
    for job in site.db.all(sa.select(JobRow).where(JobRow.kind.in_(MAIL_JOBS))):
        if job.player_id == player_id or str(job.data.get("address")).lower() in keys:
            site.db.execute(sa.delete(JobRow).filter_by(id=job.id))
