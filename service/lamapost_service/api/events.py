"""Following what happens."""

from typing import TypedDict

from lamapost_service.api import queries
from lamapost_service.api.operations import Call, Operation
from lamapost_service.common.paging import Page
from lamapost_service.games import event_log, feed, match_events
from lamapost_service.games.model.events import Event


class EventList(TypedDict):
    """Events, oldest first."""

    items: list[Event]
    next: str


@Operation("GET", "/events", {200: EventList}, ("read",), query=queries.Events())
def get_feed(call: Call) -> Page[Event]:
    """Follow all of your games.

    Pass `next` as `after`, and nothing is missed or repeated. With `wait`, the answer comes as
    soon as there is news.
    """
    return feed.read(call.site, call.player, **call.query)


@Operation(
    "GET",
    "/games/{id}/events",
    {200: EventList},
    ("read",),
    query=queries.Events(),
    open_to="watchers",
)
def list_game_events(call: Call, id: str) -> Page[Event]:
    """List one game's events, oldest first.

    Pass `next` as `after`, and nothing is missed or repeated. `wait` works as on the feed, for
    spectators too.
    """
    return event_log.of_game(call.site, call.reader, id, **call.query)


@Operation(
    "GET",
    "/matches/{id}/events",
    {200: EventList},
    ("read",),
    query=queries.Events(),
    open_to="watchers",
)
def list_match_events(call: Call, id: str) -> Page[Event]:
    """List the events of all rounds of a match, oldest first.

    It works as for one game, with cursors of its own. A message comes once. Whatever else happens
    to the whole table comes once for each round, as on the feed.
    """
    return match_events.read(call.site, call.reader, id, **call.query)


@Operation("GET", "/games/{id}/recent", {200: Page[Event]}, ("read",))
def list_recent_events(call: Call, id: str) -> Page[Event]:
    """List what happened since you last took a turn in person.

    It starts with that turn, and includes what your orders and the stand-in played.
    """
    return {"items": event_log.since_last_turn(call.site, call.player, id), "next": None}
