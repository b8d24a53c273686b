"""The `push` job. One for a player becomes one for each device, so that each is retried alone."""

from dataclasses import replace

import orjson

from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import Job, MailJob
from lamapost_service.jobs.notices import Notice, Outcome
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications.channel import Channel
from lamapost_service.notifications.push import encryption, messages, subscriptions
from lamapost_service.notifications.push.messages import Message
from lamapost_service.notifications.webhooks import sending, targets
from lamapost_service.notifications.webhooks.jobs import thread_for
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PushSubscriptionRow

_GONE = (404, 410)
_NO_DEVICE = Outcome("dropped", "no device")
_BUSY = (408, 429)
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


CHANNEL = Channel("push", _reaches, _send)


def _deliver(
    site: Site, job: MailJob, device: PushSubscriptionRow, message: Message, now: float
) -> Outcome:
    content = orjson.dumps({"title": message.title, "body": message.body, "url": message.url})
    with thread_for(device.player_id, device.id, now):
        status, error, _ = sending.post(
            site.settings,
            device.endpoint,
            _headers(site, device, message, now),
            encryption.encrypt(content, device.p256dh, device.auth),
        )
    if status in _GONE:
        subscriptions.end(site, device.player_id, device.id)
        return _NO_DEVICE
    subscriptions.note_attempt(site, device.id, error, now)
    may_pass = status is None or status in _BUSY or status >= 500
    # The last try ends the job, since an operator could do nothing with one that was set aside.
    tries_left = job.data["kind"] != "test" and job.attempts < queue.POLICIES["push"].attempts
    if may_pass and tries_left:
        raise queue.Retry(f"the push did not go: {error}")
    return Outcome("failed", error) if error else Outcome("delivered")


def _headers(
    site: Site, device: PushSubscriptionRow, message: Message, now: float
) -> dict[str, str]:
    return {
        "Authorization": encryption.authorization(site, targets.parse(device.endpoint), now),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "Topic": _topic(site, device.id, message),
        "TTL": str(max(0, int(message.expires_at - now))),
        "User-Agent": "lamapost",
    }


def _topic(site: Site, subscription_id: str, message: Message) -> str:
    """A push service can read it, so it shows neither the game nor who else plays in it.

    RFC 8030 allows 32 characters, and Apple takes only those that are whole base64url.
    """
    return encryption.base64url(site.sign("push topic", subscription_id, message.url)[:24])
