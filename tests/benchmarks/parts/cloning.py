"""A large site, made quickly: a few games are really played, and their rows copied in SQL."""

import time

import sqlalchemy as sa

from lamapost_service.games import moves
from lamapost_service.store import models
from lamapost_service.store.models import JobRow
from tests.benchmarks.parts.stage import script

ACTIONS_A_GAME = 10
_ORIGINALS, _PLAYERS = 50, 20
_TABLES = (
    "players",
    "games",
    "boards",
    "seats",
    "actions",
    "events",
    "feeds",
    "feed_entries",
    "jobs",
)
_OWN_TO_A_COPY = ("id", "game_id", "table_id", "player_id", "organiser_id", "name_key")


def fill(stage, games, actions=ACTIONS_A_GAME):
    """This many games of two, of which each player is in five. With no `actions`, they are over."""
    players = stage.players(_PLAYERS)
    with stage.site.db.write() as connection:
        for number in range(_ORIGINALS):
            _play(stage, [players[(2 * number + seat) % _PLAYERS] for seat in (0, 1)], actions)
        connection.execute(sa.delete(JobRow).where(JobRow.kind != "tick"))
        # A copy's ids start with its mark, so that rows are added at the end of each index.
        copies = sa.Table("copies", sa.MetaData(), sa.Column("mark", sa.Text, primary_key=True))
        copies.create(connection)
        marks = [{"mark": f"{number:08x}"} for number in range(1, games // _ORIGINALS)]
        connection.execute(copies.insert(), marks)
        for name in _TABLES:
            table = models.metadata.tables[name]
            rows = sa.select(*(_copied(column, copies.c.mark) for column in table.c))
            rows = rows.select_from(copies.join(table, sa.true())).order_by(copies.c.mark)
            connection.execute(table.insert().from_select(table.c.keys(), rows))
        copies.drop(connection)
    # What the database would do by itself, in the middle of a measurement.
    chores = (
        ["PRAGMA wal_checkpoint(TRUNCATE)"]
        if stage.site.db.is_sqlite
        else ["VACUUM ANALYZE", "CHECKPOINT"]
    )
    with stage.site.db.read() as connection:
        for chore in chores:
            connection.exec_driver_sql(chore)


def _play(stage, players, actions):
    board = stage.game(players)
    every = list(script(board))
    # One deal in some 20,000 is over within ten moves, and would have no deadline to miss.
    for turn, seat, action in every[:-1][:actions] if actions else every:
        moves.act(stage.site, players[seat], board.id, turn, action, time.time())


def _copied(column, mark):
    if column is JobRow.__table__.c.id:
        return "tick." + _copied(JobRow.game_id, mark)
    if column.name in _OWN_TO_A_COPY:
        return mark + sa.func.substr(column, 9, type_=sa.Text)
    return column
