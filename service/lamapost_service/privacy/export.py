"""All that is kept about a player, to take away."""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict

import orjson
import sqlalchemy as sa

from lamapost_engine.json_types import OrdersJson, RecordJson
from lamapost_service.accounts import directory, profiles, tokens
from lamapost_service.common import paging
from lamapost_service.games import event_log, listings, matches, views
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.view_types import View
from lamapost_service.leagues import views as leagues
from lamapost_service.notifications.push import subscriptions as push
from lamapost_service.results import records
from lamapost_service.site import Site
from lamapost_service.store.models import WebhookRow


class ExportedWebhook(TypedDict):
    id: str
    url: str
    format: str
    events: list[str] | None


class ExportedGame(TypedDict):
    view: View
    orders: OrdersJson | None
    events: list[Event]
    record: RecordJson | None


class Export(TypedDict):
    player: profiles.Me
    rating: directory.PublicPlayer
    tokens: list[tokens.Token]
    webhooks: list[ExportedWebhook]
    push_subscriptions: list[push.Subscription]
    blocked: list[directory.PublicPlayer]
    games: Iterator[ExportedGame]
    matches: Iterator[matches.MatchView]
    leagues: Iterator[leagues.League]


def export(site: Site, player_id: str, now: float) -> Iterator[bytes]:
    """JSON, in pieces. Each game is read only when the one before it has been taken."""
    return _as_json(_gather(site, player_id, now))


def _as_json(parts: Export) -> Iterator[bytes]:
    # SQLAlchemy names columns with a subclass of str, which orjson takes only when told to.
    encode = partial(orjson.dumps, option=orjson.OPT_NON_STR_KEYS)
    for index, (name, part) in enumerate(parts.items()):
        yield (b"," if index else b"{") + encode(name) + b":"
        if isinstance(part, Iterator):
            yield b"["
            yield from (
                (b"," if number else b"") + encode(each) for number, each in enumerate(part)
            )
            yield b"]"
        else:
            yield encode(part)
    yield b"}\n"


def _gather(site: Site, player_id: str, now: float) -> Export:
    """Games are as the player may see them."""
    hooks = site.db.all(sa.select(WebhookRow).where(WebhookRow.player_id == player_id))
    games = paging.walk(partial(listings.games, site, player_id))
    return {
        "player": profiles.me(site, player_id, now),
        "rating": directory.card(site, player_id),
        "tokens": paging.everything(partial(tokens.listing, site, player_id)),
        "webhooks": [
            {"id": each.id, "url": each.url, "format": each.format, "events": each.events}
            for each in hooks
        ],
        "push_subscriptions": paging.everything(partial(push.listing, site, player_id)),
        "blocked": paging.everything(partial(directory.blocked, site, player_id)),
        "games": (_game(site, player_id, view) for view in games),
        "matches": paging.walk(partial(listings.match_views, site, player_id)),
        "leagues": paging.walk(partial(leagues.listing, site, player_id)),
    }


def _game(site: Site, player_id: str, view: View) -> ExportedGame:
    return {
        "view": view,
        "orders": views.private(site, player_id, view["id"]).orders,
        "events": paging.everything(partial(event_log.of_game, site, player_id, view["id"])),
        "record": records.get(site, player_id, view["id"]) if view["winners"] else None,
    }
