"""A player's webhooks. What is sent to them is in `deliveries`."""

import base64
from collections.abc import Collection
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import rights
from lamapost_service.accounts.tokens import Caller
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import WebhookPayload
from lamapost_service.notifications.webhooks import pacing, targets
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import DeliveryRow, TokenRow, WebhookRow

FORMATS = ("json", "discord", "slack", "ntfy")
# People read the other formats, and would not want a message for every card.
CHAT_EVENTS = ("your_turn", "reminder", "invited", "game_finished", "message")
MOST = 10


class Webhook(TypedDict):
    id: str
    url: str
    format: str
    events: list[str] | None
    active: bool
    created_at: str
    failing_since: str | None
    token_id: str | None


class MadeWebhook(Webhook):
    secret: str


class Changes(TypedDict, total=False):
    url: str
    format: str
    # None is the format's usual choice.
    events: Collection[str] | None
    active: bool


def create(
    site: Site,
    caller: Caller,
    now: float,
    url: str,
    format: str = "json",
    events: Collection[str] | None = None,
) -> MadeWebhook:
    """The answer has the secret, which nothing shows again."""
    rights.require(site, caller.player_id, "programs")
    targets.addresses(site.settings, targets.parse(url))
    outlives_token = caller.may("account") and caller.client_id is None
    insert = sa.insert(WebhookRow).values(
        id=(webhook_id := new_id()),
        player_id=caller.player_id,
        token_id=None if outlives_token else caller.token_id,
        url=url,
        format=format,
        events=_chosen(events, format),
        created_at=now,
    )
    count = sa.select(sa.func.count()).where(WebhookRow.player_id == caller.player_id)
    with site.db.write() as connection:
        people.lock_living(site.db, caller.player_id)
        if connection.execute(count).scalar_one() >= MOST:
            raise InvalidField(
                "url", N_("You have %(most)d webhooks. Delete one first."), most=MOST
            )
        site.db.execute(insert)
        note_hooked(site, caller.player_id)
        return {**get(site, caller, webhook_id), "secret": secret(site, webhook_id)}


def listing(
    site: Site, caller: Caller, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Webhook]:
    query = _visible(caller)
    rows = site.db.all(
        paging.newest_first(query, WebhookRow.created_at, WebhookRow.id, after, limit)
    )
    return paging.page(rows, limit, _show)


def get(site: Site, caller: Caller, webhook_id: str) -> Webhook:
    return _show(owned(site, caller, webhook_id))


def edit(site: Site, caller: Caller, webhook_id: str, changes: Changes, now: float) -> Webhook:
    hook = owned(site, caller, webhook_id)
    if moved := changes.get("url", hook.url) != hook.url:
        if caller.client_id and hook.token_id != caller.token_id:
            # It would go on getting the player's news after they had unlinked it.
            raise ServiceError(
                "forbidden", N_("An app can change the URL only of its own webhooks.")
            )
        targets.addresses(site.settings, targets.parse(changes["url"]))
    with site.db.write():
        hook = owned(site, caller, webhook_id, lock=True)
        format = changes.get("format", hook.format)
        events = _chosen(changes.get("events", hook.events), format)
        site.db.execute(_update(hook).values(format=format, events=events))
        if "active" in changes:
            switch(site, hook, changes["active"], now)
        if moved:
            _move(site, hook, changes["url"], now)
        return get(site, caller, webhook_id)


def switch(site: Site, hook: WebhookRow, active: bool, now: float) -> None:
    """Switching off gives up what is pending. Events are not kept for a webhook that is off."""
    if active != (hook.disabled_at is None):
        values = {"disabled_at": None, **pacing.HEALTHY} if active else {"disabled_at": now}
        site.db.execute(_update(hook).values(values))
        site.db.execute(_update_pending(hook).values(status="failed", due_at=None))
        note_hooked(site, hook.player_id)


def delete(site: Site, caller: Caller, webhook_id: str) -> None:
    with site.db.write() as connection:
        owned(site, caller, webhook_id, lock=True)
        connection.execute(sa.delete(WebhookRow).filter_by(id=webhook_id))
        note_hooked(site, caller.player_id)


def key(site: Site, webhook_id: str) -> bytes:
    return site.sign("webhook", webhook_id)


def secret(site: Site, webhook_id: str) -> str:
    return "whsec_" + base64.b64encode(key(site, webhook_id)).decode()


def hosts(site: Site, player_id: str) -> list[str]:
    """The hosts alone, because the rest of a URL is often a secret."""
    urls = site.db.all(sa.select(WebhookRow.url).filter_by(player_id=player_id))
    return sorted({targets.parse(url).host for url in urls})


def owned(site: Site, caller: Caller, webhook_id: str, lock: bool = False) -> WebhookRow:
    """The owner's row is the lock for all of their webhooks and deliveries."""
    if lock:
        people.get(site.db, caller.player_id, lock=True)
    if (hook := site.db.first(_visible(caller).filter_by(id=webhook_id))) is None:
        raise ServiceError("not_found", N_("You have no such webhook."))
    return hook


def living(player_id: str, now: float) -> sa.Select[WebhookRow]:
    """A query that leaves out those whose token has expired and is not pruned yet."""
    expired = sa.exists().where(TokenRow.id == WebhookRow.token_id, TokenRow.expires_at <= now)
    return sa.select(WebhookRow).filter_by(player_id=player_id).where(~expired)


def note_hooked(site: Site, player_id: str) -> None:
    on = site.db.first(sa.select(WebhookRow.id).filter_by(player_id=player_id, disabled_at=None))
    people.set_channel(site.db, player_id, "webhook", on is not None)


def schedule(site: Site, player_id: str, webhook_id: str, now: float) -> None:
    """Set the webhook's job for its next try, if it is owed anything."""
    soonest = sa.select(sa.func.min(DeliveryRow.due_at)).filter_by(webhook_id=webhook_id)
    with site.db.write() as connection:
        people.get(site.db, player_id, lock=True)
        hook = site.db.first(living(player_id, now).filter_by(id=webhook_id))
        if hook and (due_at := connection.scalar(soonest)) is not None:
            due_at = max(due_at, pacing.held_until(hook))
            data: WebhookPayload = {"webhook": webhook_id}
            job = Job("webhook", due_at, player_id=player_id, data=data, id=f"webhook.{webhook_id}")
            queue.add(site, [job], now)


def _move(site: Site, hook: WebhookRow, url: str, now: float) -> None:
    """Nothing that the old receiver did holds up the new one."""
    site.db.execute(_update(hook).values(url=url, retry_after=None, **pacing.HEALTHY))
    site.db.execute(_update_pending(hook).where(DeliveryRow.attempts > 0).values(due_at=now))
    schedule(site, hook.player_id, hook.id, now)


def _visible(caller: Caller) -> sa.Select[WebhookRow]:
    query = sa.select(WebhookRow).filter_by(player_id=caller.player_id)
    return query if caller.may("account") else query.filter_by(token_id=caller.token_id)


def _chosen(events: Collection[str] | None, format: str) -> list[str] | None:
    wanted = events or (None if format == "json" else CHAT_EVENTS)
    return list(dict.fromkeys(wanted)) if wanted else None


def _update(hook: WebhookRow) -> sa.Update:
    return sa.update(WebhookRow).filter_by(id=hook.id)


def _update_pending(hook: WebhookRow) -> sa.Update:
    return sa.update(DeliveryRow).filter_by(webhook_id=hook.id, status="pending")


def _show(hook: WebhookRow) -> Webhook:
    return {
        "id": hook.id,
        "url": hook.url,
        "format": hook.format,
        "events": hook.events,
        "active": hook.disabled_at is None,
        "created_at": rfc3339(hook.created_at),
        "failing_since": rfc3339(hook.failing_since),
        "token_id": hook.token_id,
    }
