"""A player's statistics. They are read from running totals, and never from the games."""

from typing import TypedDict

import sqlalchemy as sa

from lamapost_engine.bots import BOTS
from lamapost_service.common import paging
from lamapost_service.results import totals
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow, RatingRow, TotalRow


class HeadToHead(TypedDict):
    """Games with an opponent at the table, and how many each won. A shared win counts for both."""

    games: int
    wins: int
    their_wins: int


class Friend(HeadToHead):
    """The record against another person."""

    player_id: str
    name: str


class Statistics(TypedDict):
    """Over finished games, where a match counts as one."""

    games: int
    wins: int
    rounds: int
    went_out: int
    points_a_round: float | None
    against_bots: dict[str, HeadToHead]
    against_friends: list[Friend]
    ratings: list[int]


def get(
    site: Site, reader_id: str, player_id: str, most_friends: int | None = paging.MOST
) -> Statistics:
    """For a reader who is known to be allowed a look at this player.

    Others get no figure of a private game, whose result would show in the change that it makes.
    """
    totals.catch_up(site, player_id)
    sees_all = reader_id in (player_id, people.get(site.db, player_id).guardian_id)
    prefix = "" if sees_all else totals.PUBLIC
    # The games that the reader had a seat in are added, without counting the public ones twice.
    signs = {prefix + totals.ANYONE: 1} | (
        {} if sees_all else {reader_id: 1, prefix + reader_id: -1}
    )
    own = sa.select(TotalRow).filter_by(player_id=player_id)
    own = own.where(TotalRow.against.in_([*signs, *(prefix + level for level in BOTS)]))
    rows = {row.against: row for row in site.db.all(own)}

    def total(name: str) -> int:
        return sum(signs.get(against, 0) * getattr(row, name) for against, row in rows.items())

    rounds = total("rounds")
    return {
        "games": total("games"),
        "wins": total("wins"),
        "rounds": rounds,
        "went_out": total("went_out"),
        "points_a_round": round(total("points") / rounds, 1) if rounds else None,
        "against_bots": {level: _head_to_head(rows.get(prefix + level)) for level in BOTS},
        "against_friends": _friends(site, reader_id, player_id, most_friends),
        "ratings": site.db.first(sa.select(RatingRow.history).filter_by(player_id=player_id)) or [],
    }


def _head_to_head(row: TotalRow | None) -> HeadToHead:
    games, wins, their_wins = (row.games, row.wins, row.their_wins) if row else (0, 0, 0)
    return {"games": games, "wins": wins, "their_wins": their_wins}


def _friends(site: Site, reader_id: str, player_id: str, most: int | None) -> list[Friend]:
    """Who plays with whom is private, so another reader gets only the record against themselves."""
    query = (
        sa.select(PlayerRow.id, PlayerRow.name, TotalRow.games, TotalRow.wins, TotalRow.their_wins)
        .join_from(TotalRow, PlayerRow, PlayerRow.id == TotalRow.against)
        .where(TotalRow.player_id == player_id, people.is_visible_to(reader_id))
        .order_by(TotalRow.games.desc(), PlayerRow.name_key)
    )
    if reader_id != player_id:
        query = query.where(TotalRow.against == reader_id)
    with site.db.read() as connection:
        return [
            {"player_id": id, "name": name, "games": games, "wins": wins, "their_wins": theirs}
            for id, name, games, wins, theirs in connection.execute(query.limit(most))
        ]
