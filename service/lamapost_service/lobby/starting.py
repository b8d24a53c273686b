"""Starting a table whose seats are all taken."""

from lamapost_service.games import absence, turns
from lamapost_service.games.model.table import Table


def start_if_full(table: Table, now: float) -> None:
    """A live table waits for its organiser, who can see whether everyone is ready."""
    if not table.live and all(seat.state == "joined" for seat in table.seats):
        start(table, now)


def start(table: Table, now: float) -> None:
    for seat in table.seats:
        seat.invitation = None
    turns.start(table, now)
    absence.follow_holidays(table, now)
    absence.follow_disabling(table, now)
