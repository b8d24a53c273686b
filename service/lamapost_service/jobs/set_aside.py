"""Jobs that failed too often, and wait for the operator."""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.errors import ServiceError
from lamapost_service.jobs.job import FIELDS, AnyJob, Job
from lamapost_service.site import Site
from lamapost_service.store.models import JobRow

_ASIDE = JobRow.wake_at.is_(None)


def listing(site: Site) -> list[AnyJob]:
    query = sa.select(*JobRow.columns(FIELDS)).where(_ASIDE)
    with site.db.read() as connection:
        return [Job(*row) for row in connection.execute(query.order_by(JobRow.created_at))]


def retry(site: Site, job_ids: Collection[str] | None, now: float) -> int:
    """Give these jobs, or with None all, a fresh set of tries. Gives how many."""
    return _apply(site, sa.update(JobRow).values(due_at=now, wake_at=now, attempts=0), job_ids)


def drop(site: Site, job_ids: Collection[str] | None) -> int:
    """A game would stall without its tick, so that one can only be tried again."""
    if ticks := [
        job.id for job in listing(site) if job.kind == "tick" and job.id in (job_ids or ())
    ]:
        raise ServiceError("forbidden", f"{ticks[0]} keeps a game going: retry it instead.")
    return _apply(site, sa.delete(JobRow).where(JobRow.kind != "tick"), job_ids)


def _apply(site: Site, change: sa.Update | sa.Delete, job_ids: Collection[str] | None) -> int:
    if job_ids is not None:
        change = change.where(JobRow.id.in_(job_ids))
    with site.db.write() as connection:
        changed = set(connection.scalars(change.where(_ASIDE).returning(JobRow.id)))
        if missing := sorted(set(job_ids or ()) - changed):
            raise ServiceError("not_found", f"No job {missing[0]!r} is set aside.")
    return len(changed)
