"""A player's devices. Each subscription ends with the token or sign-in that made it."""

from collections.abc import Collection
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.accounts.tokens import BROWSER_SECONDS, Caller
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import EndedPush
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications.webhooks import targets
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import PlayerRow, PushSubscriptionRow, TokenRow

MOST = 10


class Keys(TypedDict):
    p256dh: str
    auth: str


class Subscription(TypedDict):
    id: str
    endpoint: str
    label: str | None
    created_at: str
    attempted_at: str | None
    error: str | None


def create(
    site: Site,
    caller: Caller,
    now: float,
    endpoint: str,
    keys: Keys,
    label: str | None = None,
    replaces: Collection[str] = (),
) -> str:
    """Gives the id. An endpoint is one device, so it belongs to whoever posted it last."""
    try:
        targets.addresses(site.settings, targets.parse(endpoint))
    except InvalidField as refusal:
        raise InvalidField("endpoint", refusal.message, **refusal.facts) from None
    with site.db.write():
        ended = people.lock_living(site.db, caller.player_id).push_ended
        site.db.execute(sa.delete(PushSubscriptionRow).where(PushSubscriptionRow.id.in_(replaces)))
        owned = site.db.all(_of_player(caller.player_id))
        same = next((each for each in owned if each.endpoint == endpoint), None)
        if same is None and len(owned) >= MOST:
            full = N_("Notifications are on for %(most)d devices. Turn one off first.")
            raise InvalidField("endpoint", full, most=MOST)
        subscription_id = same.id if same else new_id()
        values = {
            "id": subscription_id,
            "player_id": caller.player_id,
            "token_id": caller.token_id,
            "label": label,
            "created_at": same.created_at if same else now,
            "attempted_at": None,
            "error": None,
            **keys,
        }
        insert = site.db.upsert(PushSubscriptionRow).values(endpoint=endpoint, **values)
        site.db.execute(insert.on_conflict_do_update(index_elements=["endpoint"], set_=values))
        people.set_channel(site.db, caller.player_id, "push", True)
        # A device whose sign-in has expired cannot be known again, so any new one stands for it.
        others = [each for each in ended if each["token_id"] not in (None, caller.token_id)]
        store_ended(site, caller.player_id, others)
        prolong_sign_in(site, caller, now)
    return subscription_id


def prolong_sign_in(site: Site, caller: Caller, now: float) -> None:
    """A browser that is in use keeps its sign-in, and so its push. An API token keeps its date."""
    sign_in = sa.update(TokenRow).filter_by(id=caller.token_id, browser=True)
    site.db.execute(sign_in.values(expires_at=now + BROWSER_SECONDS))


def lapse(site: Site, device: PushSubscriptionRow, now: float, renewable: bool = False) -> None:
    """End a subscription that its player still wants, and tell them."""
    player_id, endpoint = device.player_id, fingerprint(site, device.endpoint)
    ended: EndedPush = {
        "at": now,
        "device": device.label,
        "token_id": device.token_id if renewable else None,
        "endpoint": endpoint,
    }
    with site.db.write():
        player = people.get(site.db, player_id, lock=True)
        if find(site, player_id, device.id) is None:
            return
        end(site, player_id, device.id)
        store_ended(site, player_id, [*player.push_ended, ended][-MOST:])
        data: MailPayload = {"kind": "push_off", "endpoint": endpoint}
        notices.store(site, Notice(data, player_id), now)


def store_ended(site: Site, player_id: str, ended: list[EndedPush]) -> None:
    site.db.execute(sa.update(PlayerRow).filter_by(id=player_id).values(push_ended=ended))


def fingerprint(site: Site, endpoint: str) -> str:
    return site.sign("push endpoint", endpoint).hex()[:32]


def listing(
    site: Site, player_id: str, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Subscription]:
    order = PushSubscriptionRow.created_at, PushSubscriptionRow.id
    rows = site.db.all(paging.newest_first(_of_player(player_id), *order, after, limit))
    return paging.page(rows, limit, _show)


def find(site: Site, player_id: str, subscription_id: str) -> PushSubscriptionRow | None:
    return site.db.first(_of_player(player_id).filter_by(id=subscription_id))


def require(site: Site, player_id: str, subscription_id: str) -> None:
    if find(site, player_id, subscription_id) is None:
        raise ServiceError("not_found", N_("You have no such device."))


def delete(site: Site, player_id: str, subscription_id: str) -> None:
    require(site, player_id, subscription_id)
    end(site, player_id, subscription_id)


def end(site: Site, player_id: str, subscription_id: str) -> None:
    with site.db.write():
        people.get(site.db, player_id, lock=True)
        site.db.execute(sa.delete(PushSubscriptionRow).filter_by(id=subscription_id))
        remaining(site, player_id)


def remaining(site: Site, player_id: str) -> list[str]:
    """The ids of a player's subscriptions. If there are none, moves stop making jobs for them."""
    with site.db.write():
        people.get(site.db, player_id, lock=True)
        if not (ids := [each.id for each in site.db.all(_of_player(player_id))]):
            people.set_channel(site.db, player_id, "push", False)
    return ids


def note_attempt(site: Site, subscription_id: str, error: str | None, now: float) -> None:
    tried = sa.update(PushSubscriptionRow).filter_by(id=subscription_id)
    site.db.execute(tried.values(attempted_at=now, error=error))


def _of_player(player_id: str) -> sa.Select[PushSubscriptionRow]:
    return sa.select(PushSubscriptionRow).filter_by(player_id=player_id)


def _show(row: PushSubscriptionRow) -> Subscription:
    return {
        "id": row.id,
        "endpoint": row.endpoint,
        "label": row.label,
        "created_at": rfc3339(row.created_at),
        "attempted_at": rfc3339(row.attempted_at),
        "error": row.error,
    }
