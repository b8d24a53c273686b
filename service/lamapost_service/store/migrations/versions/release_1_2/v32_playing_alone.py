"""The daily deal, each player's running totals, and their latest ratings."""

import json
from collections import Counter, defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from lamapost_service.store.migrations import batches

revision = "32"
down_revision = "31"

_COUNTS = ("games", "wins", "their_wins", "rounds", "went_out", "points")
_ADD = f"""
INSERT INTO totals (player_id, against, {", ".join(_COUNTS)})
VALUES (:player_id, :against, {", ".join(f":{name}" for name in _COUNTS)})
ON CONFLICT (player_id, against) DO UPDATE
SET {", ".join(f"{name} = totals.{name} + excluded.{name}" for name in _COUNTS)}
"""
_SEATS = """
SELECT s.game_id, s.seat, s.level, s.player_id FROM seats s
LEFT JOIN players p ON p.id = s.player_id WHERE s.game_id IN :ids AND p.deleted_at IS NULL
"""
_BOARDS = "SELECT table_id, state FROM boards WHERE table_id IN :ids"
_RATED = "SELECT player_id, rating FROM ratings WHERE player_id > :after ORDER BY 1 LIMIT 250"
_LATEST_CHANGES = """
SELECT c.change FROM seats s JOIN games g ON g.id = s.game_id
JOIN rating_changes c ON c.game_id = s.game_id AND c.player_id = s.player_id
WHERE s.player_id = :player ORDER BY g.finished_at DESC, g.id LIMIT 100
"""


def upgrade() -> None:
    op.add_column("games", sa.Column("daily", sa.Text()))
    op.add_column(
        "games", sa.Column("uncounted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    where = sa.text("uncounted")
    op.create_index(
        "ix_games_uncounted", "games", ["id"], sqlite_where=where, postgresql_where=where
    )
    op.add_column("ratings", sa.Column("history", sa.Text(), nullable=False, server_default="[]"))
    op.create_table(
        "daily_deals",
        sa.Column("date", sa.Text(), primary_key=True),
        sa.Column("secrets", sa.Text(), nullable=False),
        sa.Column("expert", sa.Integer(), nullable=False),
    )
    op.create_table(
        "daily_entries",
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("date", sa.Text(), primary_key=True),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("points", sa.Integer()),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_daily_entries_date_points", "daily_entries", ["date", "points"])
    op.create_table(
        "totals",
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("against", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in _COUNTS),
        sqlite_with_rowid=False,
    )
    for games in batches.of_games("adding up statistics", "status = 'finished'"):
        _add_up(games)
    _trace_ratings()


def _add_up(games: list[sa.RowMapping]) -> None:
    ids = [each["id"] for each in games]
    seats, rounds = defaultdict[str, list[Any]](list), defaultdict[str, list[Any]](list)
    for seat in _rows(_SEATS, ids=ids):
        seats[seat.game_id].append(seat)
    for board in _rows(_BOARDS, ids=ids):
        rounds[board.table_id] += json.loads(board.state)["rounds"]
    totals = defaultdict[tuple[str, str], Counter[str]](Counter)
    for game in games:
        played, present = rounds[game["id"]], seats[game["id"]]
        final = _match_points(played) if game["match_id"] else played[-1][4]
        won = {each.level or each.player_id for each in present if final[each.seat] == min(final)}
        for seat in (each for each in present if each.player_id):
            own = {
                "games": 1,
                "wins": int(seat.player_id in won),
                "rounds": len(played),
                "went_out": sum(each[1] == seat.seat for each in played),
                "points": sum(max(0, each[3][seat.seat]) for each in played),
            }
            for against in {"", *(s.level or s.player_id for s in present if s is not seat)}:
                counts = {**own, "their_wins": int(against in won)}
                totals[seat.player_id, against].update(counts)
                if game["visibility"] == "public":
                    totals[seat.player_id, f"public:{against}"].update(counts)
    if rows := [{"player_id": p, "against": a, **counts} for (p, a), counts in totals.items()]:
        op.get_bind().execute(sa.text(_ADD), rows)


def _match_points(rounds: list[Any]) -> list[int]:
    """A stored round is its number, who went out, the hands, the changes and the points."""
    points = [sum(each) for each in zip(*(each[4] for each in rounds), strict=True)]
    for seat in (each[1] for each in rounds if each[1] is not None):
        points[seat] -= 10 if points[seat] >= 10 else min(1, points[seat])
    return points


def _trace_ratings() -> None:
    """Back from each present rating, through the changes that led to it."""
    update, after = sa.text("UPDATE ratings SET history = :history WHERE player_id = :player"), ""
    while rated := _rows(_RATED, after=after):
        for player, rating in rated:
            history = [rating]
            for (change,) in _rows(_LATEST_CHANGES, player=player):
                history.insert(0, history[0] - change)
            op.get_bind().execute(update, {"history": json.dumps(history), "player": player})
        after = rated[-1].player_id


def _rows(query: str, **values: object) -> list[Any]:
    lists = [sa.bindparam("ids", expanding=True, type_=sa.Text)] if "ids" in values else []
    return list(op.get_bind().execute(sa.text(query).bindparams(*lists), values))
