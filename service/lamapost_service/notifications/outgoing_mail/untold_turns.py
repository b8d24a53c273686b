"""Holding a turn's clock while the mail that would first tell of it cannot be sent."""

from collections.abc import Iterator

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games import listings, tables, timekeeping
from lamapost_service.games.clocks.clock import Clock
from lamapost_service.games.model.table import Board, Table
from lamapost_service.jobs import notices
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications import policy
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_service.site import Site


def patience(table: Table) -> float:
    """One recipient's trouble may never end, so the table does not wait long for it."""
    return min(max(table.turn_seconds, HOUR), DAY)


def note_failure(site: Site, job: MailJob, fault: delivery.Stuck, now: float) -> None:
    ours = isinstance(fault, delivery.ServerTrouble)
    for game_id in _games(site, job):
        with tables.change(site, game_id, now) as table:
            longest = timekeeping.LONGEST_MAIL_WAIT if ours else patience(table)
            for _, clock in _untold(site, table, job):
                # Only our own fault earns a second wait, so that a player cannot stall the game.
                if not clock.mail_stuck_since or (ours and not clock.waits_for_mail_until):
                    clock.mail_stuck_since = now
                until = clock.mail_stuck_since + longest
                clock.waits_for_mail_until = max(until, clock.waits_for_mail_until or 0)


def note_done(site: Site, job: MailJob, now: float) -> None:
    """The mail has gone, or never will. It was late, so its turns' clocks run from now."""
    for game_id in _games(site, job) if job.data["kind"] == "turn" or job.attempts > 1 else ():
        with tables.change(site, game_id, now) as table:
            for each, clock in _untold(site, table, job):
                timekeeping.catch_up(site, each, now)
                clock.waits_for_mail_until = clock.notice_id = None


def _games(site: Site, job: MailJob) -> list[str]:
    if job.data["kind"] == "digest":
        return [view["id"] for view in listings.waiting_for(site, str(job.player_id))]
    return [job.game_id] if job.game_id and job.data["kind"] in ("turn", "reminder") else []


def _untold(site: Site, table: Table, job: MailJob) -> Iterator[tuple[Board, Clock]]:
    """The turns of which this mail is the first word."""
    carried = notices.claimed_by(site, job.id)
    for each in table.running:
        clock, seat = each.clock, each.mover
        if clock is None or seat.person is None or seat.player_id != job.player_id:
            continue
        if job.data["kind"] == "digest":
            by_digest = (seat.mail or seat.person.mail) == "digest"
            is_news = by_digest and clock.started > policy.morning_of(job) - DAY
        else:
            is_news = each.notice_key("turn") in carried
        if is_news:
            yield each, clock
