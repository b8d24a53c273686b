"""What a chat is told of a match. People read it, so the rounds speak as one game."""

from collections.abc import Iterator, Mapping

from lamapost_service.games import tables
from lamapost_service.games.model.events import Event, seat_in
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.notifications import policy
from lamapost_service.site import Site
from lamapost_service.store.models import WebhookRow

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
            yield (
                position,
                now + (policy.batch_delay(site, table, now) if kind == "your_turn" else 0),
            )


def is_told(site: Site, hook: WebhookRow, delivery_id: str, game_id: str, now: float) -> bool:
    """Whether other messages have named every turn that waits. If not, this one takes them all."""
    table = tables.look_at(site, game_id)
    if len(table.boards) == 1:
        return False
    turns = {each.notice_key("turn"): each for each in table.waiting_for(hook.player_id)}
    for key, board in turns.items():
        notices.store(site, Notice({"kind": "turn"}, hook.player_id, board.id, key=key), now, {})
    return not notices.claim(site, turns, f"webhook.{hook.id}", delivery_id)
