"""Each player's feed: their games' events, numbered in the order in which they were committed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.store.database import Database
from lamapost_service.store.models import FeedEntryRow, FeedRow
from lamapost_service.store.prepared import Prepared, Writes

CHANNEL = "lamapost_feed"
_END = Prepared(sa.select(FeedRow.position).filter_by(player_id=sa.bindparam("player")))


class Entry(NamedTuple):
    """An event, and the seat from which its reader sees it."""

    game_id: str
    seq: int
    seat: int | None


def append(db: Database, news: Mapping[str, Sequence[Entry]], writes: Writes) -> dict[str, int]:
    """Lock these players' feeds, and add their entries to `writes`. Gives each feed's new end."""
    values: dict[str, object] = {}
    for index, player_id in enumerate(sorted(news)):
        values |= {f"player{index}": player_id, f"count{index}": len(news[player_id])}
    with db.write() as connection:
        ends = {row[0]: row[1] for row in _advance(db.is_sqlite, len(news)).run(connection, values)}
        rows = [
            (player, position, *entry)
            for player, entries in news.items()
            for position, entry in enumerate(entries, ends[player] - len(entries) + 1)
        ]
    writes.insert(FeedEntryRow, ("player_id", "position", *Entry._fields), rows)
    return ends


def lock(db: Database, player_ids: Iterable[str]) -> None:
    """For a transaction that saves many games, so that it too takes the feeds in id order."""
    append(db, dict.fromkeys(player_ids, ()), Writes())


def end(db: Database, player_id: str) -> int:
    return db.value(_END, player=player_id) or 0


@cache
def _advance(is_sqlite: bool, players: int) -> Prepared:
    # Rows are locked in the order given, which is id order, so two games cannot deadlock on them.
    rows = ", ".join(f"(:player{index}, :count{index})" for index in range(players))
    notify = "" if is_sqlite else f", pg_notify('{CHANNEL}', player_id || ' ' || position)"
    upsert = sa.text(
        f"INSERT INTO feeds (player_id, position) VALUES {rows} ON CONFLICT (player_id) "
        f"DO UPDATE SET position = feeds.position + excluded.position "
        f"RETURNING player_id, position{notify}"
    )
    return Prepared(upsert.columns(*FeedRow.__table__.c))
