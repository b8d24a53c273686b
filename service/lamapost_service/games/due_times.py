"""When things fall due in a game. These functions change nothing."""

import math

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games.clocks import uptime
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.site import Site

START_WITHIN = 14 * DAY
WARNING = 2 * DAY
LONGEST_HOLD = 30 * DAY
HAND_OVER_AFTER = 3 * DAY
REMIND_AFTER = 0.8
# How long a live table waits to start, in a pause, or once everyone has gone.
LONGEST_LIVE_WAIT = 3 * HOUR
# Before a bot's move at a live table, so that people can follow it, or read a round's score.
BOT_PAUSE_SECONDS = 1.5
NEW_ROUND_PAUSE_SECONDS = 5


def deadline(board: Board) -> float | None:
    if board.clock is None or board.hold or board.mover.is_machine:
        return None
    return board.clock.reaches(board.table.turn_seconds + board.bank_left(board.mover))


def reminder(board: Board) -> float | None:
    if board.clock is None or board.clock.reminded or board.table.live:
        return None
    return board.clock.reaches(board.table.turn_seconds * REMIND_AFTER)


def hand_over(board: Board) -> float | None:
    """From when the others may stop waiting for the holiday of the player whose turn it is.

    Strangers meet only at public tables. A private one waits as long as the holiday lasts.
    """
    clock = board.clock
    if board.table.visibility != "public" or not (clock and clock.holiday and board.deadline):
        return None
    since, until = clock.holiday
    moment = max(since, clock.started) + HAND_OVER_AFTER - clock.holidays_waited
    return moment if max(moment, board.table.as_of) < until else None


def hold_ends(site: Site, table: Table, now: float) -> float:
    assert table.held_at is not None
    if table.hold == "all_away":
        # It ends with the first holiday, however long that is.
        return math.inf
    longest = LONGEST_LIVE_WAIT if table.live else LONGEST_HOLD
    return uptime.end_of_wait(site, table.held_at, longest, now)


def expiry_step(site: Site, table: Table, now: float) -> float:
    """When a waiting game's organiser is warned or, after that, when it is cancelled."""
    if table.live:
        return uptime.end_of_wait(site, table.created_at, LONGEST_LIVE_WAIT, now)
    if table.warned_at is None:
        return uptime.end_of_wait(site, table.created_at, START_WITHIN - WARNING, now)
    return uptime.end_of_wait(site, table.warned_at, WARNING, now)


def holiday_end(seat: Seat) -> float:
    return seat.holiday["until"] if seat.holiday else 0


def next_tick(site: Site, table: Table, now: float) -> float | None:
    if table.status == "waiting":
        return expiry_step(site, table, now)
    if table.status != "active":
        return None
    returns = [holiday_end(seat) for seat in table.seats if seat.stand_in == "holiday"]
    own = [hold_ends(site, table, now)] if table.hold else [_next_on(b, now) for b in table.running]
    return max(now, min([*own, *returns]))


def bots_pause(table: Table) -> bool:
    """They do not once the table has been given up, since nobody is watching."""
    return table.live and all(seat.stand_in != "abandoned" for seat in table.people)


def _next_on(board: Board, now: float) -> float:
    """With no deadline, a bot is to move."""
    if board.deadline:
        return max(board.judged_again_at, reminder(board) or board.deadline)
    if not bots_pause(board.table):
        return now
    just_scored = board.started.rounds and not board.started.history
    return now + (NEW_ROUND_PAUSE_SECONDS if just_scored else BOT_PAUSE_SECONDS)
