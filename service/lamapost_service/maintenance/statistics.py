"""How the whole site is doing. Read from the database, so every process gives the same."""

from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.common.values import JobKind
from lamapost_service.jobs.queue import POLICIES
from lamapost_service.notifications.outgoing_mail import health, unfetched
from lamapost_service.site import Site
from lamapost_service.store import counts, facts
from lamapost_service.store.models import ActionRow, JobRow, MuteRow


class JobStatistics(NamedTuple):
    due: int
    oldest_due_seconds: float
    set_aside: int
    failures: int


class Statistics(NamedTuple):
    moves: int
    bounced_addresses: int
    sweep_age_seconds: float | None
    mail_trouble_seconds: float
    mailbox_age_seconds: float | None
    unfetched_messages: int
    bounces: int
    unreached_players: int
    jobs: dict[JobKind, JobStatistics]


def read(site: Site, now: float) -> Statistics:
    by_kind = sa.select(JobRow.kind, sa.func.count(), sa.func.min(JobRow.due_at)).group_by("kind")
    waiting = by_kind.where(JobRow.due_at <= now, JobRow.wake_at.is_not(None))
    with site.db.read() as connection:
        moves = connection.execute(sa.select(sa.func.count()).select_from(ActionRow)).scalar_one()
        bounced = connection.scalar(sa.select(sa.func.count()).where(MuteRow.reason == "bounced"))
        due = {kind: (count, now - since) for kind, count, since in connection.execute(waiting)}
        aside = {r[0]: r[1] for r in connection.execute(by_kind.where(JobRow.wake_at.is_(None)))}
    of_jobs = {
        kind: JobStatistics(
            *due.get(kind, (0, 0)), aside.get(kind, 0), counts.get(site.db, f"failures.{kind}")
        )
        for kind in POLICIES
    }
    swept_at = facts.get(site.db, "swept_at")
    trouble = health.overall(site, now).out
    read_at = facts.get(site.db, "mailbox_read_at") if site.settings.imap_url else None
    return Statistics(
        moves=moves,
        bounced_addresses=bounced or 0,
        sweep_age_seconds=swept_at and abs(now - swept_at),
        mail_trouble_seconds=max(1, now - trouble.since) if trouble else 0,
        mailbox_age_seconds=read_at and now - read_at,
        unfetched_messages=unfetched.count(site),
        bounces=counts.get(site.db, "bounces"),
        unreached_players=len(health.failing(site, now)),
        jobs=of_jobs,
    )
