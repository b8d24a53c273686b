"""A waiting game: joining it, giving up a seat, and calling it off."""

from lamapost_service.games import seats, tables, views
from lamapost_service.games.seat import Seat
from lamapost_service.games.table import Table
from lamapost_service.games.view_types import View
from lamapost_service.languages import N_
from lamapost_service.lobby import invitations, starting
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site
from lamapost_service.store import people


def join(
    site: Site,
    player_id: str,
    game_id: str,
    now: float,
    invite_code: str | None = None,
    entropy: str | None = None,
) -> View:
    with tables.change(site, game_id, now) as table:
        has_code = views.has_code(table, invite_code)
        seat = table.seat_of(player_id) if has_code else tables.reader(table, player_id)
        if seat is not None:
            tables.own_seat(table, player_id)
        elif table.status != "cancelled":
            seat = _free_seat(table, player_id, has_code)
            require_welcome(site, table, player_id, has_code)
            if not (has_code or seat.invitee or player_id == table.organiser_id):
                _require_at_home(site, player_id, now)
        if seat is None or seat.state in ("open", "invited"):
            tables.require_status(table, "waiting")
            assert seat is not None
            seat.invitee = invitations.invitee_of(seat)
            seats.assign(site, seat, player_id)
            seat.state, seat.address, seat.guest, seat.entropy = "joined", None, None, entropy or ""
            table.emit({"type": "joined", "seat": seat.seat}, now)
            starting.start_if_full(table, now)
        if table.status == "waiting":
            free_second_seats(site, table, now)
    return views.seen_by(player_id, table.board(game_id))


def _free_seat(table: Table, player_id: str, has_code: bool) -> Seat:
    is_asked = has_code or player_id == table.organiser_id
    free = [seat for seat in table.seats if seat.state == "open"]
    own = [seat for seat in free if seat.invitee == {"player_id": player_id}]
    if found := [*own, *(seat for seat in free if is_asked or seat.is_for_anyone)]:
        return found[0]
    raise Refusal("no_free_seat", N_("Every seat in this game is taken."))


def _require_at_home(site: Site, player_id: str, now: float) -> None:
    holiday = people.get(site.db, player_id).holiday
    if holiday and holiday["games"] == "wait" and now < holiday["until"]:
        message = N_(
            "Your games wait for your holiday, so you would hold this table up. "
            "End the holiday in your settings first, or ask the organiser for an invitation."
        )
        raise Refusal("forbidden", message)


def free_second_seats(site: Site, table: Table, now: float) -> None:
    """Someone who has joined needs no seat that is held for an address of theirs."""
    joined = {seat.player_id for seat in table.people}
    for seat in table.seats:
        if seat.address and people.owner_of(site.db, seat.address) in joined:
            seat.guest = None
            vacate(table, seat, now)


def decline(site: Site, player_id: str, game_id: str, now: float) -> View:
    """Turn an invitation down, or give a seat up before the game starts."""
    with tables.change(site, game_id, now) as table:
        seat = tables.own_seat(table, player_id)
        tables.require_status(table, "waiting")
        if player_id == table.organiser_id:
            raise Refusal("forbidden", N_("You made this game. Cancel it instead."))
        vacate(table, seat, now)
    return views.render(table.first, None)


def vacate(table: Table, seat: Seat, now: float) -> None:
    clear(table, seat).invitee = invitations.invitee_of(seat)
    table.emit({"type": "declined", "seat": seat.seat}, now)
    table.notify_organiser("declined", seat.seat)


def call_off(
    table: Table, now: float, tell_organiser: bool = False, tell_players: bool = True
) -> None:
    """Boards that have been played to their end stay as they are."""
    table.status, table.hold, table.held_at = "cancelled", None, None
    table.emit({"type": "game_cancelled"}, now, if_unfinished=True)
    for board in table.boards:
        board.clock = None
    for seat in table.seats:
        seat.invitee = None
    for seat in table.people:
        if tell_players and seat.player_id != table.organiser_id:
            table.notify("cancelled", seat)
    if tell_organiser:
        table.notify_organiser("cancelled")
    table.report_to_league(now)


def clear(table: Table, seat: Seat) -> Seat:
    """Put an empty seat in this one's place, and give it."""
    if seat.player_id:
        table.unseated.append(seat.player_id)
    table.seats[seat.seat] = Seat(seat.seat)
    return table.seats[seat.seat]


def require_welcome(site: Site, table: Table, player_id: str, has_code: bool) -> None:
    """Whoever has the share link is the organiser's guest, so only the organiser's block counts."""
    seated = [] if has_code else [str(seat.player_id) for seat in table.people]
    if people.is_blocked(site.db, player_id, by=[table.organiser_id, *seated]):
        raise Refusal("forbidden", N_("You cannot join this game."))
