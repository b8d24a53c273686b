"""How far each channel has told each player of a table."""

import json
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

from lamapost_service.store.migrations import batches

revision = "25"
down_revision = "24"

_RUNNING = """
SELECT seats.game_id, seats.player_id, seats.seat, boards.id, boards.seats, boards.finished_at
FROM seats JOIN boards ON boards.table_id = seats.game_id
WHERE seats.game_id IN :ids AND seats.player_id IS NOT NULL
ORDER BY seats.game_id, seats.player_id, boards.number
"""
_NEXT_MOVE = "SELECT min(at) FROM events WHERE game_id = :id AND seq > :seq AND type = 'action'"
_ENDING = "SELECT max(seq) FROM events WHERE game_id = :id AND type = 'round_ended'"

_Row = sa.Row[*tuple[Any, ...]]


def upgrade() -> None:
    marks = op.create_table(
        "news_marks",
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("channel", sa.Text(), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    for games in batches.of_games("marking what players have seen", "status = 'active'"):
        _mark(marks, [each["id"] for each in games])


def _mark(marks: sa.Table, ids: list[str]) -> None:
    rows, query = [], sa.text(_RUNNING).bindparams(sa.bindparam("ids", expanding=True))
    found = op.get_bind().execute(query, {"ids": ids}).all()
    for (game_id, player_id), boards in groupby(found, lambda row: (row[0], row[1])):
        state = json.dumps({"until": _old_news(list(boards)), "introduced_by": "upgrade"})
        for channel in ("mail", "push"):
            rows.append(
                {"game_id": game_id, "player_id": player_id, "channel": channel, "state": state}
            )
    if rows:
        op.bulk_insert(marks, rows)


def _old_news(boards: list[_Row]) -> list[int]:
    """For each board, the turn that the player last answered there.

    A round of a match that ended before their last move at the table is old up to its ending.
    """
    moved_at = max(map(_last_own_move, boards)) if any(b.finished_at for b in boards) else 0
    return [
        _scalar(_ENDING, id=b.id) if b.finished_at and b.finished_at < moved_at else _answered(b)
        for b in boards
    ]


def _answered(board: _Row) -> int:
    return int(json.loads(board.seats)[board.seat].get("seen_event", 0))


def _last_own_move(board: _Row) -> float:
    answered = _answered(board)
    return float(_scalar(_NEXT_MOVE, id=board.id, seq=answered)) if answered else 0


def _scalar(sql: str, **values: object) -> Any:
    return op.get_bind().scalar(sa.text(sql), values) or 0
