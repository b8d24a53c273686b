"""Putting a player in a seat, and whether they are still welcome in it."""

from lamapost_service.games import storage
from lamapost_service.games.seat import Seat
from lamapost_service.games.table import Table
from lamapost_service.languages import N_
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site
from lamapost_service.store import people


def assign(site: Site, seat: Seat, player_id: str) -> None:
    seat.player_id, seat.person = player_id, storage.person(site.db, player_id)


def require_not_removed(seat: Seat) -> None:
    """For whatever reaches the others at a table that has ended."""
    if seat.removed_as:
        raise Refusal("forbidden", N_("You were removed from this table's league."))


def find_owners(site: Site, table: Table, now: float, tell: bool = True) -> None:
    """Give each invitation by address to the player who has confirmed it, barring a block."""
    for seat in table.seats:
        owner = seat.address and people.owner_of(site.db, seat.address)
        if owner and people.keep_apart(site.db, table.organiser_id, owner):
            # To the organiser it stays unanswered, since any change would tell whose it is.
            seat.player_id = seat.person = None
        elif owner and not seat.player_id and not table.seat_of(owner):
            assign(site, seat, owner)
            if tell:
                table.emit({"type": "invited", "seat": seat.seat}, now)
