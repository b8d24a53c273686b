"""Sending what webhooks are due."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs.job import Job, MailJob
from lamapost_service.jobs.notices import Outcome
from lamapost_service.jobs.payloads import WebhookPayload
from lamapost_service.jobs.queue import Later
from lamapost_service.notifications.channel import Channel, Sent
from lamapost_service.notifications.webhooks import deliveries, formats, sending, subscriptions
from lamapost_service.site import Site

THREADS_AN_OWNER = 3
# After this long a backlog goes to the end of the queue, and a worker that is stopping can stop.
_STINT_SECONDS = 2

_lock = threading.Lock()
_owners_by_busy_webhook: dict[str, str] = {}


def deliver(site: Site, job: Job[WebhookPayload], now: float) -> None:
    """Send what one webhook is due, one at a time."""
    owner, webhook = str(job.player_id), job.data["webhook"]
    stop = time.monotonic() + _STINT_SECONDS
    with thread_for(owner, webhook, now):
        while time.monotonic() < stop and (
            delivery := deliveries.claim(site, owner, webhook, site.now())
        ):
            headers, body, along = formats.request(site, delivery, site.now())
            outcome = sending.post(site.settings, formats.url(delivery), headers, body)
            deliveries.record(site, delivery, outcome, site.now(), along)
    subscriptions.schedule(site, owner, webhook, site.now())


@contextmanager
def thread_for(owner: str, webhook: str, now: float) -> Iterator[None]:
    """One thread a webhook and a few an owner, so that hanging receivers leave the rest free."""
    with _lock:
        busy = _owners_by_busy_webhook
        if webhook in busy or list(busy.values()).count(owner) >= THREADS_AN_OWNER:
            raise Later(now + 1)
        busy[webhook] = owner
    try:
        yield
    finally:
        with _lock:
            del busy[webhook]


def _reaches(kind: str, person: Person, seat: Seat | None) -> bool:
    return kind == "events" and "webhook" in person.channels


def _send(site: Site, job: MailJob, table: Table | None, now: float) -> Sent:
    """Each event becomes a delivery, which has tries and an outcome of its own."""
    owed = deliveries.fan_out(site, str(job.player_id), job.data["span"], now)
    return Sent(Outcome("delivered") if owed else Outcome("dropped", "not needed"))


CHANNEL = Channel("webhook", _reaches, _send)
