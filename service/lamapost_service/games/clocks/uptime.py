"""When lamapost was not running, so that the time can be given back to players."""

import logging

import sqlalchemy as sa

from lamapost_service.common.times import HOUR
from lamapost_service.games.clocks.clock import Clock, Span
from lamapost_service.site import Site
from lamapost_service.store import facts
from lamapost_service.store.models import FactRow, GameRow, JobRow, OutageRow
from lamapost_service.store.prepared import Prepared

log = logging.getLogger(__name__)

# A gap in the sweeps of this length is an outage for the whole site.
GAP_SECONDS = 60
# A shorter one is kept on record too, since it can be most of a short turn.
_SHORTEST_GAP_SECONDS = 3
_LONGEST_DOUBT = HOUR
# One row even with no outage, and even before the first sweep.
_SWEEP_AND_OUTAGES = Prepared(
    sa.select(FactRow.value, OutageRow.began_at, OutageRow.ended_at)
    .select_from(sa.select(sa.literal(1)).subquery())
    .outerjoin(FactRow, FactRow.name == "swept_at")
    .outerjoin(OutageRow, OutageRow.ended_at > sa.bindparam("since"))
)


def note_sweep(site: Site, now: float) -> None:
    """Note that the sweep runs. If it had not for a while, record that outage, once.

    A system clock that jumps ahead looks the same, and is treated the same.
    """
    last = last_sweep(site)
    if last is not None and now - last < 1:
        return
    with site.db.write() as connection:
        # Before the first sweep, the site has been down for as long as it has had games.
        last = last or connection.scalar(sa.select(sa.func.min(GameRow.created_at)))
        facts.put(site.db, "swept_at", now)
        if last is None or not _is_gap(site, now - last, _SHORTEST_GAP_SECONDS):
            return
        insert = site.db.upsert(OutageRow).values(began_at=last, ended_at=now)
        is_new = connection.scalar(insert.on_conflict_do_nothing().returning(OutageRow.began_at))
        if is_new and _is_gap(site, now - last):
            # Every game looks at its clock again, so that views show the new deadlines.
            idle = sa.update(JobRow).where(JobRow.kind == "tick", JobRow.wake_at > now)
            connection.execute(idle.where(JobRow.due_at > now).values(due_at=now, wake_at=now))
            log.warning(
                "no sweep ran for %.0f s, or the system's clock jumped ahead by that much; "
                "every turn keeps its time",
                now - last,
            )


def forget_after(site: Site, now: float) -> None:
    """The system's clock has stepped back, so what was noted of later times has not happened."""
    site.db.execute(sa.delete(OutageRow).where(OutageRow.ended_at > now))
    facts.put(site.db, "swept_at", now)


def last_sweep(site: Site) -> float | None:
    moment: float | None = facts.get(site.db, "swept_at")
    return moment


def sweep_runs(site: Site, now: float) -> bool:
    last = last_sweep(site)
    return last is not None and not _is_gap(site, abs(now - last))


def outages_since(site: Site, since: float, now: float) -> list[Span]:
    """Those on record, and one that the sweep has not yet come back to record."""
    rows = site.db.rows(_SWEEP_AND_OUTAGES, since=since)
    last = rows[0][0] or since
    recorded = [(began, ended) for _, began, ended in rows if ended is not None]
    if _is_gap(site, now - last, _SHORTEST_GAP_SECONDS):
        return [*recorded, (last, now)]
    return recorded


def end_of_wait(site: Site, since: float, seconds: float, now: float) -> float:
    """When lamapost will have been running for this long, if no further outage comes."""
    return Clock(since, stops=known_outages(site, since, now)).reaches(seconds)


def expiry_cutoff(site: Site, lifetime: float, now: float) -> float:
    """`end_of_wait` for a query: what has this lifetime is over once its date is at or before this.

    It is `now`, less the outages within the last `lifetime` of running.
    """
    cutoff = now
    for began, ended in sorted(known_outages(site, 0, now), reverse=True):
        if ended <= cutoff - lifetime:
            break
        cutoff -= ended - began
    return cutoff


def known_outages(site: Site, since: float, now: float) -> list[Span]:
    return outages_since(site, since, now) if last_sweep(site) else []


def surely_passed(site: Site, now: float) -> float:
    """`now` or, shortly after an outage, its start: the clock may only have jumped ahead.

    The doubt lasts as long as the outage did, and at most an hour.
    """
    outages = known_outages(site, now - _LONGEST_DOUBT, now)
    return min([now, *(began for began, ended in outages if now - ended < ended - began)])


def note_mailbox_read(site: Site, began_at: float) -> None:
    """Note that every reply which reached the mailbox before this moment has been dealt with."""
    facts.put(site.db, "mailbox_read_at", began_at)


def mailbox_read_since(site: Site, moment: float) -> bool:
    return not site.settings.imap_url or (facts.get(site.db, "mailbox_read_at") or 0) >= moment


def _is_gap(site: Site, seconds: float, over: float = GAP_SECONDS) -> bool:
    return seconds > max(over, 2 * site.settings.sweep_seconds)
