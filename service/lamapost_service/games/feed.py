"""Reading a player's feed: the events of all their games, in the order of their commits."""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.common import paging
from lamapost_service.games import event_log, storage
from lamapost_service.games.model.events import Event
from lamapost_service.site import Site
from lamapost_service.store import feeds, people
from lamapost_service.store.models import EventRow, FeedEntryRow

_ENTRIES = (
    event_log.EVENTS.add_columns(FeedEntryRow.position, FeedEntryRow.seat)
    .join(
        FeedEntryRow,
        (EventRow.game_id == FeedEntryRow.game_id) & (EventRow.seq == FeedEntryRow.seq),
    )
    .where(FeedEntryRow.player_id == sa.bindparam("player"))
    .where(FeedEntryRow.position > sa.bindparam("after"))
    .where(FeedEntryRow.position <= sa.bindparam("until"))
    .order_by(FeedEntryRow.position)
    .limit(sa.bindparam("most"))
)


def read(
    site: Site,
    player_id: str,
    after: str | None = None,
    limit: int = paging.MOST,
    types: Collection[str] = (),
    wait: float = 0,
) -> paging.Page[Event]:
    """With `wait`, the answer comes as soon as there is an event of one of those `types`."""
    end = feeds.end(site.db, player_id)
    start = end if after == "now" else paging.position(after)
    if start > end:
        raise paging.bad_cursor()

    def up_to(end: int) -> paging.Page[Event]:
        found = between(site, player_id, start, end, limit, types) if start < end else {}
        last = max(found) if len(found) == limit else end
        return {"items": list(found.values()), "next": str(last)}

    if (page := up_to(end))["items"] or not wait:
        return page
    return event_log.wait_for_items(
        site, player_id, wait, lambda: up_to(feeds.end(site.db, player_id))
    )


def between(
    site: Site, player_id: str, after: int, until: int, limit: int, types: Collection[str] = ()
) -> dict[int, Event]:
    """By position. A message that is deleted or hidden leaves a gap."""
    query = _ENTRIES.where(EventRow.type.in_(types)) if types else _ENTRIES
    span = {"player": player_id, "after": after, "until": until, "most": limit}
    with site.db.read() as connection:
        rows = connection.execute(query, span).all()
    games = storage.load_boards(site, {row.game_id for row in rows})
    # Someone who has given up their seat at a private table is not told who sits there now.
    open_to = {id for id, board in games.items() if board.table.is_open_to(player_id)}
    return {
        row.position: event_log.show(
            games[row.game_id], event_log.from_row(row), row.seat, named=row.game_id in open_to
        )
        for row in rows
    }


def without_names(event: Event) -> Event:
    """For a copy that is stored, which must not keep the name of a player who is deleted."""
    copy = event.copy()
    copy.pop("name", None)
    copy.pop("inviter", None)
    copy.pop("winner_names", None)
    return copy


def put_names_back(site: Site, player_id: str, events: Collection[Event]) -> None:
    """Give such copies the names that this player's feed has now."""
    games = storage.load_boards(site, {event["game"] for event in events})
    for event in events:
        table = games[event["game"]].table
        if speaker := event.get("player_id"):
            event["name"] = people.get(site.db, speaker).name
        event_log.add_names(table, event, table.is_open_to(player_id))
