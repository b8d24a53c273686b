"""What a game does by itself before it starts, and the job that ticks any game."""

from lamapost_service.games import due_times, seats, tables, ticks
from lamapost_service.games.model.table import Table
from lamapost_service.jobs.job import PlainJob
from lamapost_service.lobby import daily, seating
from lamapost_service.site import Site


def tick(site: Site, job: PlainJob, now: float) -> None:
    """Does whatever is due, so one tick too many does no harm.

    A job that names a player says that their name or badge at the table has changed.
    """
    assert job.game_id is not None
    with tables.change(site, job.game_id, now, bots=True) as table:
        table.tick_at = None
        if job.player_id and (seat := table.seat_of(job.player_id)) and not seat.address:
            table.emit({"type": "seat_changed", "seat": seat.seat}, now, if_unfinished=True)
        if table.daily:
            daily.drop_if_overdue(site, table, now)
        if table.status == "waiting":
            _do_what_is_due(site, table, now)
        else:
            ticks.do_what_is_due(site, table, now)


def _do_what_is_due(site: Site, table: Table, now: float) -> None:
    seats.find_owners(site, table, now)
    if table.organiser.deleted_at:
        seating.call_off(site, table, now)
        return
    seating.free_second_seats(site, table, now)
    for seat in table.seats:
        if seat.person and seat.person.deleted_at:
            seat.invitation = None
            seating.vacate(table, seat, now)
    if now < due_times.expiry_step(site, table, now):
        return
    if table.live:
        seating.call_off(site, table, now)
    elif table.warned_at is None:
        table.warned_at = now
        table.notify_organiser("expiry")
    else:
        seating.call_off(site, table, now, tell_organiser=True)
