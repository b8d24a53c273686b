"""The life of a job: queued with a change, leased by a worker, then done, retried or set aside."""

import logging
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from lamapost_service.common.values import JobKind
from lamapost_service.jobs.job import FIELDS, AnyJob, Job
from lamapost_service.site import Site
from lamapost_service.store import counts
from lamapost_service.store.database import Database, new_id, once_per_dialect
from lamapost_service.store.models import JobRow
from lamapost_service.store.prepared import Prepared, insert_rows

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[Site, Job[Any], float], object]


class Policy(NamedTuple):
    queue: str
    attempts: int = 12
    longest_wait: float = 300


POLICIES: dict[JobKind, Policy] = {
    "tick": Policy("moves"),
    "rating": Policy("moves"),
    "league": Policy("moves"),
    "mail": Policy("mail", attempts=720, longest_wait=600),
    "invitation_mail": Policy("mail", attempts=720, longest_wait=600),
    "review": Policy("reviews"),
    "fan_out": Policy("moves"),
    "webhook": Policy("webhooks"),
    "push": Policy("webhooks", attempts=36, longest_wait=3600),
}
LEASE_SECONDS = 10
# How many jobs of a kind the sweep has out at once. A backlog waits in the database instead of
# in a worker's memory, and a bot's move is not queued behind all of it.
WINDOW = 200
# Ticks are so quick that a worker would run out of them between two sweeps.
_TICK_WINDOW = 600
# How long a batch keeps SQLite's write lock, which people's moves wait for.
_BATCH_SECONDS = 0.02
_RESEND_SECONDS = (2, 10, 30)
_FINISHED = object()
_COLUMNS = (*FIELDS, "wake_at")
_in_order = itemgetter(*_COLUMNS)


class Later(Exception):
    """Raised by a handler whose job should wait. It is no failure."""

    def __init__(self, until: float) -> None:
        self.until = until


class Retry(Exception):
    """Raised by a handler for a failure outside lamapost, which is logged with no traceback."""


def add(site: Site, new: Sequence[AnyJob], now: float) -> None:
    if not new:
        return
    with site.db.write() as connection:
        for job in new:
            _put(site.db).run(connection, _row(job, now))
        _send_after_commit(site, new, now)


def add_new(site: Site, new: Sequence[AnyJob], now: float) -> None:
    """For jobs that replace no other, in one statement."""
    rows = [_in_order(_row(job, now)) for job in new]
    with site.db.write() as connection:
        insert_rows(connection, JobRow, _COLUMNS, rows)
        _send_after_commit(site, new, now)


def _row(job: AnyJob, now: float) -> dict[str, object]:
    return {**vars(job), "created_at": now, "wake_at": job.due_at}


def _send_after_commit(site: Site, new: Sequence[AnyJob], now: float) -> None:
    for job in new:
        if job.due_at <= now:
            site.db.after_commit(partial(site.send_to_workers, job.kind, job.id))


def run(site: Site, job_id: str, handlers: Mapping[JobKind, Handler], now: float) -> None:
    """Do a job, unless it is gone, not due or in another worker's hands."""
    if job := _lease(site, job_id, now):
        _attempt(site, job, handlers, now)


def run_all(
    site: Site, job_ids: Sequence[str], handlers: Mapping[JobKind, Handler], now: float
) -> None:
    """As `run`, but several jobs may share their commits, so they must change only the database."""
    if len(job_ids) == 1:
        run(site, job_ids[0], handlers, now)
        return
    with site.db.write(short=True):
        leased = {each: _lease(site, each, now, _LEASE_UNTRIED) for each in sorted(job_ids)}
    left = [job for job_id in job_ids if (job := leased[job_id])]
    # On PostgreSQL, a batch would lock its tables and feeds out of order.
    with suppress(Exception):
        while left and site.db.is_sqlite:
            del left[: _do_some(site, left, handlers, now)]
    # After a fault or a worker's death each is tried alone, so only the one at fault is set aside.
    with site.db.keeping():
        for job in left:
            _attempt(site, job, handlers, now)
        for job_id in job_ids:
            if leased[job_id] is None:
                run(site, job_id, handlers, now)


def _do_some(
    site: Site, jobs: Sequence[AnyJob], handlers: Mapping[JobKind, Handler], now: float
) -> int:
    """In one transaction. Gives how many are done."""
    with site.db.write():
        done, enough = 0, time.monotonic() + _BATCH_SECONDS
        for job in jobs:
            handlers[job.kind](site, job, now)
            finish(site, job)
            done += 1
            if time.monotonic() > enough:
                break
    return done


def _attempt(site: Site, job: AnyJob, handlers: Mapping[JobKind, Handler], now: float) -> None:
    mine = {"job": job.id, "held": job.lease}
    try:
        if job.attempts > POLICIES[job.kind].attempts:
            raise Retry("its worker died before it was done")
        outcome = handlers[job.kind](site, job, now)
    except Later as later:
        wait = {"due_at": later.until, "wake_at": later.until, "attempts": job.attempts - 1}
        with site.db.write() as connection:
            connection.execute(_RELEASE.values(wait), mine)
    except Exception as fault:
        with site.db.write() as connection:
            connection.execute(_RELEASE.values(_after_failure(job, fault, now)), mine)
            count_failure(site, job)
    else:
        if outcome is not _FINISHED:
            finish(site, job)


def finish(site: Site, job: AnyJob) -> object:
    """A handler may call this in its last transaction and return its value, to save a commit."""
    site.db.write_one(_FINISH, {"job": job.id, "held": job.lease})
    return _FINISHED


def count_failure(site: Site, job: AnyJob) -> None:
    """For the metrics. A handler that deals with a failure itself calls this too."""
    counts.add_one(site.db, f"failures.{job.kind}")


def renew(site: Site, job_ids: Collection[str], now: float) -> None:
    """Keep the leases of jobs that are still being worked on."""
    held = sa.update(JobRow).where(JobRow.id.in_(job_ids), JobRow.lease.is_not(None))
    site.db.execute(held.values(wake_at=now + LEASE_SECONDS))


def mail_due_since(site: Site, notice_id: str) -> float | None:
    """When a notice's mail is or was due, unless its job is done or set aside."""
    due_at: float | None = site.db.value(_DUE_AT, id=notice_id)
    return due_at


def resend(
    site: Site,
    send: Callable[[JobKind, list[str]], object],
    now: float,
    queues: Collection[str] = (),
) -> bool:
    """Send each kind's ids of the jobs that are due and not leased. Say if some found no room.

    If sending raises, all stays due.
    """
    due = JobRow.wake_at <= now
    found: dict[JobKind, list[str]] = {}
    crowded = False
    with site.db.read() as connection:
        if not connection.scalar(sa.select(JobRow.id).where(due).limit(1)):
            return False
        sent = ~due & (JobRow.due_at <= now)
        query = sa.select(JobRow.kind, sa.func.count().filter(due), sa.func.count().filter(sent))
        query = query.where(JobRow.wake_at <= now + _RESEND_SECONDS[-1]).group_by(JobRow.kind)
        counted = {kind: (waiting, out) for kind, waiting, out in connection.execute(query)}
        for kind in (kind for kind, its in POLICIES.items() if not queues or its.queue in queues):
            waiting, out = counted.get(kind, (0, 0))
            room = max(0, (_TICK_WINDOW if kind == "tick" else WINDOW) - out)
            crowded = crowded or waiting > room
            if waiting and room:
                oldest = sa.select(JobRow.id).filter_by(kind=kind).where(due)
                found[kind] = list(connection.scalars(oldest.order_by(JobRow.wake_at).limit(room)))
    for each in found.items():
        send(*each)
    if found:
        _note_sent(site, [job_id for ids in found.values() for job_id in ids], now)
    return crowded


def _note_sent(site: Site, job_ids: list[str], now: float) -> None:
    # The longer a job has waited, the likelier it is queued already, so it is sent less often.
    soon, later, last = (now + seconds for seconds in _RESEND_SECONDS)
    again = sa.case((JobRow.due_at < now - 60, last), (JobRow.due_at < now - 10, later), else_=soon)
    still_due = sa.select(JobRow.id).where(JobRow.id.in_(job_ids), JobRow.wake_at <= now)
    free = JobRow.id.in_(still_due.with_for_update(skip_locked=True))
    site.db.execute(sa.update(JobRow).where(free).values(wake_at=again, lease=None))


_NOW = sa.bindparam("now", type_=sa.Double)
_JOB = JobRow.id == sa.bindparam("job")
_DUE_AT = Prepared(
    sa.select(JobRow.due_at).where(
        JobRow.notice_id == sa.bindparam("id"),
        JobRow.kind == "mail",
        JobRow.wake_at.is_not(None),
    )
)
_LEASING = (
    JobRow.__table__.update()
    .where(_JOB, JobRow.due_at <= _NOW, JobRow.wake_at.is_not(None))
    .where(JobRow.lease.is_(None) | (JobRow.wake_at <= _NOW))
    .values(attempts=JobRow.attempts + 1)
    .returning(*JobRow.columns(FIELDS))
)
_LEASE, _LEASE_UNTRIED = (
    Prepared(each, ["lease", "wake_at"]) for each in (_LEASING, _LEASING.filter_by(attempts=0))
)
# A job that was replaced meanwhile has lost this lease, and stays as its replacer left it.
_MINE = _JOB & (JobRow.lease == sa.bindparam("held"))
_RELEASE = sa.update(JobRow).where(_MINE).values(lease=None)
_FINISH = Prepared(JobRow.__table__.delete().where(_MINE))


@once_per_dialect
def _put(db: Database) -> Prepared:
    insert, columns = db.upsert(JobRow), JobRow.__table__.c.keys()
    fresh = {name: insert.excluded[name] for name in columns if name != "id"}
    return Prepared(insert.on_conflict_do_update(index_elements=["id"], set_=fresh), columns)


def _lease(site: Site, job_id: str, now: float, lease: Prepared = _LEASE) -> AnyJob | None:
    values = {"job": job_id, "now": now, "lease": new_id(), "wake_at": now + LEASE_SECONDS}
    return next((Job(*row) for row in site.db.write_one(lease, values)), None)


def _after_failure(job: AnyJob, fault: Exception, now: float) -> dict[str, object]:
    policy = POLICIES[job.kind]
    # Only the first line: a database goes on to quote the row, which may be a whole game.
    error = f"{type(fault).__name__}: {fault}".partition("\n")[0]
    error = error.encode("ascii", "backslashreplace").decode()
    error = " ".join(error.replace("\0", " ").split())[:300]
    if job.attempts >= policy.attempts:
        log.error(
            "%s job %s is set aside after %d tries: %s", job.kind, job.id, job.attempts, error
        )
        return {"wake_at": None, "error": error}
    log.warning(
        "%s job %s failed: %s", job.kind, job.id, error, exc_info=not isinstance(fault, Retry)
    )
    due_at = now + min(policy.longest_wait, 2**job.attempts)
    return {"due_at": due_at, "wake_at": due_at, "error": error}
