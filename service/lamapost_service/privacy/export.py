"""All that is kept about a player, to take away."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from typing import TypedDict

import orjson
import sqlalchemy as sa

from lamapost_engine.json_types import OrdersJson, RecordJson
from lamapost_service.accounts import directory, profiles, tokens
from lamapost_service.common import paging
from lamapost_service.games import event_log, listings, matches, views
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.table import Board
from lamapost_service.games.model.view_types import View
from lamapost_service.leagues import views as leagues
from lamapost_service.moderation import reports
from lamapost_service.notifications.push import subscriptions as push
from lamapost_service.results import daily_results, records, statistics
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import WebhookRow

# Counted by their numbers, which run at about twice the count. This bounds an export's memory.
_EVENTS_AT_ONCE = 20_000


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


class ExportedChild(TypedDict):
    """All that is kept about a child of yours."""

    player: profiles.Me
    tokens: list[tokens.Token]
    push_subscriptions: list[push.Subscription]
    reports: list[reports.Report]
    games: Iterator[ExportedGame]
    matches: Iterator[matches.MatchView]
    statistics: statistics.Statistics


class Export(TypedDict):
    player: profiles.Me
    rating: directory.PublicPlayer
    tokens: list[tokens.Token]
    webhooks: list[ExportedWebhook]
    push_subscriptions: list[push.Subscription]
    reports: list[reports.Report]
    blocked: list[directory.PublicPlayer]
    games: Iterator[ExportedGame]
    matches: Iterator[matches.MatchView]
    statistics: statistics.Statistics
    daily_deals: list[daily_results.DailyEntry]
    leagues: Iterator[leagues.League]
    children: Iterator[ExportedChild]


def export(site: Site, player_id: str, now: float) -> Iterator[bytes]:
    """JSON, in pieces. Games are read a few at a time, as the pieces are taken."""
    return chain(_as_json(_gather(site, player_id, now)), [b"\n"])


def _as_json(value: object) -> Iterator[bytes]:
    if isinstance(value, Iterator):
        yield b"["
        for number, each in enumerate(value):
            if number:
                yield b","
            yield from _as_json(each)
        yield b"]"
    elif isinstance(value, Mapping) and any(isinstance(each, Iterator) for each in value.values()):
        for index, (name, part) in enumerate(value.items()):
            yield (b"," if index else b"{") + orjson.dumps(name) + b":"
            yield from _as_json(part)
        yield b"}"
    else:
        # SQLAlchemy names columns with a subclass of str, which orjson takes only when told to.
        yield orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


def _gather(site: Site, player_id: str, now: float) -> Export:
    hooks = site.db.all(sa.select(WebhookRow).where(WebhookRow.player_id == player_id))
    return {
        **_as_player(site, player_id, now),
        "rating": directory.card(site, player_id, player_id),
        "webhooks": [
            {"id": each.id, "url": each.url, "format": each.format, "events": each.events}
            for each in hooks
        ],
        "blocked": paging.everything(partial(directory.blocked, site, player_id)),
        "daily_deals": daily_results.entries(site, player_id),
        "leagues": paging.walk(partial(leagues.listing, site, player_id)),
        "children": (_as_player(site, c.id, now) for c in people.children(site.db, player_id)),
    }


def _as_player(site: Site, player_id: str, now: float) -> ExportedChild:
    """What even a child has. Games are as the player may see them."""
    batches = _batches(paging.walk(partial(listings.own_boards, site, player_id)))
    return {
        "player": profiles.me(site, player_id, now),
        "tokens": paging.everything(partial(tokens.listing, site, player_id)),
        "reports": reports.sent_by(site, player_id),
        "push_subscriptions": paging.everything(partial(push.listing, site, player_id)),
        "games": (game for boards in batches for game in _games(site, player_id, boards)),
        "statistics": statistics.get(site, player_id, player_id, most_friends=None),
        "matches": paging.walk(partial(listings.match_views, site, player_id)),
    }


def _batches(boards: Iterator[Board]) -> Iterator[list[Board]]:
    batch, size = [], 0
    for board in boards:
        batch.append(board)
        size += board.last_event
        if size >= _EVENTS_AT_ONCE or len(batch) == paging.MOST:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _games(site: Site, player_id: str, boards: list[Board]) -> Iterator[ExportedGame]:
    events = event_log.of_boards(site, player_id, boards)
    written = records.of_boards(site, [each for each in boards if each.status == "finished"])
    for board in boards:
        seat = board.table.seat_of(player_id)
        yield {
            "view": views.seen_by(player_id, board),
            "orders": views.private_of(board, seat).orders if seat else None,
            "events": events[board.id],
            "record": written.get(board.id),
        }
