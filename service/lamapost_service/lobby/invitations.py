"""Offering a seat to a player by name, or to whoever confirms an address."""

from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service import zones
from lamapost_service.accounts import profiles
from lamapost_service.games import seats
from lamapost_service.games.seat import Seat
from lamapost_service.games.table import Table
from lamapost_service.languages import N_
from lamapost_service.lobby.plans import Opponent
from lamapost_service.refusals import Invalid, Refusal
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.columns import AskedPerson, Guest
from lamapost_service.store.models import PlayerRow

_ONE_SEAT = N_("Each person can have only one seat, you included.")


def fill(site: Site, table: Table, seat: Seat, opponent: Opponent, now: float) -> None:
    """Give an empty seat to any kind of opponent."""
    if "bot" in opponent:
        if table.rated:
            raise Invalid("rated", N_("Only games among people can be rated."))
        seat.state, seat.level = "joined", opponent["bot"]
    elif "open" not in opponent:
        _invite(site, table, seat, opponent, now)


def invitee_of(seat: Seat) -> AskedPerson | None:
    """Whom the organiser asked for this seat, in the way that they named them."""
    if seat.guest:
        named: AskedPerson = {"name": seat.guest["name"]} if "name" in seat.guest else {}
        return {"email": seat.guest["email"], **named}
    if seat.state == "invited" and seat.player_id:
        return {"player_id": seat.player_id}
    return seat.invitee


def _invite(site: Site, table: Table, seat: Seat, opponent: Opponent, now: float) -> None:
    if "email" in opponent:
        address = opponent["email"].lower()
        is_own = people.owner_of(site.db, address) == table.organiser_id
        if (is_own and table.seat_of(table.organiser_id)) or any(
            each.address == address for each in table.seats
        ):
            raise Invalid("opponents", _ONE_SEAT)
        seat.state, seat.address = "invited", address
        seat.guest = guest_of(people.get(site.db, table.organiser_id), opponent)
    else:
        player_id = find_player(site, opponent, "opponents").id
        if other := table.seat_of(player_id):
            if not other.address:
                raise Invalid("opponents", _ONE_SEAT)
            # A refusal would tell whose that address is. Its seat is freed when they join.
            other.player_id = other.person = None
        if people.is_blocked(site.db, table.organiser_id, by=[player_id]):
            # It looks as if they had declined.
            seat.invitee = {"player_id": player_id}
            return
        seat.state = "invited"
        seats.assign(site, seat, player_id)
    table.emit({"type": "invited", "seat": seat.seat}, now)
    table.notify("invitation", seat)


def find_player(site: Site, opponent: Opponent, field: str) -> PlayerRow:
    if "player" in opponent:
        if named := people.named(site.db, opponent["player"]):
            return named
        raise Invalid(field, N_("Nobody here is called %(name)s."), name=opponent["player"])
    query = sa.select(PlayerRow).filter_by(id=opponent["player_id"], deleted_at=None)
    if player := site.db.first(query):
        return player
    raise Invalid(field, N_("Nobody here has the id %(id)s."), id=opponent["player_id"])


def guest_of(inviter: PlayerRow, opponent: Opponent) -> Guest:
    guest: Guest = {"email": opponent["email"], "locale": opponent.get("locale", inviter.locale)}
    if "timezone" in opponent:
        guest["timezone"] = opponent["timezone"]
    if "name" in opponent:
        guest["name"] = opponent["name"]
    return guest


class Arrival(NamedTuple):
    """What is known of a guest as they join: from their form, or from the date of their reply."""

    name: str | None = None
    locale: str | None = None
    timezone: str | None = None
    utc_offset: timedelta | None = None


def make_account(site: Site, inviter_id: str, guest: Guest, arrival: Arrival, now: float) -> str:
    inviter = people.get(site.db, inviter_id)
    if inviter.disabled_at:
        raise Refusal("forbidden", N_("That invitation is no longer open."))
    zone = (
        arrival.timezone
        or guest.get("timezone")
        or zones.of_sender(arrival.utc_offset, inviter.timezone, now)
    )
    about = arrival.name or guest.get("name"), arrival.locale or guest["locale"], zone
    return profiles.make_guest(site, guest["email"], *about, now, inviter_id)
