"""When a notice goes, on every channel: batching, quiet hours, holidays and the digest."""

from datetime import datetime, time, timedelta
from typing import Protocol
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from lamapost_service.common import paging
from lamapost_service.common.times import HOUR
from lamapost_service.common.values import DailyHours
from lamapost_service.games import listings, timekeeping
from lamapost_service.games.clocks.clock import QuietHours
from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import notices
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.queue import Later
from lamapost_service.site import Site
from lamapost_service.store.models import JobRow

DIGEST_TIME = time(8)
# Long enough for the bots to move on every board.
_BRIEFLY_SECONDS = 3
# Most talk at a running table is carried by a turn mail within this time.
_TALK_WAITS = 6 * HOUR
ABOUT_A_TABLE = ("turn", "reminder", "stand_in", "round", "result", "talk")
# Any other kind answers something that its reader has just done.
_KEEP_QUIET = (
    *ABOUT_A_TABLE, "invitation", "declined", "expiry", "cancelled", "digest", "webhook_off",
    "league_stage", "league_result", "league_cancelled", "league_drop_out", "announcement",
    "withdrawn", "push_off",
)  # fmt: skip


class Reader(Protocol):
    @property
    def timezone(self) -> str: ...
    @property
    def quiet_hours(self) -> DailyHours | None: ...


def first_due(site: Site, kind: str, table: Table, seat: Seat, inbox: bool, now: float) -> float:
    """An `inbox` is read later, so it is spared the turns of someone who is at the table."""
    if kind == "talk" and table.running:
        return now + _TALK_WAITS
    if kind == "round":
        return now + _BRIEFLY_SECONDS + (site.settings.mail_delay_seconds if inbox else 0)
    if kind == "talk":
        return now + site.settings.mail_delay_seconds
    if kind == "turn":
        return max(now + batch_delay(site, table, now), _leaves(site, table, seat) if inbox else 0)
    return now + batch_delay(site, table, now) if kind == "stand_in" and inbox else now


def batch_delay(site: Site, table: Table, now: float) -> float:
    """Seconds for which word of a turn waits, so that the table's other boards can join it."""
    if len(table.boards) == 1:
        return 0
    longest = _longest_delay(site, table)
    at_the_table = any(now - (seat.acted_at or 0) < longest for seat in table.seats)
    return longest if at_the_table else min(longest, _BRIEFLY_SECONDS)


def check(
    site: Site, job: MailJob, person: Person, table: Table | None, inbox: bool, now: float
) -> str | None:
    """Gives the reason to drop a notice, if there is one. Raises `Later` if it must wait."""
    kind, reason = job.data["kind"], None
    if kind == "digest":
        reason = _check_digest(site, job, person, now)
    elif table:
        seat = table.seat_of(str(job.player_id))
        if seat is None or seat.state == "left":
            return "no seat"
        choice = (seat.mail or person.mail) if inbox else "every_turn"
        if choice == "none":
            return "switched off"
        if kind in ("turn", "reminder"):
            reason = _check_turn(site, job, table, seat, inbox, choice == "digest", now)
        elif kind == "round" or (kind == "talk" and table.running):
            reason = _check_news(site, job, table, person, choice == "digest", now)
        elif kind == "talk" and choice == "digest":
            _wait(_next_digest(person, job.created_at), now)
    if reason is None and kind in _KEEP_QUIET:
        keep_quiet_hours(person, now)
    return reason


def keep_quiet_hours(reader: Reader, now: float) -> None:
    _wait(awake_at(reader, now), now)


def awake_at(reader: Reader, moment: float) -> float:
    """This moment or, if it is in quiet hours, their end."""
    if not (quiet := reader.quiet_hours):
        return moment
    return QuietHours(quiet["start"], quiet["end"], reader.timezone).over_at(moment)


def take_batch(site: Site, job: MailJob, table: Table, channel: str) -> set[str]:
    """Claim the notices that one message will tell. Empty if other messages have told them."""
    kind, player_id = job.data["kind"], str(job.player_id)
    if kind == "talk":
        return notices.claim(site, notices.of(site, player_id, kind, table.id), channel, job.id)
    waiting = table.waiting_for(player_id)
    with site.db.write(short=True):
        if kind == "reminder" and not notices.claim(site, [str(job.notice_id)], channel, job.id):
            return set()
        turns = notices.claim(site, [each.notice_key("turn") for each in waiting], channel, job.id)
        if kind == "reminder":
            return {str(job.notice_id), *turns}
        # The first word of a turn makes its reminder needless.
        told = [each.notice_key("reminder") for each in waiting if each.notice_key("turn") in turns]
        return turns | notices.claim(site, told, channel, job.id) if told else turns


def next_turn_message(site: Site, job: MailJob, table: Table) -> float | None:
    """When the job's reader is due to hear of a waiting turn on the job's channel, if at all."""
    turns = [board.notice_key("turn") for board in table.waiting_for(str(job.player_id))]
    queued = sa.select(JobRow.due_at).where(JobRow.notice_id.in_(turns), JobRow.kind == job.kind)
    return site.db.first(queued.order_by(JobRow.due_at))


def morning_of(digest: MailJob) -> float:
    """When a digest was first due. The job's own time moves with quiet hours and retries."""
    return float(str(digest.notice_id).rpartition(".")[2])


def _check_turn(
    site: Site, job: MailJob, table: Table, seat: Seat, inbox: bool, by_digest: bool, now: float
) -> str | None:
    assert seat.person is not None
    timekeeping.use_expected_deadlines(site, table, seat, now)
    kind, person, waiting = job.data["kind"], seat.person, table.waiting_for(str(job.player_id))
    own = [b for b in waiting if b.id == job.game_id and job.turn in (None, b.started.turn)]
    if kind == "reminder":
        # It is for all the turns that were waiting when it fell due.
        waiting = [b for b in waiting if b in own or (b.clock and b.clock.started < job.created_at)]
    if not waiting or not (own or len(table.boards) > 1):
        return "outdated"
    if kind == "turn" and inbox:
        leaves, latest = _leaves(site, table, seat), job.created_at + _longest_delay(site, table)
        _wait(min(leaves, latest) if own else leaves, now)
    if not seat.holiday_overruled:
        _keep_holiday(person, now)
    if by_digest and kind == "turn":
        _queue_digest(site, job, person, now)
        return "left to the digest"
    deadlines = [each.deadline for each in waiting if each.deadline]
    if by_digest and awake_at(person, _next_digest(person, job.created_at)) < min(deadlines):
        # The digest reminds them. The job is kept, in case a change of settings undoes that.
        _queue_digest(site, job, person, now)
        raise Later(max(now, *deadlines) + HOUR)
    return None


def _check_news(
    site: Site, job: MailJob, table: Table, person: Person, by_digest: bool, now: float
) -> str | None:
    """For an ending or talk at a running table, which any other message would carry too."""
    if not table.running:
        return "left to the result"
    _keep_holiday(person, now)
    if by_digest:
        _queue_digest(site, job, person, now)
        return "left to the digest"
    keep_quiet_hours(person, now)
    if next_turn_message(site, job, table) is not None:
        raise Later(now + HOUR / 4)
    return None


def _check_digest(site: Site, job: MailJob, person: Person, now: float) -> str | None:
    morning, player_id = morning_of(job), str(job.player_id)
    if _next_digest(person, morning - 1) != morning:
        _queue_digest(site, job, person, now, again=True)
        return "time zone changed"
    _wait(morning, now)
    running = listings.tables(site, player_id, status="active", limit=paging.MOST)["items"]
    seats = (table.seat_of(player_id) for table in running)
    if not running or (person.mail != "digest" and all(not s or s.mail != "digest" for s in seats)):
        return "outdated"
    _keep_holiday(person, now)
    keep_quiet_hours(person, now)
    _queue_digest(site, job, person, now)
    return None if notices.claim(site, [str(job.notice_id)], notices.MAIL, job.id) else "told"


def _queue_digest(
    site: Site, job: MailJob, person: Person, now: float, again: bool = False
) -> None:
    due = _next_digest(person, now)
    digest = Notice({"kind": "digest"}, job.player_id, key=f"digest.{job.player_id}.{due:.0f}")
    notices.store(site, digest, now, {notices.MAIL: due}, again)


def _next_digest(reader: Reader, now: float) -> float:
    zone = ZoneInfo(reader.timezone)
    today = datetime.fromtimestamp(now, zone).date()
    mornings = (datetime.combine(today + timedelta(n), DIGEST_TIME, zone) for n in (0, 1))
    return next(each.timestamp() for each in mornings if each.timestamp() > now)


def _keep_holiday(person: Person, now: float) -> None:
    if person.holiday and person.holiday["games"] == "wait":
        _wait(person.holiday["until"], now)


def _leaves(site: Site, table: Table, seat: Seat) -> float:
    """When someone who has moved on the web, or through the API, is taken to have gone."""
    return (seat.acted_at or 0) + _longest_delay(site, table)


def _longest_delay(site: Site, table: Table) -> float:
    """However short the turn, its message leaves the player most of it."""
    return min(site.settings.mail_delay_seconds, table.turn_seconds / 4)


def _wait(until: float, now: float) -> None:
    if until > now:
        raise Later(until)
