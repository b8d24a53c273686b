"""Whether a game is paused, asleep, or waiting for someone to come back from a holiday.

It follows from the seats, and is worked out at each save.
"""

from lamapost_service.common.values import Hold
from lamapost_service.games import due_times, timekeeping
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.site import Site

_BEGUN: dict[Hold, Event] = {
    "paused": {"type": "paused"},
    "asleep": {"type": "asleep"},
    "all_away": {"type": "all_away"},
}


def update(table: Table, now: float) -> None:
    if table.status != "active":
        return
    if table.hold and not _lasts(table):
        _end(table, now)
    if not table.hold and (hold := _due(table)):
        table.hold, table.held_at = hold, now
        table.emit(_BEGUN[hold].copy(), now, if_unfinished=True)


def withdraw_pause(table: Table) -> None:
    for seat in table.seats:
        seat.wants_pause = False


def expire(site: Site, table: Table, now: float) -> None:
    """After its longest time a pause is withdrawn, and a sleeping game is left to the stand-ins."""
    if table.hold and now >= due_times.hold_ends(site, table, now):
        withdraw_pause(table)
        if table.hold == "asleep":
            for seat in table.people:
                seat.stand_in = "abandoned"


def _due(table: Table) -> Hold | None:
    people = table.people
    if {seat.stand_in for seat in people} - {"disabled"} == {"missed"}:
        return "asleep"
    asked = any(seat.wants_pause for seat in people)
    if asked and all(seat.wants_pause or seat.stand_in for seat in people):
        return "paused"
    return "all_away" if _all_away(people) else None


def _all_away(people: list[Seat]) -> bool:
    """Nobody plays their own seat, and someone will again when their holiday ends."""
    returns = (s.stand_in == "holiday" and s.person and not s.person.disabled_at for s in people)
    return all(seat.stand_in for seat in people) and any(returns)


def _lasts(table: Table) -> bool:
    if table.hold == "asleep":
        return _due(table) == "asleep"
    if table.hold == "all_away":
        return _all_away(table.people)
    # Someone who takes their seat back does not end a pause by that alone.
    return any(seat.wants_pause for seat in table.people)


def _end(table: Table, now: float) -> None:
    assert table.held_at is not None
    held_at, table.hold, table.held_at = table.held_at, None, None
    withdraw_pause(table)
    for board in table.running:
        if board.clock:
            board.clock.stop(held_at, now)
        board.emit({"type": "resumed"}, now)
        if due_times.deadline(board):
            timekeeping.announce(board, now)
