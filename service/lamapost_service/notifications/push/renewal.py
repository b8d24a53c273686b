"""Keeping push alive, and telling the player when it ends though they did not turn it off."""

from typing import Literal

import sqlalchemy as sa

from lamapost_service.accounts.tokens import Caller
from lamapost_service.common.times import DAY
from lamapost_service.notifications.push import subscriptions
from lamapost_service.notifications.push.subscriptions import Keys
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow, PushSubscriptionRow, TokenRow

SHOWN_FOR = 14 * DAY


def renew(
    site: Site, caller: Caller, now: float, endpoint: str | None = None, keys: Keys | None = None
) -> Literal["on", "off", "stale"]:
    """Take what a browser's subscription is now. For `stale`, it should make a new one.

    A browser in which the player has not turned push on, or has turned it off, stays `off`.
    """
    own = site.db.all(sa.select(PushSubscriptionRow).filter_by(token_id=caller.token_id))
    player = people.get(site.db, caller.player_id)
    ended = [each for each in player.push_ended if each["token_id"] == caller.token_id]
    if not (own or ended):
        return "off"
    dead = [each["endpoint"] for each in ended]
    if not (endpoint and keys) or subscriptions.fingerprint(site, endpoint) in dead:
        return "stale"
    if all((each.endpoint, each.auth) != (endpoint, keys["auth"]) for each in own):
        label = own[0].label if own else ended[-1]["device"]
        replaced = [each.id for each in own if each.endpoint != endpoint]
        subscriptions.create(site, caller, now, endpoint, keys, label, replaced)
    subscriptions.prolong_sign_in(site, caller, now)
    return "on"


def prune(site: Site, now: float) -> None:
    """Call this before expired tokens are deleted, which would take their subscriptions unseen."""
    expired = sa.select(PushSubscriptionRow).join(TokenRow).where(TokenRow.expires_at <= now)
    for device in site.db.all(expired):
        subscriptions.lapse(site, device, now)
    for player_id in site.db.all(sa.select(PlayerRow.id).where(PlayerRow.push_ended != [])):
        with site.db.write():
            ended = people.get(site.db, player_id, lock=True).push_ended
            recent = [each for each in ended if now - each["at"] < SHOWN_FOR]
            if recent != ended:
                subscriptions.store_ended(site, player_id, recent)
