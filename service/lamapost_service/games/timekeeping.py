"""Starting, charging and extending the clock of the turn in hand."""

from lamapost_service.common.times import DAY, HOUR, rfc3339
from lamapost_service.games import due_times
from lamapost_service.games.clocks import quiet_changes, uptime
from lamapost_service.games.clocks.clock import Clock, Span
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.jobs import queue
from lamapost_service.site import Site

# For this long a mail is tried, and then its job is set aside.
LONGEST_MAIL_WAIT = 5 * DAY
SHORTEST_DELAY_SECONDS = 2


def start(board: Board, now: float) -> None:
    board.clock = Clock(now, _quiet_hours(board), _waited_holiday(board))
    announce(board, now)


def announce(board: Board, now: float) -> None:
    """Tell the seat to move of its turn and its deadline, afresh."""
    deadline = due_times.deadline(board)
    assert board.clock is not None and deadline is not None
    turn, until = board.started.turn, rfc3339(deadline)
    told = board.emit({"type": "your_turn", "turn": turn, "deadline": until}, now, board.mover.seat)
    board.turn_event = told.seq
    if board.mover.person and board.mover.person.mail_to and not board.table.live:
        board.clock.notice_id = board.notice_key("turn")


def charge(site: Site, board: Board, seat: Seat, now: float) -> None:
    """End the turn's clock. Time beyond the turn's own comes out of the seat's bank."""
    clock, board.clock = board.clock, None
    if clock and clock.used(now) > board.table.turn_seconds:
        give_back(site, clock, board.table.turn_seconds, now)
        board.of(seat).bank_used += max(0, clock.used(now) - board.table.turn_seconds)


def catch_up(site: Site, board: Board, now: float) -> None:
    """Take in the time that we lost, and a holiday or quiet hours that changed during the turn."""
    if (clock := board.clock) is None:
        return
    give_back(site, clock, board.table.turn_seconds, now)
    clock.follow_holiday(_waited_holiday(board), now)
    quiet_changes.follow(clock, _quiet_hours(board), now)
    _tell_new_deadline(board, now)


def extend(board: Board, now: float) -> bool:
    """Make up for replies that we could not read: once, by the turn's length and at most a day."""
    if board.clock is None or board.clock.extension:
        return False
    board.clock.extension = min(board.table.turn_seconds, DAY)
    _tell_new_deadline(board, now)
    return True


def give_back(site: Site, clock: Clock, turn_seconds: float, now: float) -> None:
    """Stop the clock for outages, and for as long as the turn's mail has been late."""
    # A shorter delay is not worth a new deadline.
    slight = max(SHORTEST_DELAY_SECONDS, min(uptime.GAP_SECONDS, turn_seconds / 4))
    for began, ended in uptime.outages_since(site, clock.started, now):
        if ended - began > slight:
            clock.stop(began, ended)
    waits_until = clock.waits_for_mail_until
    if waits_until is None and clock.notice_id:
        due_at = queue.mail_due_since(site, clock.notice_id)
        if due_at is not None and now - due_at > slight:
            waits_until = due_at + LONGEST_MAIL_WAIT
    if waits_until is not None:
        clock.stop(clock.started, max(clock.started, min(now, waits_until)))


def use_expected_deadlines(site: Site, table: Table, seat: Seat, now: float) -> None:
    """In a table that is only looked at, a seat's deadlines as they are if its mail goes now."""
    for each in table.running:
        if each.clock and each.mover is seat:
            give_back(site, each.clock, table.turn_seconds, now)
            each.deadline = due_times.deadline(each)


def _waited_holiday(board: Board) -> Span | None:
    holiday = None if board.table.live else board.mover.holiday
    waits = holiday and holiday["games"] == "wait" and not board.mover.holiday_overruled
    return (holiday["since"], holiday["until"]) if holiday and waits else None


def _quiet_hours(board: Board) -> tuple[str, str, str] | None:
    person = board.mover.person
    if person and (quiet := person.quiet_hours) and board.table.turn_seconds >= HOUR:
        return quiet["start"], quiet["end"], person.timezone
    return None


def _tell_new_deadline(board: Board, now: float) -> None:
    if rfc3339(deadline := due_times.deadline(board)) != rfc3339(board.deadline):
        board.deadline = deadline
        board.emit({"type": "deadline_changed", "deadline": rfc3339(deadline)}, now)
