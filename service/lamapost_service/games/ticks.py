"""What a running game does by itself when its time comes: reminders, deadlines and holidays."""

from lamapost_service.games import absence, due_times, holds, timekeeping, uptime
from lamapost_service.games.table import Table
from lamapost_service.jobs.queue import Later
from lamapost_service.site import Site

_MAILBOX_PATIENCE_SECONDS = 60


def do_what_is_due(site: Site, table: Table, now: float) -> None:
    if table.status != "active":
        return
    timekeeping.catch_up(site, table, now)
    for seat in table.people:
        if seat.person and seat.person.deleted_at:
            absence.leave_seat(table, seat, now)
    absence.follow_holidays(table, now)
    absence.follow_disabling(table, now)
    holds.expire(site, table, now)
    if table.clock and (deadline := due_times.deadline(table)):
        if now >= deadline:
            if not _extended_for_mailbox(site, table, deadline, now):
                absence.miss_turn(site, table, now)
        elif now >= (due_times.reminder(table) or deadline):
            table.clock.reminded = True
            absence.remind(table, deadline, now)


def _extended_for_mailbox(site: Site, table: Table, deadline: float, now: float) -> bool:
    """Extend the turn if the player's reply may lie in a mailbox that we could not read."""
    assert table.clock is not None and table.mover.person is not None
    unread = bool(table.mover.person.mail_to) and not uptime.mailbox_read_since(site, deadline)
    patience = min(_MAILBOX_PATIENCE_SECONDS, table.turn_seconds)
    if unread and now < deadline + site.settings.imap_poll_seconds + patience:
        raise Later(now + min(site.settings.imap_poll_seconds, 5))
    return unread and timekeeping.extend(table, now)
