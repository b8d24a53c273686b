"""Background work and mail, judged by what they have left in the database."""

from collections.abc import Iterator

from lamapost_service.games.clocks import uptime
from lamapost_service.health.findings import Finding, duration, error, ok, warning
from lamapost_service.jobs.queue import POLICIES
from lamapost_service.maintenance import statistics
from lamapost_service.notifications.outgoing_mail import health, unfetched
from lamapost_service.site import Site

_LATE_SECONDS = 60


def workers(site: Site, sweeping: bool | None = None, to_start: str = "") -> Iterator[Finding]:
    """A caller that can wait for the next sweep, and ask Redis, knows these two better."""
    now = statistics.read(site, site.now())
    if uptime.sweep_runs(site, site.now()) if sweeping is None else sweeping:
        yield ok("Beat sends the sweep, and a worker runs it.")
        yield from _late_queues(now)
    else:
        age = now.sweep_age_seconds
        last = "has never run" if age is None else f"last ran {duration(age)} ago"
        yield error(f"The sweep {last}. {to_start or 'See `lamapost doctor`.'}", "stopped")
    if aside := sum(each.set_aside for each in now.jobs.values()):
        yield warning(f"Jobs that failed too often: {aside}. See `lamapost jobs list`.", "jobs")


def mail(site: Site) -> Iterator[Finding]:
    now, settings = site.now(), site.settings
    seen = health.overall(site, now)
    if out := seen.out:
        lasted, said = duration(now - out.since), out.said.rstrip(".")
        if out.cause == "blocked":
            text = f"Providers have refused our mail for {lasted}: {said}."
            yield error(f"{text} Check SPF, DKIM and DMARC.", "mail_blocked")
        else:
            text = f"None has gone for {lasted}, and turns wait for it: {said}."
            yield error(f"{text} See `lamapost mail test`.", "mail_out")
    if back := seen.back:
        text = f"No reply has been read for {duration(now - back.since)}: {back.said.rstrip('.')}."
        yield error(f"{text} See `lamapost mail test`.", "mail_in")
    elif settings.smtp_url and not settings.imap_url and seen.received_at is None:
        text = "No reply has ever come in, and LAMAPOST_IMAP_URL is not set."
        yield warning(f"{text} Unless they come by SMTP, run `lamapost setup`.", "no_replies")
    if settings.imap_url and (count := unfetched.count(site)):
        yield warning(f"Messages that the mailbox will not hand over: {count}.", "unfetched")


def _late_queues(now: statistics.Statistics) -> Iterator[Finding]:
    waits = sorted(
        (each.oldest_due_seconds, POLICIES[kind].queue) for kind, each in now.jobs.items()
    )
    for queue, wait in {queue: wait for wait, queue in waits if wait > _LATE_SECONDS}.items():
        yield error(
            f"A job on the queue {queue} has waited {duration(wait)}. "
            f"Unless a backlog is clearing, start `lamapost worker --queue {queue}`.",
            "late",
        )
