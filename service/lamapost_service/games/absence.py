"""A seat without its player: the stand-in, leaving, and asking for a pause."""

from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import StandInReason
from lamapost_service.errors import ServiceError
from lamapost_service.games import due_times, holds, tables, timekeeping, turns, views
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site

MISSES_TO_LOSE_SEAT = 2


def set_stand_in(site: Site, player_id: str, game_id: str, active: bool, now: float) -> View:
    with tables.change(site, game_id, now) as table:
        seat = _playing(table, player_id)
        tables.require_not_daily(table)
        forget_misses(seat)
        _hand(table, seat, "handed" if active else None, now)
    return views.render(table.board(game_id), seat)


def hand_over(site: Site, player_id: str, game_id: str, number: int, now: float) -> View:
    """Stop waiting for another player's holiday. From then on, the stand-in plays in theirs."""
    with tables.change(site, game_id, now) as table:
        seat = _playing(table, player_id)
        if not 0 <= number < len(table.seats):
            raise ServiceError("not_found", N_("This game has no such seat."))
        away = table.seats[number]
        if away is seat:
            raise ServiceError("forbidden", N_("Only another player can do this for your seat."))
        if not (away.holiday_overruled and away.stand_in):
            _require_long_wait(site, table, away, now)
            away.holiday_overruled = True
            follow_holidays(table, now)
            for running in table.running:
                timekeeping.catch_up(site, running, now)
            table.notify("handed_over", away)
    return views.render(table.board(game_id), seat)


def _require_long_wait(site: Site, table: Table, away: Seat, now: float) -> None:
    if table.visibility != "public":
        raise ServiceError("forbidden", N_("A private game waits until its players' holidays end."))
    waiting = [each for each in table.running if each.mover.seat == away.seat]
    for each in waiting:
        timekeeping.catch_up(site, each, now)
    moment = min(filter(None, map(due_times.hand_over, waiting)), default=None)
    if moment is None:
        raise ServiceError(
            "forbidden", N_("This seat's holiday does not hold the game up for three days.")
        )
    if now < moment:
        message = N_(
            "A game waits three days for a holiday. You can hand this seat over from %(until)s."
        )
        raise ServiceError("forbidden", message, until=rfc3339(moment))


def leave(site: Site, player_id: str, game_id: str, now: float) -> View:
    with tables.change(site, game_id, now) as table:
        seat = _playing(table, player_id)
        leave_seat(table, seat, now)
    return views.render(table.board(game_id), seat)


def set_pause(site: Site, player_id: str, game_id: str, active: bool, now: float) -> View:
    """Ask for a pause, which begins when all have asked; or withdraw, which also resumes."""
    with tables.change(site, game_id, now) as table:
        seat = _playing(table, player_id)
        if table.hold == "paused":
            if not active:
                holds.withdraw_pause(table)
        elif seat.wants_pause != active:
            seat.wants_pause = active
            asked: Event = {"type": "pause_asked", "seat": seat.seat, "active": active}
            table.emit(asked, now, if_unfinished=True)
    return views.render(table.board(game_id), seat)


def leave_seat(table: Table, seat: Seat, now: float) -> None:
    seat.state, seat.wants_pause = "left", False
    table.emit({"type": "left", "seat": seat.seat}, now)
    _hand(table, seat, "left", now)


def give_up_waiting(table: Table, now: float) -> None:
    """Hand every seat to the stand-in, whatever pause or holiday holds the game."""
    holds.withdraw_pause(table)
    for seat in table.people:
        _hand(table, seat, "abandoned", now)


def show_up(table: Table, seat: Seat, now: float) -> None:
    """Whoever moves is here: the game goes on, and a seat lost by silence is theirs again."""
    forget_misses(seat)
    if seat.stand_in == "missed" or table.hold == "all_away":
        _hand(table, seat, None, now)
    if table.hold:
        holds.withdraw_pause(table)


def forget_misses(seat: Seat) -> None:
    seat.missed, seat.missed_at, seat.reminded = 0, None, False


def remind(board: Board, deadline: float, now: float) -> None:
    seat = board.mover
    if not seat.reminded and not _began_before_last_miss(board):
        turn, until = board.started.turn, rfc3339(deadline)
        board.emit({"type": "reminder", "turn": turn, "deadline": until}, now, seat.seat)
        board.notify("reminder", seat)
        seat.reminded = True


def miss_turn(site: Site, board: Board, now: float) -> None:
    seat = board.mover
    if not _began_before_last_miss(board):
        seat.missed, seat.missed_at, seat.reminded = seat.missed + 1, now, False
        board.notify("lost_seat" if seat.missed >= MISSES_TO_LOSE_SEAT else "missed_turn", seat)
    turns.move_for(site, board, now)
    if seat.missed >= MISSES_TO_LOSE_SEAT and board.table.running:
        _hand(board.table, seat, "missed", now)


def follow_holidays(table: Table, now: float) -> None:
    for seat in table.people:
        holiday = None if table.live or table.daily else seat.holiday
        plays_on = holiday and (holiday["games"] == "stand_in" or seat.holiday_overruled)
        if holiday and plays_on and now < holiday["until"]:
            # Once a holiday, so that a player can take one seat back while away.
            if seat.holiday_seen != holiday["since"] and seat.stand_in is None:
                _hand(table, seat, "holiday", now)
            seat.holiday_seen = holiday["since"]
        elif seat.stand_in == "holiday":
            _hand(table, seat, None, now)
            # If the system's clock has only jumped past its end, the holiday goes on afterwards.
            seat.holiday_seen = None


def follow_disabling(table: Table, now: float) -> None:
    for seat in table.people:
        disabled = seat.person and seat.person.disabled_at
        if disabled and seat.stand_in is None:
            _hand(table, seat, "disabled", now)
        elif not disabled and seat.stand_in == "disabled":
            _hand(table, seat, None, now)


def _began_before_last_miss(board: Board) -> bool:
    """Turns on several boards can wait at once, and letting them all pass is one absence."""
    assert board.clock is not None
    return board.clock.started < (board.mover.missed_at or 0)


def _playing(table: Table, player_id: str) -> Seat:
    seat = tables.own_seat(table, player_id)
    tables.require_status(table, "active")
    return seat


def _hand(table: Table, seat: Seat, reason: StandInReason | None, now: float) -> None:
    if bool(reason) != bool(seat.stand_in):
        seat.reminded = False
        table.emit({"type": "stand_in_changed", "seat": seat.seat, "active": bool(reason)}, now)
    seat.stand_in = reason
