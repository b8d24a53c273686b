"""One back-off for the whole site while our SMTP server takes no mail.

It is kept in the database, so that every worker holds to it and the metrics can show it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.common.values import MAIL_JOBS
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.outgoing_mail.delivery import Refused, ServerTrouble, Stuck
from lamapost_service.site import Site
from lamapost_service.store import facts
from lamapost_service.store.models import JobRow

log = logging.getLogger(__name__)

FIRST_WAIT = 2
LONGEST_WAIT = 600
# A refusal after signing in may be about a few mails only, which must not hold up the rest long.
LONGEST_WAIT_SIGNED_IN = 60
_FACT = "mail_server_trouble"
_HELD = "it waits for the mail server"


class Trouble(NamedTuple):
    settings: str
    since: float
    reason: str
    signed_in: bool
    last_job: str
    tried_at: float
    wait: float


def current(site: Site) -> Trouble | None:
    stored = facts.get(site.db, _FACT)
    return Trouble(*stored) if stored else None


def try_now(site: Site, now: float) -> None:
    """Cuts the wait short, for an operator who has just mended the mailbox."""
    waiting = JobRow.kind.in_(MAIL_JOBS), JobRow.wake_at > now, JobRow.lease.is_(None)
    failed = sa.update(JobRow).where(*waiting, JobRow.error.is_not(None))
    with site.db.write() as connection:
        if trouble := current(site):
            _store(site, trouble._replace(tried_at=now - LONGEST_WAIT))
            connection.execute(failed.values(due_at=now, wake_at=now))


@contextmanager
def backing_off(site: Site, job: MailJob, now: float) -> Iterator[None]:
    """Around a try to send. During trouble it lets one through at a time, and the rest stick."""
    if had_trouble := current(site) is not None:
        _take_turn(site, job, now)
    try:
        yield
    except ServerTrouble as fault:
        _note(site, job, fault, now)
        raise
    except (Stuck, Refused):
        # An answer about the recipient shows only that we can sign in.
        if (trouble := current(site)) and not trouble.signed_in:
            _end(site, now)
        raise
    if had_trouble:
        _end(site, now)


def _take_turn(site: Site, job: MailJob, now: float) -> None:
    with site.db.write():
        # New settings may have put it right, so they are tried at once.
        if (trouble := current(site)) is None or trouble.settings != _settings(site):
            return
        longest = LONGEST_WAIT_SIGNED_IN if trouble.signed_in else LONGEST_WAIT
        if trouble.tried_at <= now < trouble.tried_at + min(trouble.wait, longest):
            raise ServerTrouble(f"{_HELD}: {trouble.reason}", trouble.signed_in)
        # One mail that is refused again and again says nothing more about the server.
        if not (trouble.signed_in and trouble.last_job == job.id):
            wait = min(longest, 2 * trouble.wait)
            _store(site, trouble._replace(last_job=job.id, tried_at=now, wait=wait))


def _note(site: Site, job: MailJob, fault: ServerTrouble, now: float) -> None:
    fresh = Trouble(
        _settings(site), now, str(fault)[:300], fault.signed_in, job.id, now, FIRST_WAIT
    )
    with site.db.write():
        known = current(site)
        if known and known.settings == fresh.settings:
            _store(site, known._replace(reason=fresh.reason, signed_in=fresh.signed_in))
            return
        _store(site, fresh)
    log.error("the mail server takes no mail; `lamapost mail test` may say why: %s", fresh.reason)


def _end(site: Site, now: float) -> None:
    """The mail that only waited for this goes at once."""
    waiting = JobRow.kind.in_(MAIL_JOBS), JobRow.wake_at > now, JobRow.lease.is_(None)
    held = sa.update(JobRow).where(*waiting, JobRow.error.contains(_HELD))
    with site.db.write() as connection:
        if current(site) is None:
            return
        _store(site, None)
        connection.execute(held.values(due_at=now, wake_at=now, error=None))
    log.info("the mail server takes mail again")


def _store(site: Site, trouble: Trouble | None) -> None:
    facts.put(site.db, _FACT, list(trouble or ()))


def _settings(site: Site) -> str:
    given = site.settings.smtp_url, site.settings.mail_token_command, site.settings.mail_from
    return site.sign("mail settings", *map(str, given)).hex()[:16]
