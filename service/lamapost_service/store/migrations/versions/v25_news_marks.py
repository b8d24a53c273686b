"""How far each channel has told each player of a table."""

import json
from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "25"
down_revision = "24"

# What has happened at a running table before the upgrade is no news.
_RUNNING = """
SELECT seats.game_id, seats.player_id, boards.number, boards.last_event
FROM games JOIN seats ON seats.game_id = games.id JOIN boards ON boards.table_id = games.id
WHERE games.status = 'active' AND seats.player_id IS NOT NULL
ORDER BY seats.game_id, seats.player_id, boards.number
"""


def upgrade() -> None:
    marks = op.create_table(
        "news_marks",
        sa.Column("game_id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("channel", sa.Text(), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    rows = []
    found = op.get_bind().execute(sa.text(_RUNNING)).all()
    for (game_id, player_id), boards in groupby(found, lambda row: (row[0], row[1])):
        state = json.dumps({"until": [each[3] for each in boards], "introduced_by": "upgrade"})
        for channel in ("mail", "push"):
            rows.append(
                {"game_id": game_id, "player_id": player_id, "channel": channel, "state": state}
            )
    if rows:
        op.bulk_insert(marks, rows)
