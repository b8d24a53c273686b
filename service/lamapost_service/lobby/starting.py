"""Starting a table whose seats are all taken."""

from lamapost_service.games import absence, turns
from lamapost_service.games.model.table import Table


def start_if_full(table: Table, now: float) -> None:
    if any(seat.state != "joined" for seat in table.seats):
        return
    for seat in table.seats:
        seat.invitation = None
    turns.start(table, now)
    absence.follow_holidays(table, now)
    absence.follow_disabling(table, now)
