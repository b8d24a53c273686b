"""Answering an invitation from its mail or a share link, with or without an account."""

from contextlib import suppress
from typing import NamedTuple

from lamapost_service.accounts import addresses, profiles
from lamapost_service.accounts.tickets import Ticket
from lamapost_service.games import seats, tables, views
from lamapost_service.games.seat import Seat
from lamapost_service.games.table import Table
from lamapost_service.games.view_types import View
from lamapost_service.languages import N_
from lamapost_service.lobby import seating
from lamapost_service.lobby.invitations import Arrival, make_account
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site
from lamapost_service.store import people


class Invitation(NamedTuple):
    # A spectator's view: the link shows no hand.
    view: View
    # None once the seat has been declined or given away.
    seat: int | None
    name: str | None
    locale: str | None
    timezone: str


def look(site: Site, ticket: Ticket, now: float) -> Invitation:
    table = tables.look_at(site, str(ticket.game_id))
    seat, player_id = _seat(site, table, ticket)
    view, number = views.render(table.first, None), seat.seat if seat else None
    about = profiles.me(site, player_id, now) if player_id else seat and seat.guest
    if not about:
        return Invitation(view, number, None, None, "UTC")
    zone = about.get("timezone") or table.organiser.timezone
    return Invitation(view, number, about.get("name"), about["locale"], zone)


def look_by_code(site: Site, game_id: str, code: str | None) -> View | None:
    """A spectator's view, if this is the code of the game's share link."""
    with suppress(Refusal):
        if code and views.has_code(table := tables.look_at(site, game_id), code):
            return views.render(table.first, None)
    return None


def is_unclaimed(site: Site, ticket: Ticket) -> bool:
    """Whether the ticket's address is invited to a seat that no account holds."""
    if ticket.game_id is None:
        return False
    seat, _ = _seat(site, tables.look_at(site, ticket.game_id), ticket)
    return seat is not None and seat.player_id is None


def has_another_seat(site: Site, ticket: Ticket) -> bool:
    """Whether the ticket's player sits at the table while its address is invited to it too."""
    by_address = ticket._replace(player_id=None)
    return is_unclaimed(site, by_address) and not is_unclaimed(site, ticket)


def set_locale(site: Site, ticket: Ticket, locale: str, now: float) -> None:
    with tables.change(site, str(ticket.game_id), now) as table:
        seat, _ = _offered(site, table, ticket)
        if seat.guest:
            seat.guest = {**seat.guest, "locale": locale}


def accept(
    site: Site,
    ticket: Ticket,
    now: float,
    arrival: Arrival,
) -> str:
    """Seat the address's owner, making an account if it has none. Gives the player's id."""
    with site.db.write():
        with tables.change(site, str(ticket.game_id), now) as table:
            seat, player_id = _offered(site, table, ticket)
            if player_id is None:
                tables.require_status(table, "waiting")
                assert seat.guest is not None
                player_id = make_account(site, table.organiser_id, seat.guest, arrival, now)
            seats.find_owners(site, table, now)
            if seat.player_id is None and not table.seat_of(player_id):
                if people.keep_apart(site.db, table.organiser_id, player_id):
                    raise _no_seat()
                seats.assign(site, seat, player_id)
        seating.join(site, player_id, table.id, now)
    return player_id


def accept_as(
    site: Site, ticket: Ticket, player_id: str, now: float, entropy: str, add_address: bool
) -> View:
    """Give the seat to a player who holds the link, whoever was invited.

    The link shows that they read mail at its address, so it confirms that if they have claimed it.
    """
    address = ticket.address or ""
    with site.db.write():
        with tables.change(site, str(ticket.game_id), now) as table:
            seat, invited = _offered(site, table, ticket)
            if table.seat_of(player_id) is None:
                _hand_over(site, table, seat, player_id)
        view = seating.join(site, player_id, table.id, now, entropy=entropy)
        claimed = [each["email"].lower() for each in addresses.listing(site, player_id)]
        if invited is None and (add_address or address.lower() in claimed):
            addresses.adopt(site, player_id, address, now)
    return view


def _hand_over(site: Site, table: Table, seat: Seat, player_id: str) -> None:
    if seat.state != "invited":
        raise _no_seat()
    seating.require_welcome(site, table, player_id, has_code=True)
    if seat.player_id:
        table.unseated.append(seat.player_id)
    seats.assign(site, seat, player_id)


def _no_seat() -> Refusal:
    return Refusal("no_free_seat", N_("This invitation no longer holds a seat."))


def decline(site: Site, ticket: Ticket, now: float) -> None:
    with tables.change(site, str(ticket.game_id), now) as table:
        seat, _ = _offered(site, table, ticket)
        tables.require_status(table, "waiting")
        seating.vacate(table, seat, now)


def _seat(site: Site, table: Table, ticket: Ticket) -> tuple[Seat | None, str | None]:
    address = (ticket.address or "").lower()
    player_id = ticket.player_id or addresses.owner(site, address)
    mine = table.seat_of(player_id) if player_id else None
    return mine or next((s for s in table.seats if s.address == address), None), player_id


def _offered(site: Site, table: Table, ticket: Ticket) -> tuple[Seat, str | None]:
    seat, player_id = _seat(site, table, ticket)
    if seat is None:
        raise _no_seat()
    return seat, player_id
