"""What the organiser of a waiting game can see and do. They need have no seat in it."""

import sqlalchemy as sa

from lamapost_service.errors import ServiceError
from lamapost_service.games import seats, tables, views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.lobby import invitations, seating, starting
from lamapost_service.lobby.plans import Opponent
from lamapost_service.site import Site
from lamapost_service.store.models import EventRow


def replace(
    site: Site,
    player_id: str,
    game_id: str,
    number: int,
    opponent: Opponent,
    now: float,
    even_if_joined: bool = True,
) -> View:
    """Give a seat to another opponent. For the one who has it, only the details given change."""
    with tables.change(site, game_id, now) as table:
        old = seat_at(table, player_id, number)
        if old.player_id == player_id and old.state == "joined":
            raise ServiceError("forbidden", N_("You made this game. Cancel it instead."))
        if old.state == "joined" and old.player_id and not even_if_joined:
            raise ServiceError("no_free_seat", N_("Someone has taken this seat in the meantime."))
        if not _keep(site, table, old, opponent):
            seating.take_away(site, table, old, now)
            fresh = seating.clear(table, old)
            if old.state != "open":
                table.emit({"type": "declined", "seat": number}, now)
            table.rated = table.rated and "bot" not in opponent
            seating.fill(site, table, fresh, opponent, now)
            if fresh.level:
                table.emit({"type": "joined", "seat": number}, now)
            site.limits.spend("invitations", player_id, int(fresh.state == "invited"))
            seats.find_owners(site, table, now, tell=False)
            starting.start_if_full(table, now)
    return views.seen_by(player_id, table.first)


def cancel(site: Site, player_id: str, game_id: str, now: float) -> View:
    with tables.change(site, game_id, now) as table:
        require_organiser(table, player_id)
        seating.call_off(site, table, now)
    return views.seen_by(player_id, table.first)


def start(site: Site, player_id: str, game_id: str, now: float, bots: bool = True) -> View:
    """Start now. Seats that nobody has joined go to bots or, without `bots`, are dropped."""
    with tables.change(site, game_id, now) as table:
        require_organiser(table, player_id)
        for seat in table.seats:
            if seat.state == "invited":
                seating.take_away(site, table, seat, now)
        if bots:
            _seat_bots(table, now)
        else:
            _drop_empty_seats(site, table)
        starting.start(table, now)
    return views.seen_by(player_id, table.first)


def require_organiser(table: Table, player_id: str) -> None:
    if player_id != table.organiser_id:
        tables.own_seat(table, player_id)
        raise ServiceError("forbidden", N_("Only the player who made the game can do that."))
    tables.require_status(table, "waiting")


def seat_at(table: Table, player_id: str, number: int) -> Seat:
    require_organiser(table, player_id)
    if not 0 <= number < len(table.seats):
        raise no_such_seat()
    return table.seats[number]


def no_such_seat() -> ServiceError:
    return ServiceError("not_found", N_("This game has no such seat."))


def _keep(site: Site, table: Table, seat: Seat, opponent: Opponent) -> bool:
    """Says whether the seat is this opponent's already. If so, it takes the details given."""
    if "bot" in opponent:
        return seat.level == opponent["bot"]
    if "open" in opponent:
        return seat.is_for_anyone
    wanted = seating.invitation_for(site, table, opponent)
    if seat.state == "open" or wanted.player_id:
        return seat.state != "open" and seat.shown_player_id == wanted.player_id
    if same := seat.invitation and invitations.corrected(seat.invitation, opponent, wanted):
        seat.invitation = same
    return bool(same)


def _seat_bots(table: Table, now: float) -> None:
    for seat in table.seats:
        if seat.state != "joined":
            fresh = seating.clear(table, seat)
            fresh.state, fresh.level = "joined", "steady"
            table.emit({"type": "joined", "seat": seat.seat}, now)
    # Someone who never sat down has no business with the game's first events.
    table.unseated.clear()


def _drop_empty_seats(site: Site, table: Table) -> None:
    """The rest close up, and so do the seat numbers in the events so far."""
    taken = [seat for seat in table.seats if seat.state == "joined"]
    if len(taken) < 2:
        raise ServiceError(
            "game_not_active", N_("A game needs two players. Wait, or start with bots.")
        )
    numbers: dict[object, int] = {seat.seat: number for number, seat in enumerate(taken)}
    for event in site.db.all(sa.select(EventRow).filter_by(game_id=table.id)):
        if "seat" in event.data:
            this = EventRow.game_id == table.id, EventRow.seq == event.seq
            if (number := numbers.get(event.data["seat"])) is None:
                site.db.execute(sa.delete(EventRow).where(*this))
            else:
                moved = event.data | {"seat": number}
                site.db.execute(sa.update(EventRow).where(*this).values(data=moved))
    for number, seat in enumerate(taken):
        seat.seat = number
    table.seats = taken
