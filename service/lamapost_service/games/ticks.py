"""What a running game does by itself when its time comes: reminders, deadlines and holidays."""

from lamapost_service.games import absence, due_times, holds, timekeeping
from lamapost_service.games.clocks import uptime
from lamapost_service.games.model.table import Board, Table
from lamapost_service.site import Site

_MAILBOX_PATIENCE_SECONDS = 60


def do_what_is_due(site: Site, table: Table, now: float) -> None:
    if table.status != "active":
        return
    for board in table.running:
        timekeeping.catch_up(site, board, now)
    for seat in table.people:
        if seat.person and seat.person.deleted_at:
            absence.leave_seat(table, seat, now)
    absence.follow_holidays(table, now)
    absence.follow_disabling(table, now)
    holds.expire(site, table, now)
    for board in sorted(table.running, key=lambda board: board.deadline or 0):
        if board.clock and (deadline := due_times.deadline(board)):
            if now >= deadline:
                if table.live or not _waits_for_mailbox(site, board, deadline, now):
                    absence.miss_turn(site, board, now)
            elif now >= (due_times.reminder(board) or deadline):
                board.clock.reminded = True
                absence.remind(board, deadline, now)


def _waits_for_mailbox(site: Site, board: Board, deadline: float, now: float) -> bool:
    """The player's reply may lie in a mailbox that we could not read. That earns more time."""
    assert board.mover.person is not None
    unread = bool(board.mover.person.mail_to) and not uptime.mailbox_read_since(site, deadline)
    patience = min(_MAILBOX_PATIENCE_SECONDS, board.table.turn_seconds)
    if unread and now < deadline + site.settings.imap_poll_seconds + patience:
        board.judged_again_at = now + min(site.settings.imap_poll_seconds, 5)
        return True
    return unread and timekeeping.extend(board, now)
