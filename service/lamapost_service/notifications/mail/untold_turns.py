"""Holding a turn's clock while the mail that would first tell of it cannot be sent."""

from collections.abc import Iterator

from lamapost_service.games import listings, tables, timekeeping
from lamapost_service.games.clock import Clock
from lamapost_service.games.table import Board, Table
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.mail import delivery, recipients
from lamapost_service.site import Site
from lamapost_service.times import DAY, HOUR


def note_failure(site: Site, job: MailJob, fault: delivery.Stuck, now: float) -> None:
    ours = isinstance(fault, delivery.ServerTrouble)
    for game_id in _games(site, job):
        with tables.change(site, game_id, now) as table:
            # One recipient's trouble may never end, so the table does not wait long for it.
            for_recipient = min(max(table.turn_seconds, HOUR), DAY)
            patience = timekeeping.LONGEST_MAIL_WAIT if ours else for_recipient
            for _, clock in _untold(table, job):
                # Only our own fault earns a second wait, so that a player cannot stall the game.
                if not clock.mail_stuck_since or (ours and not clock.waits_for_mail_until):
                    clock.mail_stuck_since = now
                until = clock.mail_stuck_since + patience
                clock.waits_for_mail_until = max(until, clock.waits_for_mail_until or 0)


def note_done(site: Site, job: MailJob, now: float) -> None:
    """The mail has gone, or never will. If it was late, its turns' clocks run from now."""
    was_slow = job.data["kind"] == "turn" and now - job.due_at > timekeeping.SHORTEST_DELAY_SECONDS
    for game_id in _games(site, job) if was_slow or job.attempts > 1 else ():
        with tables.change(site, game_id, now) as table:
            for each, clock in _untold(table, job):
                timekeeping.catch_up(site, each, now)
                clock.waits_for_mail_until = clock.mail_job = None


def _games(site: Site, job: MailJob) -> list[str]:
    if job.data["kind"] == "digest":
        return [view["id"] for view in listings.waiting_for(site, str(job.player_id))]
    return [job.game_id] if job.game_id and job.data["kind"] in ("turn", "reminder") else []


def _untold(table: Table, job: MailJob) -> Iterator[tuple[Board, Clock]]:
    """In a match, one mail is about every round that waits for that seat."""
    for each in table.running:
        if (clock := each.clock) is None or each.mover.player_id != job.player_id:
            continue
        # Someone who chose the digest first hears of a turn there, or from its reminder.
        by_digest = clock.mailed_as == "digest"
        if job.data["kind"] == "digest":
            is_news = by_digest and clock.started > recipients.morning_of(job) - DAY
        else:
            same_turn = len(table.boards) > 1 or each.started.turn == job.turn
            is_news = same_turn and (by_digest or job.data["kind"] == "turn")
        if is_news:
            yield each, clock
