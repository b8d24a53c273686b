"""The events of all rounds of a match, as one list. A cursor has a position for each round."""

import heapq
from collections.abc import Collection
from itertools import islice

from lamapost_service.common import paging
from lamapost_service.games import event_log, matches, tables
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.table import Board, NumberedEvent, Table
from lamapost_service.site import Site
from lamapost_service.store.models import EventRow

# Every round has a copy of these, and the first has them all.
_TALK = ("message", "message_deleted")


def read(
    site: Site,
    player_id: str,
    match_id: str,
    after: str | None = None,
    limit: int = paging.MOST,
    types: Collection[str] = (),
    wait: float = 0,
) -> paging.Page[Event]:
    """Oldest first. With `wait`, the answer comes as soon as there is one of those `types`."""
    table = matches.table_of(site, player_id, match_id)
    starts = _ends(table) if after == "now" else _positions(table, after)

    def page_of(table: Table) -> paging.Page[Event]:
        seat = tables.reader(table, player_id)
        reader, ends = seat.seat if seat else None, _ends(table)

        def news(board: Board) -> list[tuple[Board, NumberedEvent]]:
            wanted = [EventRow.seq > starts.get(board.id, 0), EventRow.seq <= ends[board.id]]
            wanted += [EventRow.type.in_(types)] if types else []
            wanted += [] if board is table.first else [EventRow.type.not_in(_TALK)]
            found = event_log.stored(site, board, player_id, wanted, limit)
            return [(board, each) for each in found]

        found = list(islice(heapq.merge(*map(news, table.boards), key=_order), limit))
        reached = starts | {board.id: each.seq for board, each in found}
        last = ends if len(found) < limit else {id: reached.get(id, 0) for id in ends}
        items = [event_log.show(board, each, reader) for board, each in found]
        return {"items": items, "next": f"{match_id}-{'.'.join(map(str, last.values()))}"}

    if (page := page_of(table))["items"] or not wait:
        return page
    return event_log.wait_at_table(site, table, player_id, wait, page_of)


def _order(entry: tuple[Board, NumberedEvent]) -> tuple[float, bool]:
    return entry[1].at, entry[1].event["type"] == "match_finished"


def _ends(table: Table) -> dict[str, int]:
    return {board.id: event_log.end(board) for board in table.boards}


def _positions(table: Table, cursor: str | None) -> dict[str, int]:
    """A cursor from before the start has only the first round."""
    of, _, numbers = (cursor or f"{table.match_id}-0").rpartition("-")
    ends, given = _ends(table), numbers.split(".")
    found = dict(zip(ends, map(paging.position, given), strict=False))
    if of != table.match_id or len(given) > len(ends) or any(found[id] > ends[id] for id in found):
        raise paging.bad_cursor()
    return found
