"""What a chat is told of a match. People read it, so the rounds speak as one game."""

from collections.abc import Iterator, Mapping

import sqlalchemy as sa

from lamapost_service.games import tables
from lamapost_service.games.events import Event, seat_in
from lamapost_service.games.table import Table
from lamapost_service.notifications import gathering
from lamapost_service.site import Site
from lamapost_service.store.models import DeliveryRow, WebhookRow

# Every other type of event happens in all the rounds at once.
_OF_ONE_ROUND = ("action", "round_started", "round_ended", "deadline_changed")


def gather(
    site: Site, hook: WebhookRow, news: Mapping[int, Event], now: float
) -> Iterator[tuple[int, float]]:
    """Those of one change's events that the chat gets, by feed position, and when each is due."""
    games = {event["game"]: None for event in news.values()}
    by_id = {game: tables.look_at(site, game) for game in games}
    told = set()
    for position, event in news.items():
        table, kind = by_id[event["game"]], event["type"]
        # To a chat the match is the game, so whoever asked for a game's end hears of the match's.
        names = {kind, "game_finished"} if kind == "match_finished" else {kind}
        if hook.events is not None and names.isdisjoint(hook.events):
            continue
        if event["type"] == "invited" and table.seats[event["seat"]].player_id != hook.player_id:
            continue
        same = (table.match_id, kind, seat_in(event))
        if table.match_id is None or kind in _OF_ONE_ROUND:
            yield position, now
        elif kind != "game_finished" and same not in told:
            told.add(same)
            if kind != "your_turn":
                yield position, now
            elif not _turn_is_held(site, hook, table, now):
                yield position, now + gathering.hold(site, table, now)


def _turn_is_held(site: Site, hook: WebhookRow, table: Table, now: float) -> bool:
    """Such a message is not written yet, and will name every round that waits by then."""
    untried = sa.select(DeliveryRow.event).filter_by(
        webhook_id=hook.id, attempts=0, attempted_at=None
    )
    rounds = {each.id for each in table.boards}
    held = site.db.all(untried.where(DeliveryRow.due_at > now))
    return any(event["type"] == "your_turn" and event["game"] in rounds for event in held)
