"""The `push` job. One for a player becomes one for each device, so that each is retried alone."""

import logging
from dataclasses import replace

import orjson

from lamapost_service.common.times import DAY
from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import Job, MailJob
from lamapost_service.jobs.notices import Notice, Outcome
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications.channel import Channel, Sent
from lamapost_service.notifications.push import encryption, messages, subscriptions
from lamapost_service.notifications.push.messages import Message
from lamapost_service.notifications.webhooks import pacing, sending, targets
from lamapost_service.notifications.webhooks.jobs import thread_for
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PushSubscriptionRow

log = logging.getLogger(__name__)

_GONE = (404, 410)
_NO_DEVICE = Outcome("dropped", "no device")
# Windows says 406 when it throttles.
_BUSY = (406, 408, 429)
# A phone that saves its battery wakes only for these.
_URGENT = ("turn", "reminder", "stand_in", "test")
# With a TTL of 0, a push is lost unless the device is online at that instant.
_SHORTEST_TTL = 60
# It keeps four topics for a device that is off and drops the rest, but 100 pushes without one.
_FCM = (".googleapis.com", ".google.com")
_KINDS = ("invitation", "turn", "reminder", "stand_in", "round", "result")


def send_test(site: Site, player_id: str, subscription_id: str, now: float) -> None:
    subscriptions.require(site, player_id, subscription_id)
    site.limits.spend("push_tests", player_id)
    data: MailPayload = {"kind": "test", "subscription": subscription_id}
    notices.store(site, Notice(data, player_id), now, {CHANNEL.name: now})


def _reaches(kind: str, person: Person, seat: Seat | None) -> bool:
    return "push" in person.channels and kind in _KINDS


def _send(site: Site, job: MailJob, table: Table | None, now: float) -> Outcome:
    player = people.get(site.db, str(job.player_id))
    if player.disabled_at or not (message := messages.write(site, job, table, player, now)):
        return Outcome("dropped", "not needed")
    if "subscription" in job.data:
        device = subscriptions.find(site, player.id, job.data["subscription"])
        return _deliver(site, job, device, message, now) if device else _NO_DEVICE
    devices = subscriptions.remaining(site, player.id)
    for each in devices:
        data: MailPayload = {**job.data, "subscription": each, "part_of": job.id}
        # By this id it replaces an older push about the same game that is still being retried.
        job_id = f"push.{each}.{_topic(site, each, message)}"
        part = Job("push", now, job.game_id, job.turn, player.id, data, job_id)
        queue.add(site, [replace(part, notice_id=job.notice_id)], now)
    return Outcome("pending") if devices else _NO_DEVICE


CHANNEL = Channel("push", _reaches, lambda *given: Sent(_send(*given)))


def _deliver(
    site: Site, job: MailJob, device: PushSubscriptionRow, message: Message, now: float
) -> Outcome:
    content = orjson.dumps({"title": message.title, "body": message.body, "url": message.url})
    headers = _headers(site, device, message, job.data["kind"], now)
    site.db.give_back()
    with thread_for(device.player_id, device.id, now):
        status, error, retry_after = sending.post(
            site.settings,
            device.endpoint,
            headers,
            encryption.encrypt(content, device.p256dh, device.auth),
        )
    if status in _GONE:
        subscriptions.lapse(site, device, now, renewable=True)
        return _NO_DEVICE
    subscriptions.note_attempt(site, device.id, error, now)
    may_pass = status is None or status in _BUSY or status >= 500
    # The last try ends the job, since an operator could do nothing with one that was set aside.
    tries_left = job.data["kind"] != "test" and job.attempts < queue.POLICIES["push"].attempts
    if may_pass and tries_left:
        asked = pacing.retry_after(retry_after, now) or 0
        # Such a wait counts as no try, so the job's age ends it.
        if asked > now + 2**job.attempts and now - job.created_at < DAY:
            raise queue.Later(asked)
        if now - job.created_at < DAY or not asked:
            raise queue.Retry(f"the push did not go: {error}")
    if not error:
        return Outcome("delivered")
    log.warning("push job %s is refused for good: %s", job.id, error)
    queue.count_failure(site, job)
    return Outcome("failed", error)


def _headers(
    site: Site, device: PushSubscriptionRow, message: Message, kind: str, now: float
) -> dict[str, str]:
    target = targets.parse(device.endpoint)
    topic = {} if target.host.endswith(_FCM) else {"Topic": _topic(site, device.id, message)}
    return {
        **topic,
        "Authorization": encryption.authorization(site, target, now),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(_SHORTEST_TTL, int(message.expires_at - now))),
        "Urgency": "high" if kind in _URGENT else "normal",
        "User-Agent": "lamapost",
    }


def _topic(site: Site, subscription_id: str, message: Message) -> str:
    """A push service can read it, so it shows neither the game nor who else plays in it.

    RFC 8030 allows 32 characters, and Apple takes only those that are whole base64url.
    """
    return encryption.base64url(site.sign("push topic", subscription_id, message.url)[:24])
