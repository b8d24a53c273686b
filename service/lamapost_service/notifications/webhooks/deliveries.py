"""What each webhook is owed: queued, tried on a schedule, and listed for its owner.

A webhook has one job however much it is owed, so a dead receiver's backlog costs the queue nothing.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Literal, NamedTuple, TypedDict, get_args

import sqlalchemy as sa

from lamapost_service.accounts.tokens import Caller
from lamapost_service.common import paging
from lamapost_service.common.times import HOUR, rfc3339
from lamapost_service.common.values import DeliveryStatus, NoticeStatus
from lamapost_service.errors import ServiceError
from lamapost_service.games import feed
from lamapost_service.games.model.events import Event
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import FeedSpan
from lamapost_service.notifications.webhooks import chats, pacing, targets
from lamapost_service.notifications.webhooks.subscriptions import (
    living,
    note_hooked,
    owned,
    schedule,
    switch,
)
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import DeliveryRow, PlayerRow, WebhookRow

# Seconds before each retry. Together they are just over pacing.PATIENCE_SECONDS.
WAITS = (2, 10, 30, 120, 600, HOUR / 2, HOUR, 2 * HOUR, 3 * HOUR, *[6 * HOUR] * 11)
TRY_SECONDS = 10
# Deliveries that have waited this long are a backlog.
_LATE_SECONDS = 60
STATUSES = get_args(DeliveryStatus)


class TestEvent(TypedDict):
    id: str
    game: None
    type: Literal["test"]
    at: str


class Delivery(TypedDict):
    id: str
    event: Event | TestEvent
    status: DeliveryStatus
    attempts: int
    response_status: int | None
    error: str | None
    created_at: str
    attempted_at: str | None
    next_attempt_at: str | None


class Sendable(NamedTuple):
    """A delivery, and all that it takes to send it."""

    id: str
    event: Event | TestEvent
    webhook_id: str
    url: str
    format: str
    owner_id: str
    owner_name: str
    locale: str


class _Owed(NamedTuple):
    id: str
    event: Event | TestEvent
    due_at: float


class Outcome(NamedTuple):
    response_status: int | None
    # None if the receiver took it.
    error: str | None
    # The header, as it came.
    retry_after: str | None = None


_SENDABLE = (
    sa.select(DeliveryRow.id, DeliveryRow.event, WebhookRow.id, WebhookRow.url, WebhookRow.format)
    .add_columns(PlayerRow.id, PlayerRow.name, PlayerRow.locale)
    .join_from(DeliveryRow, WebhookRow)
    .join(PlayerRow)
)


def fan_out(site: Site, player_id: str, span: FeedSpan, now: float) -> bool:
    """Owe a span of a player's feed to each of their webhooks. A second run adds nothing.

    Gives whether any webhook wanted any of it.
    """
    after, until, wanted = span["after"], span["until"], False
    news = feed.between(site, player_id, after, until, until - after)
    kept = {at: feed.without_names(event) for at, event in news.items()}
    switched_on = living(player_id, now).filter_by(disabled_at=None)
    with site.db.write():
        if people.get(site.db, player_id, lock=True).disabled_at:
            return False
        if not (hooks := site.db.all(switched_on)):
            # The last one has ended with its token.
            note_hooked(site, player_id)
        for hook in hooks:
            due = _wanted(site, hook, news, now)
            if owed := [_Owed(f"{hook.id}{at:08x}", kept[at], due_at) for at, due_at in due]:
                _owe(site, hook, owed, now)
                wanted = True
    return wanted


def send_test(site: Site, caller: Caller, webhook_id: str, now: float) -> Delivery:
    site.limits.spend("webhook_tests", caller.player_id)
    event: TestEvent = {"id": new_id(), "game": None, "type": "test", "at": rfc3339(now)}
    delivery_id = new_id()
    with site.db.write():
        hook = _end_backoff(site, caller, webhook_id)
        _owe(site, hook, [_Owed(delivery_id, event, now)], now)
        return _get(site, hook, delivery_id)


def send_again(
    site: Site, caller: Caller, webhook_id: str, delivery_id: str, now: float
) -> Delivery:
    """Start a delivery's schedule over, under the same id."""
    site.limits.spend("webhook_tests", caller.player_id)
    again = sa.update(DeliveryRow).filter_by(id=delivery_id, webhook_id=webhook_id)
    again = again.values(status="pending", attempts=0, due_at=now)
    with site.db.write():
        hook = _end_backoff(site, caller, webhook_id)
        if not site.db.execute(again):
            raise ServiceError("not_found", N_("This webhook has no such delivery."))
        schedule(site, caller.player_id, webhook_id, now)
        return _get(site, hook, delivery_id)


def listing(
    site: Site,
    caller: Caller,
    webhook_id: str,
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[Delivery]:
    query = sa.select(DeliveryRow).filter_by(webhook_id=webhook_id)
    hook = owned(site, caller, webhook_id)
    rows = site.db.all(
        paging.newest_first(query, DeliveryRow.created_at, DeliveryRow.id, after, limit)
    )
    _name(site, hook.player_id, rows)
    return paging.page(rows, limit, partial(_show, hook))


def claim(site: Site, player_id: str, webhook_id: str, now: float) -> Sendable | None:
    """Take a delivery that is due. If no outcome is recorded, it falls due again."""
    due = _SENDABLE.where(DeliveryRow.webhook_id == webhook_id, DeliveryRow.due_at <= now)
    # Retries go first, so that a receiver that refuses each event once ends the backoff each time.
    first = due.order_by(DeliveryRow.attempts == 0, DeliveryRow.due_at, DeliveryRow.id).limit(1)
    with site.db.write() as connection:
        people.get(site.db, player_id, lock=True)
        hook = site.db.first(living(player_id, now).filter_by(id=webhook_id))
        if hook is None or now < pacing.held_until(hook):
            return None
        while row := connection.execute(first.add_columns(DeliveryRow.attempted_at)).first():
            delivery = Sendable(*row[:-1])
            event = delivery.event
            if row[-1] or hook.format == "json" or event["type"] != "your_turn":
                break
            if not chats.is_told(site, hook, delivery.id, event["game"], now):
                break
            connection.execute(sa.delete(DeliveryRow).filter_by(id=delivery.id))
        else:
            return None
        taken = sa.update(DeliveryRow).filter_by(id=delivery.id)
        connection.execute(taken.values(due_at=now + TRY_SECONDS + WAITS[0], attempted_at=now))
    _name(site, player_id, [delivery])
    return delivery


def backlog(site: Site, delivery: Sendable, now: float) -> list[Sendable]:
    """The webhook's other deliveries that are due and late, oldest first."""
    late = _SENDABLE.where(
        DeliveryRow.webhook_id == delivery.webhook_id,
        DeliveryRow.due_at <= now,
        DeliveryRow.created_at <= now - _LATE_SECONDS,
    )
    oldest = late.order_by(DeliveryRow.created_at, DeliveryRow.id).limit(paging.DEFAULT)
    with site.db.read() as connection:
        found = [Sendable(*row) for row in connection.execute(oldest)]
    _name(site, delivery.owner_id, found)
    return found


def record(
    site: Site, delivery: Sendable, outcome: Outcome, now: float, along: Collection[str] = ()
) -> None:
    """`along` are the ids of others that went in the same request. They share only its success."""
    with site.db.write():
        people.get(site.db, delivery.owner_id, lock=True)
        hook = site.db.first(sa.select(WebhookRow).filter_by(id=delivery.webhook_id))
        attempts = site.db.first(sa.select(DeliveryRow.attempts).filter_by(id=delivery.id))
        if hook is None or attempts is None:
            return
        retry = outcome.error and hook.disabled_at is None and attempts < len(WAITS)
        values = {
            "status": "pending" if retry else "failed" if outcome.error else "delivered",
            "due_at": now + WAITS[attempts] if retry else None,
            "attempts": DeliveryRow.attempts + 1,
            "attempted_at": now,
            "response_status": outcome.response_status,
            "error": outcome.error,
        }
        tried = [delivery.id] if outcome.error else [delivery.id, *along]
        site.db.execute(sa.update(DeliveryRow).where(DeliveryRow.id.in_(tried)).values(values))
        if hook.format != "json" and not retry:
            status: NoticeStatus = "failed" if outcome.error else "delivered"
            notices.record(site, delivery.id, notices.Outcome(status, outcome.error))
        # The URL may have been changed during the try.
        if hook.url == delivery.url:
            _note_health(site, hook, outcome, now)


def _note_health(site: Site, hook: WebhookRow, outcome: Outcome, now: float) -> None:
    update, status = sa.update(WebhookRow).filter_by(id=hook.id), outcome.response_status
    if outcome.error:
        health = pacing.after_failure(hook, status, now)
        asked = pacing.retry_after(outcome.retry_after, now)
        site.db.execute(update.values(retry_after=asked, **health))
        if hook.disabled_at is None and pacing.is_hopeless(health, status, now):
            _switch_off(site, hook, now)
    elif hook.failing_since:
        site.db.execute(update.values(**pacing.HEALTHY))


def _end_backoff(site: Site, caller: Caller, webhook_id: str) -> WebhookRow:
    """Whoever has mended their receiver need not wait. Its own Retry-After still holds."""
    hook = owned(site, caller, webhook_id, lock=True)
    site.db.execute(sa.update(WebhookRow).filter_by(id=hook.id).values(backoff_until=None))
    return owned(site, caller, webhook_id)


def _wanted(
    site: Site, hook: WebhookRow, news: Mapping[int, Event], now: float
) -> Iterable[tuple[int, float]]:
    """Positions in the feed, and when each is due."""
    if hook.format != "json":
        return chats.gather(site, hook, news, now)
    return [(at, now) for at, e in news.items() if hook.events is None or e["type"] in hook.events]


def _owe(site: Site, hook: WebhookRow, owed: list[_Owed], now: float) -> None:
    fresh = {"webhook_id": hook.id, "status": "pending", "attempts": 0, "created_at": now}
    rows = [each._asdict() | fresh for each in owed]
    with site.db.write() as connection:
        connection.execute(site.db.upsert(DeliveryRow).on_conflict_do_nothing(), rows)
        schedule(site, hook.player_id, hook.id, now)


def _switch_off(site: Site, hook: WebhookRow, now: float) -> None:
    switch(site, hook, False, now)
    # The host alone, because the rest of a URL is often a secret.
    host = targets.parse(hook.url).host
    notices.store(site, Notice({"kind": "webhook_off", "host": host}, hook.player_id), now)


def _get(site: Site, hook: WebhookRow, delivery_id: str) -> Delivery:
    (row,) = site.db.all(sa.select(DeliveryRow).where(DeliveryRow.id == delivery_id))
    _name(site, hook.player_id, [row])
    return _show(hook, row)


def _name(site: Site, owner_id: str, deliveries: Iterable[DeliveryRow | Sendable]) -> None:
    stored: Iterable[Event | TestEvent] = (each.event for each in deliveries)
    if events := [event for event in stored if event["type"] != "test"]:
        feed.put_names_back(site, owner_id, events)


def _show(hook: WebhookRow, row: DeliveryRow) -> Delivery:
    return {
        "id": row.id,
        "event": row.event,
        "status": row.status,
        "attempts": row.attempts,
        "response_status": row.response_status,
        "error": row.error,
        "created_at": rfc3339(row.created_at),
        "attempted_at": rfc3339(row.attempted_at),
        "next_attempt_at": rfc3339(row.due_at and max(row.due_at, pacing.held_until(hook))),
    }
