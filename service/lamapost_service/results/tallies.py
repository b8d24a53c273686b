"""How often each player at a table has won, over the rematches that led to it."""

from collections import Counter, defaultdict
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.games.model.table import Table
from lamapost_service.site import Site
from lamapost_service.store.models import BoardRow, EventRow, GameRow, SeatRow


class Tally(NamedTuple):
    played: int
    # By seat. A shared win counts for each of its winners.
    wins: list[int]


class _Earlier(NamedTuple):
    id: str
    # The player's id or the bot's level, by seat.
    seats: list[str | None]


def of(site: Site, table: Table) -> Tally:
    """This table, once it is over, and those before it at which all of its people sat.

    A table that one of them missed is passed over, since it is not theirs to know of.
    """
    people = {seat.player_id for seat in table.seats if seat.player_id}
    earlier = [each for each in _chain(site, table.id, people) if people <= set(each.seats)]
    here = _players([seat.player_id or seat.level for seat in table.seats])
    wins = Counter(here[seat] for seat in table.winners)
    winners = _winners(site, [each.id for each in earlier])
    for each in earlier:
        there = _players(each.seats)
        wins.update(there[seat] for seat in winners[each.id])
    return Tally(len(earlier) + (table.status == "finished"), [wins[each] for each in here])


def place_in_series(site: Site, table: Table) -> int:
    """1, or 2 for a first rematch, and so on."""
    return len(_chain(site, table.id, {s.player_id for s in table.seats if s.player_id})) + 1


def _chain(site: Site, table_id: str, people: set[str]) -> list[_Earlier]:
    """A table names only the one after it, so the links are read together and followed here."""
    theirs = sa.select(SeatRow.game_id).where(SeatRow.player_id.in_(people))
    query = (
        sa.select(GameRow.rematch, GameRow.id, sa.func.coalesce(SeatRow.player_id, SeatRow.level))
        .join_from(GameRow, SeatRow)
        .where(GameRow.id.in_(theirs), GameRow.rematch.is_not(None))
        .order_by(SeatRow.seat)
    )
    before: dict[str, _Earlier] = {}
    with site.db.read() as connection:
        for rematch, its_id, player in connection.execute(query):
            before.setdefault(str(rematch), _Earlier(its_id, [])).seats.append(player)
    chain = []
    while link := before.pop(table_id, None):
        chain.append(link)
        table_id = link.id
    return chain


def _players(seats: list[str | None]) -> list[tuple[str | None, int]]:
    """Seats change between rematches. Bots of one level are told apart by their order."""
    return [(each, seats[:number].count(each)) for number, each in enumerate(seats)]


def _winners(site: Site, table_ids: list[str]) -> dict[str, list[int]]:
    """From each table's closing event, which spares loading its boards."""
    winners = defaultdict[str, list[int]](list)
    if table_ids:
        closing = sa.case((GameRow.match_id.is_(None), "game_finished"), else_="match_finished")
        after_last_turn = (EventRow.game_id == BoardRow.id) & (EventRow.seq > BoardRow.turn_event)
        query = (
            sa.select(GameRow.id, EventRow.data)
            .join_from(GameRow, BoardRow)
            .join(EventRow, after_last_turn)
            .where(GameRow.id.in_(table_ids), EventRow.type == closing)
        )
        with site.db.read() as connection:
            winners.update((row.id, row.data["winners"]) for row in connection.execute(query))
    return winners
