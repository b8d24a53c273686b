"""Following a system clock that has stepped back, so that nothing waits for a false future.

A jump ahead is an outage, which `games.uptime` gives back. This is the opposite, so a jump and its
recovery cancel out in either order.
"""

import logging
from typing import Any, cast

import sqlalchemy as sa

from lamapost_service.common.times import DAY
from lamapost_service.games import timekeeping
from lamapost_service.games.clocks import uptime
from lamapost_service.games.clocks.clock import Clock
from lamapost_service.jobs.queue import LEASE_SECONDS
from lamapost_service.site import Site
from lamapost_service.store import facts
from lamapost_service.store.models import (
    BoardRow,
    DeliveryRow,
    GameRow,
    JobRow,
    LeagueRow,
    SeatRow,
    WebhookRow,
)

log = logging.getLogger(__name__)


def notice(site: Site, now: float) -> None:
    """Call this before a change, so that no turn begins at a time that the site takes for past."""
    if abs(now - site.clock_checked_at) >= 1:
        if _stepped_from(site, now):
            _follow_step(site, now)
        elif site.clock_checked_at - now > uptime.GAP_SECONDS:
            mend_misdated(site, now)
        site.clock_checked_at = now


def mend_misdated(site: Site, now: float) -> None:
    """For a jump ahead that no sweep saw. It shows as jobs that were made in the future.

    It reads every job, so it is not for every sweep.
    """
    ahead = JobRow.created_at > now + uptime.GAP_SECONDS
    if not (jobs := site.db.all(sa.select(JobRow).where(ahead, JobRow.wake_at.is_not(None)))):
        return
    ticked = {job.game_id: job.created_at for job in jobs if job.kind == "tick"}
    with site.db.write():
        for game_id, before in ticked.items():
            _keep_time_left(site, GameRow.id == game_id, before, now)
        _wake_jobs(site, ahead, now)
        _bring_back_dates(site, now)


def after_job(site: Site, job_id: str, began: float, now: float) -> None:
    """A job that ran across a step has set its next try by the old time."""
    if began - now > uptime.GAP_SECONDS:
        _wake_jobs(site, JobRow.id == job_id, now)


def _stepped_from(site: Site, now: float) -> float | None:
    last = uptime.last_sweep(site)
    return last if last is not None and last - now > uptime.GAP_SECONDS else None


def _follow_step(site: Site, now: float) -> None:
    with site.db.write():
        # Writing first makes a second process wait here, and then find the work done.
        facts.put(site.db, "clock_stepped_back_at", now)
        if (before := _stepped_from(site, now)) is None:
            return
        _keep_time_left(site, GameRow.status == "active", before, now)
        _wake_jobs(site, sa.true(), now)
        _bring_back_dates(site, now)
        uptime.forget_after(site, now)
    log.warning("the system's clock stepped back %.0f s; every turn keeps its time", before - now)


def _keep_time_left(site: Site, games: sa.ColumnElement[bool], before: float, now: float) -> None:
    """Each game's tick then works out its deadline, and tells of it."""
    jumps = uptime.outages_since(site, now, before)
    columns = BoardRow.id, BoardRow.clock, GameRow.turn_seconds, GameRow.held_at
    query = sa.select(*columns).join_from(GameRow, BoardRow).where(games)
    query = query.order_by(GameRow.id).with_for_update()
    with site.db.write() as connection:
        for game_id, stored, turn_seconds, held_at in connection.execute(query).all():
            if not stored:
                continue
            clock = Clock(**cast(dict[str, Any], stored))
            in_a_jump = any(clock.started > (began + ended) / 2 for began, ended in jumps)
            timekeeping.give_back(site, clock, turn_seconds, before)
            if held_at:
                clock.stop(held_at, before)
            clock.step_back(before, now)
            # A turn that was mailed with a false deadline begins again, and so is mailed again.
            kept = None if in_a_jump and not held_at else vars(clock)
            connection.execute(sa.update(BoardRow).filter_by(id=game_id).values(clock=kept))


def _bring_back_dates(site: Site, now: float) -> None:
    """Those from which a wait is counted. To a wait of weeks, an hour or two makes no odds."""
    for column, slack in (
        (GameRow.held_at, 0),
        (SeatRow.acted_at, 0),
        (SeatRow.missed_at, 0),
        (JobRow.created_at, 0),
        (DeliveryRow.due_at, 0),
        (WebhookRow.backoff_until, 0),
        (WebhookRow.retry_after, DAY),
        (GameRow.created_at, DAY),
        (BoardRow.created_at, DAY),
        (GameRow.warned_at, DAY),
    ):
        ahead = sa.update(column.class_).where(column > now + slack)
        site.db.execute(ahead.values({column: now}))
    latest = now + LeagueRow.days_of_this_stage * DAY
    too_late = sa.update(LeagueRow).where(LeagueRow.stage_ends_at > latest + DAY)
    site.db.execute(too_late.values(stage_ends_at=latest))


def _wake_jobs(site: Site, jobs: sa.ColumnElement[bool], now: float) -> None:
    """A job that is woken early finds its own time again."""
    wake_at = sa.case((JobRow.lease.is_(None), now), else_=now + LEASE_SECONDS)
    waiting = sa.update(JobRow).where(jobs, JobRow.wake_at > now)
    site.db.execute(waiting.values(due_at=now, wake_at=wake_at))
