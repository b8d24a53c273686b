"""Starting, charging and extending the clock of the turn in hand."""

from lamapost_service.games import due_times, quiet_changes, uptime
from lamapost_service.games.clock import Clock, Span
from lamapost_service.games.table import Seat, Table
from lamapost_service.jobs import queue
from lamapost_service.site import Site
from lamapost_service.times import DAY, HOUR, rfc3339

# For this long a mail is tried, and then its job is set aside.
LONGEST_MAIL_WAIT = 5 * DAY
SHORTEST_DELAY_SECONDS = 2


def start(table: Table, now: float) -> None:
    table.clock = Clock(now, _quiet_hours(table), _waited_holiday(table.mover))
    announce(table, now)


def announce(table: Table, now: float) -> None:
    """Tell the seat to move of its turn and its deadline, afresh."""
    deadline = due_times.deadline(table)
    assert table.clock is not None and deadline is not None
    table.clock.mailed = False
    turn, until = table.started.turn, rfc3339(deadline)
    told = table.emit({"type": "your_turn", "turn": turn, "deadline": until}, now, table.mover.seat)
    table.turn_event = told.seq


def charge(site: Site, table: Table, seat: Seat, now: float) -> None:
    """End the turn's clock. Time beyond the turn's own comes out of the seat's bank."""
    clock, table.clock = table.clock, None
    if clock and clock.used(now) > table.turn_seconds:
        give_back(site, clock, table.turn_seconds, now)
        seat.bank_left = max(0, seat.bank_left - max(0, clock.used(now) - table.turn_seconds))


def catch_up(site: Site, table: Table, now: float) -> None:
    """Take in the time that we lost, and a holiday or quiet hours that changed during the turn."""
    if (clock := table.clock) is None:
        return
    give_back(site, clock, table.turn_seconds, now)
    clock.follow_holiday(_waited_holiday(table.mover), now)
    quiet_changes.follow(clock, _quiet_hours(table), now)
    _tell_new_deadline(table, now)


def extend(table: Table, now: float) -> bool:
    """Make up for replies that we could not read: once, by the turn's length and at most a day."""
    if table.clock is None or table.clock.extension:
        return False
    table.clock.extension = min(table.turn_seconds, DAY)
    _tell_new_deadline(table, now)
    return True


def give_back(site: Site, clock: Clock, turn_seconds: float, now: float) -> None:
    """Stop the clock for outages, and for as long as the turn's mail has been late."""
    # A shorter delay is not worth a new deadline.
    slight = max(SHORTEST_DELAY_SECONDS, min(uptime.GAP_SECONDS, turn_seconds / 4))
    for began, ended in uptime.outages_since(site, clock.started, now):
        if ended - began > slight:
            clock.stop(began, ended)
    waits_until = clock.waits_for_mail_until
    if waits_until is None and clock.mail_job:
        due_at = queue.due_since(site, clock.mail_job)
        if due_at is not None and now - due_at > slight:
            waits_until = due_at + LONGEST_MAIL_WAIT
    if waits_until is not None:
        clock.stop(clock.started, max(clock.started, min(now, waits_until)))


def foresee(site: Site, table: Table, now: float) -> None:
    """Give a table that is only looked at the deadlines that hold if its turn mail goes now."""
    for each in table.running:
        if each.clock:
            give_back(site, each.clock, each.turn_seconds, now)
            each.deadline = due_times.deadline(each)


def _waited_holiday(seat: Seat) -> Span | None:
    holiday = seat.holiday
    waits = holiday and holiday["games"] == "wait" and not seat.holiday_overruled
    return (holiday["since"], holiday["until"]) if holiday and waits else None


def _quiet_hours(table: Table) -> tuple[str, str, str] | None:
    person = table.mover.person
    if person and (quiet := person.quiet_hours) and table.turn_seconds >= HOUR:
        return quiet["start"], quiet["end"], person.timezone
    return None


def _tell_new_deadline(table: Table, now: float) -> None:
    if rfc3339(deadline := due_times.deadline(table)) != rfc3339(table.deadline):
        table.deadline = deadline
        table.emit({"type": "deadline_changed", "deadline": rfc3339(deadline)}, now)
