"""Putting a player in a seat, and whether they are still welcome in it."""

from lamapost_service.errors import ServiceError
from lamapost_service.games import storage
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people


def assign(site: Site, seat: Seat, player_id: str) -> None:
    seat.player_id, seat.person = player_id, storage.person(site.db, player_id)


def require_not_removed(seat: Seat) -> None:
    """For whatever reaches the others at a table that has ended."""
    if seat.removed_as:
        raise ServiceError("forbidden", N_("You were removed from this table's league."))


def find_owners(site: Site, table: Table, now: float, tell: bool = True) -> None:
    """Give each open invitation to the player whom it names, or who has confirmed its address.

    Across a block it goes to nobody, and looks unanswered to the organiser.
    """
    for seat in table.seats:
        if seat.state != "invited" or seat.invitation is None:
            continue
        named = seat.invitation.player_id
        if not (owner := named or people.owner_of(site.db, str(seat.address))):
            continue
        if people.is_blocked(site.db, table.organiser_id, by=[owner]) or (
            not named and people.is_blocked(site.db, owner, by=[table.organiser_id])
        ):
            seat.player_id = None
        elif not seat.player_id and not table.seat_of(owner):
            assign(site, seat, owner)
            if tell:
                table.first.emit({"type": "invited", "seat": seat.seat}, now, only_seat=seat.seat)
