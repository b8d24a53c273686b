"""Who took part in a game, the final standings of a league, and the name of a removed member."""

import json
from collections import defaultdict
from fractions import Fraction
from typing import Any

import sqlalchemy as sa
from alembic import op

from lamapost_service.store.migrations import batches

revision = "17"
down_revision = "16"

_ROUTINE = {
    "on": {},
    "play": "if_only",
    "quit_at": 0,
    "stuck": "ask",
    "until": "game",
    "draw_above": 9,
}
# The seats of games that have yet to count for a rating or a league's result.
_UNSETTLED_SEATS = """
    SELECT s.*, g.routine, g.match_id, p.default_orders FROM seats s
    JOIN games g ON g.id = s.game_id JOIN players p ON p.id = s.player_id
    WHERE g.id IN :ids AND (
        g.status IN ('waiting', 'active')
        OR 'active' IN (SELECT status FROM games WHERE match_id = g.match_id)
        OR 'active' IN (SELECT status FROM leagues WHERE id = g.league_id)
        OR g.rated AND g.status = 'finished'
        AND (SELECT count(*) FROM rating_changes WHERE game_id = g.id) = 0
    )
"""


def upgrade() -> None:
    op.add_column(
        "seats", sa.Column("asked", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    for name in ("own_choices", "stand_in_choices"):
        op.add_column("seats", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("removed_as", sa.Text()))
    op.add_column("league_members", sa.Column("removed_as", sa.Text()))
    op.add_column(
        "league_tables", sa.Column("absent", sa.Text(), nullable=False, server_default="[]")
    )
    op.add_column("leagues", sa.Column("next_stage_at", sa.Double()))
    op.add_column("leagues", sa.Column("final_standings", sa.Text()))
    for games in batches.of_games("counting choices in games"):
        if seats := _rows(_UNSETTLED_SEATS, ids=[each["id"] for each in games]):
            _count_choices(seats)
    for league in _rows("SELECT id FROM leagues WHERE status = 'active'"):
        _mark_absent(league.id)
    _keep_removed_names()
    for league in _rows("SELECT id, status FROM leagues WHERE status IN ('finished', 'cancelled')"):
        final = json.dumps(_old_standings(league))
        _run(
            "UPDATE leagues SET final_standings = :final WHERE id = :id", final=final, id=league.id
        )


def _count_choices(seats: list[Any]) -> None:
    ids = list({each.game_id for each in seats})
    asked = defaultdict[tuple[str, int], set[int]](set)
    for told in _rows("SELECT * FROM events WHERE game_id IN :ids AND type = 'your_turn'", ids=ids):
        asked[told.game_id, told.only_seat].add(json.loads(told.data)["turn"])
    moves = defaultdict[tuple[str, int], list[Any]](list)
    for move in _rows("SELECT * FROM actions WHERE game_id IN :ids", ids=ids):
        moves[move.game_id, move.seat].append(move)
    update = sa.text(
        "UPDATE seats SET asked = :asked, own_choices = :own, stand_in_choices = :others "
        "WHERE game_id = :game AND seat = :seat"
    )
    counts = [_counts(s, asked[s.game_id, s.seat], moves[s.game_id, s.seat]) for s in seats]
    op.get_bind().execute(update, counts)


def _counts(seat: Any, asked: set[int], moves: list[Any]) -> dict[str, object]:
    """A stored move does not say whose orders made it, so a doubt goes in the player's favour."""
    # With routine, only a turn that was asked is a choice. Without, a quit may have been forced.
    choices = [m for m in moves if m.turn in asked or not (seat.routine or m.type == "quit")]
    own = sum(m.by == "player" for m in moves) + sum(m.by == "orders" for m in choices)
    left = (seat.orders, seat.lapsed_orders, seat.default_orders)
    has_orders = any(each and json.loads(each) != _ROUTINE for each in left)
    stood_in = seat.stand_in != "abandoned" and any(m.by == "stand_in" for m in moves)
    return {
        "game": seat.game_id,
        "seat": seat.seat,
        "asked": bool(asked) or stood_in,
        "own": max(own, int(has_orders)),
        "others": sum(m.by == "stand_in" for m in choices),
    }


def _mark_absent(league_id: str) -> None:
    finished = "SELECT * FROM league_tables WHERE league_id = :id AND status = 'finished'"
    for table in _rows(finished, id=league_id):
        seats = _rows(
            "SELECT s.player_id, s.asked, s.own_choices FROM seats s "
            "JOIN games g ON g.id = s.game_id WHERE g.id = :game OR g.match_id = :match",
            game=table.game_id,
            match=table.match_id or "",
        )
        silent = {s.player_id for s in seats if s.asked}
        silent -= {s.player_id for s in seats if s.own_choices}
        absent = json.dumps([each for each in json.loads(table.players) if each in silent])
        update = "UPDATE league_tables SET absent = :absent WHERE game_id = :game"
        _run(update, absent=absent, game=table.game_id)


def _keep_removed_names() -> None:
    _run(
        "UPDATE league_members SET removed_as = "
        "(SELECT name FROM players WHERE id = league_members.player_id) WHERE state = 'removed'"
    )
    for member in _rows("SELECT * FROM league_members WHERE removed_as IS NOT NULL"):
        _run(
            "UPDATE seats SET removed_as = :name WHERE player_id = :player "
            "AND (SELECT league_id FROM games WHERE id = seats.game_id) = :league",
            name=member.removed_as,
            player=member.player_id,
            league=member.league_id,
        )


def _old_standings(league: Any) -> list[dict[str, object]]:
    """By the rule of 1.1.0: the sum of the scores, and then the fewest points."""
    members = _rows(
        "SELECT * FROM league_members WHERE league_id = :id ORDER BY position", id=league.id
    )
    tables = _rows(
        "SELECT * FROM league_tables WHERE league_id = :id ORDER BY stage, number", id=league.id
    )
    listed = [each.player_id for each in members if each.player_id and each.state == "joined"]
    gone = {each.player_id for each in members if each.state in ("left", "removed")}
    scores, points = defaultdict[str, Fraction](Fraction), defaultdict[str, list[int]](list)
    for table in tables:
        players, result = json.loads(table.players), json.loads(table.points)
        listed += players
        for player, own in zip(players, result, strict=False):
            halves = 2 * sum(other > own for other in result) + result.count(own) - 1
            scores[player] += Fraction(halves, 2 * (len(result) - 1))
            points[player].append(own)
    order = {player: (-scores[player], sum(points[player])) for player in listed}
    ranks: dict[tuple[Fraction, int], int] = {}
    return [
        {
            "rank": (rank := ranks.setdefault(order[player], place)),
            "player_id": player,
            "tables": len(points[player]),
            "score": round(float(scores[player]), 3),
            "points": sum(points[player]),
            "withdrawn": player in gone,
            "missed": 0,
            "winner": league.status == "finished" and rank == 1 and bool(points[player]),
        }
        for place, player in enumerate(sorted(order, key=order.__getitem__), 1)
    ]


def _rows(query: str, **values: object) -> list[Any]:
    lists = [sa.bindparam("ids", expanding=True, type_=sa.Text)] if "ids" in values else []
    return list(op.get_bind().execute(sa.text(query).bindparams(*lists), values))


def _run(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)
